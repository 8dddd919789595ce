"""The manual's `console` blocks are run as written, with example.org served on loopback."""

import os
import re
import subprocess
import sys
from datetime import UTC, datetime
from pathlib import Path

import pytest

from newsviews.demo.fiction import fictional_articles
from newsviews.demo.site import serve_site

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
SOURCE_PATH = re.compile(r"`((?:newsviews|workers|crawler|store|pipeline|tests)/[a-z_][\w/.]*)`")
REVIEWS = """Review,Stars
The strap broke within a week.,1
The strap is flimsy and tore at the seam.,2
Roomy pockets hold my laptop well.,5
I love the pockets; there is room for everything.,5
"""


def commands_of(page):
    return re.findall(r"^\$ (newsviews .+)$", page.read_text(), re.MULTILINE)


@pytest.mark.parametrize("page", list(filter(commands_of, PAGES)), ids=lambda page: page.name)
def test_a_pages_commands_succeed_in_order(page, tmp_path):
    (tmp_path / "reviews.csv").write_text(REVIEWS)
    environment = os.environ | {
        "NEWSVIEWS_HOME": str(tmp_path / "home"),
        "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
    }
    with serve_site(fictional_articles(datetime.now(UTC).date())) as site:
        for command in commands_of(page):
            line = command.replace("https://example.org", site.url)
            result = subprocess.run(
                line, shell=True, cwd=tmp_path, env=environment, capture_output=True, text=True
            )
            assert result.returncode == 0, (command, result.stderr)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_and_paths_lead_somewhere(page):
    text = page.read_text()
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.+)$", linked.read_text().lower(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", one).replace(" ", "-") for one in headings]
    for path in SOURCE_PATH.findall(text):
        assert (ROOT / path).exists(), path
