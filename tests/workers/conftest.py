from datetime import date
from functools import partial

import pytest
from msgspec.structs import replace

from newsviews.demo.fiction import fictional_articles
from newsviews.demo.site import serve_site
from pipeline.records.topic import Collector, Topic
from pipeline.records.window import Window
from store.agenda import STAGES, load_agenda
from store.connection import open_store
from tests.waiting import until
from workers.analysing import load_models
from workers.processes import fork, stop
from workers.scheduler import run_scheduler
from workers.worker import work

LAST_DAY = date(2024, 3, 15)


@pytest.fixture(scope="session")
def _warm():
    """Loaded once here, so that each forked worker starts at once."""
    import workers.crawling  # noqa: F401

    load_models()


@pytest.fixture
def store(settings, _warm):
    with open_store(replace(settings, lease_seconds=10)) as opened:
        yield opened


@pytest.fixture
def start():
    """Starts real schedulers and workers: by default, one of each."""
    children = []

    def started(settings, *roles):
        tasks = {stage: partial(work, settings, stage) for stage in STAGES}
        tasks["scheduler"] = partial(run_scheduler, settings)
        new = [fork(tasks[role]) for role in roles or tasks]
        children.extend(new)
        return new

    yield started
    stop(children)


@pytest.fixture(scope="session")
def settle():
    """Waits until a topic is owed nothing."""
    return lambda redis, name="ferry": until(lambda: not load_agenda(redis, name).due)


@pytest.fixture(scope="session")
def fiction():
    return fictional_articles(LAST_DAY)


@pytest.fixture
def site(fiction):
    with serve_site(fiction) as served:
        yield served


@pytest.fixture
def ferry(site):
    return Topic(
        name="ferry",
        query="ferry",
        window=Window(since=date(2024, 3, 1), until=LAST_DAY),
        collectors=(Collector("feed", site.feed_url, trusted=True),),
    )
