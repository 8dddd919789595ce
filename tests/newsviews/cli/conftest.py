import json
import os
import subprocess
import sys
from datetime import UTC, datetime

import msgspec
import pytest

from newsviews.demo.fiction import fictional_articles
from newsviews.demo.site import serve_site


class Terminal:
    """Runs the real command in a folder and a home of its own."""

    def __init__(self, folder):
        self.folder = folder
        self.environment = {**os.environ, "NEWSVIEWS_HOME": str(folder / "home")}

    def __call__(self, *arguments, code=0, stdin=None):
        process = self.start(*arguments)
        stdout, stderr = process.communicate(stdin)
        assert process.returncode == code, stderr
        assert "Traceback" not in stderr
        return subprocess.CompletedProcess(arguments, code, stdout, stderr)

    def start(self, *arguments):
        return subprocess.Popen(
            [sys.executable, "-P", "-m", "newsviews", *map(str, arguments)],
            cwd=self.folder,
            env=self.environment,
            text=True,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
        )

    def json(self, *arguments, stdin=None):
        return json.loads(self(*arguments, "--json", stdin=stdin).stdout)

    def refusal(self, *arguments, code=2):
        """The last line of a command that fails and prints no result."""
        result = self(*arguments, code=code)
        assert result.stdout == ""
        return result.stderr.splitlines()[-1]


@pytest.fixture
def newsviews(tmp_path):
    return Terminal(tmp_path)


@pytest.fixture
def fiction():
    return fictional_articles(datetime.now(UTC).date())


@pytest.fixture
def site(fiction):
    with serve_site(fiction) as site:
        yield site


@pytest.fixture
def articles_file(tmp_path, fiction):
    path = tmp_path / "articles.jsonl"
    path.write_bytes(msgspec.json.Encoder().encode_lines(fiction))
    return path
