import os

import pytest

from benchmarks.corpora import SHARED
from store.settings import Settings

# Nothing listens on the discard port, so a service that a test did not stand in for fails at once.
NOWHERE = "http://127.0.0.1:9"
SERVICES = ("gdelt", "bing_news", "google_news", "arxiv", "europepmc", "openalex", "wordnet")


@pytest.fixture(autouse=True, scope="session")
def _own_environment(tmp_path_factory):
    """Keeps every test, and every process it starts, off the user's data and off other hosts."""
    for name in list(os.environ):
        if name.startswith("NEWSVIEWS_") and name not in ("NEWSVIEWS_SHARED", "NEWSVIEWS_CACHE"):
            del os.environ[name]
    os.environ["NEWSVIEWS_HOME"] = str(tmp_path_factory.mktemp("home"))
    os.environ["NEWSVIEWS_DEFAULT_FEEDS"] = ""
    os.environ.update({f"NEWSVIEWS_{service.upper()}_URL": NOWHERE for service in SERVICES})


@pytest.fixture(scope="session")
def shared():
    if not (SHARED / "corpora").is_dir():
        pytest.skip("the public corpora are absent: set NEWSVIEWS_SHARED")
    return SHARED


@pytest.fixture(scope="session")
def redis_url(tmp_path_factory):
    from store.embedded import embedded_server

    with embedded_server(tmp_path_factory.mktemp("redis")) as url:
        yield url


@pytest.fixture
def redis(redis_url):
    """A client of an empty, real server."""
    from redis import Redis

    with Redis.from_url(redis_url) as client:
        client.flushall()
        yield client


@pytest.fixture
def settings(redis, redis_url, tmp_path) -> Settings:
    from store.settings import read_settings

    return read_settings(
        {**os.environ, "NEWSVIEWS_REDIS_URL": redis_url, "NEWSVIEWS_HOME": str(tmp_path / "home")}
    )
