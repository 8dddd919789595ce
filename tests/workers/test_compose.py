"""No container engine runs here, so the file is validated and its commands run as processes."""

import json
import os
import re
import shutil
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from urllib.request import Request, urlopen

import pytest
import yaml
from redis import Redis
from redis.exceptions import RedisError

from store.embedded import server_binary
from store.heartbeats import live_processes
from store.settings import read_settings
from tests.waiting import free_port, until

COMPOSE = Path(__file__).parents[2] / "docker-compose.yml"
SECRETS = {"NEWSVIEWS_REDIS_PASSWORD": "a-test-password", "NEWSVIEWS_WEB_TOKEN": "t" * 32}


def services(redis_port=6379, web_port=8000):
    """With what an engine would give them swapped for loopback."""
    text = re.sub(r"\$\{(\w+)[^}]*\}", lambda found: SECRETS[found[1]], COMPOSE.read_text())
    text = text.replace("redis:6379", f"127.0.0.1:{redis_port}").replace("0.0.0.0", "127.0.0.1")
    return yaml.safe_load(text.replace("8000", str(web_port)))["services"]


@pytest.fixture
def launch(tmp_path):
    """Starts a command with this installation first on its path, and its output in a file."""
    started = []

    def launched(settings, *command):
        log = tmp_path / f"{len(started)}.log"
        path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
        environment = {**os.environ, **settings.as_environment(), "PATH": path}
        with log.open("w") as output:
            process = subprocess.Popen(command, env=environment, stdout=output, stderr=output)
        process.output = log.read_text
        started.append(process)
        return process

    yield launched
    for process in started:
        process.kill()
        process.wait()
        print(process.args, process.output())


@pytest.mark.skipif(not shutil.which("docker-compose"), reason="docker-compose is not installed")
def test_the_file_is_valid_and_insists_on_its_secrets():
    command = ["docker-compose", "--file", COMPOSE, "--env-file", os.devnull, "config", "--quiet"]
    subprocess.run(command, env={**os.environ, **SECRETS}, check=True)
    assert b"set it in .env" in subprocess.run(command, capture_output=True).stderr


def test_only_the_dashboard_is_published_and_only_on_loopback():
    published = {name: each["ports"] for name, each in services().items() if "ports" in each}
    assert published == {"web": ["127.0.0.1:8000:8000"]}


def test_its_commands_monitor_a_topic_over_tcp(tmp_path, launch, site):
    redis_port, web_port = free_port(), free_port()
    wanted = services(redis_port, web_port)
    settings = read_settings({**os.environ, **wanted["web"]["environment"]})
    redis = Redis.from_url(settings.redis_url)

    def answer(question):
        with suppress(RedisError, OSError):
            return question()

    _, *options = wanted.pop("redis")["command"]
    here = ("--bind", "127.0.0.1", "--port", str(redis_port), "--dir", tmp_path)
    launch(settings, server_binary(), *options, *here)
    until(lambda: answer(redis.ping))
    health = wanted["crawl"]["healthcheck"]["test"][1:]
    assert launch(settings, *health).wait() == 1

    scaled = (*wanted, "analyze")
    running = [launch(settings, *wanted[name]["command"]) for name in scaled]
    window = ("--since", "2024-03-01", "--until", "2024-03-15")
    add = ("newsviews", "topic", "add", "ferry", *window, "--feed", site.feed_url)
    assert launch(settings, *add).wait() == 0
    request = Request(
        f"http://127.0.0.1:{web_port}/api/topics/ferry/report",
        headers={"Authorization": f"Bearer {settings.web_token}"},
    )
    assert until(lambda: answer(lambda: json.load(urlopen(request))))["views"]

    until(lambda: len(live_processes(redis)) == len(scaled) - 1)
    for name in ("crawl", "web"):
        check = wanted[name]["healthcheck"]["test"][1:]
        assert launch(settings, *check).wait() == 0
    for process in running:
        process.terminate()
    assert {process.wait() for process in running} <= {0, -signal.SIGTERM}
    assert live_processes(redis) == []
    for process in running:
        assert "Traceback" not in process.output()
        assert SECRETS["NEWSVIEWS_REDIS_PASSWORD"] not in process.output()
