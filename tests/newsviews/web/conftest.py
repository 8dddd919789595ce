import os
import subprocess
import sys
from contextlib import ExitStack
from threading import Thread

import httpx
import pytest
from msgspec.structs import replace

from newsviews.demo.site import serve_site
from newsviews.web.server import create_server, listen
from pipeline.records.topic import Collector
from store.articles import store_articles
from store.connection import Store
from store.reports import take_ticket
from store.topics import save_topic
from tests.made_up import NOW, TOPIC, report_of, steady_news
from workers.publishing import publish


@pytest.fixture
def start_dashboard(redis, settings):
    """A client of a real server. It listens on loopback, whatever `host` it is told it has."""
    with ExitStack() as stack:

        def start(host="127.0.0.1", client=redis, **changes):
            store = Store(client, changes.get("redis_url", ""), replace(settings, **changes))
            server = create_server(store, host)
            listener = stack.enter_context(listen("127.0.0.1", 0))
            thread = Thread(target=server.run, args=([listener],))
            url = f"http://127.0.0.1:{listener.getsockname()[1]}"
            thread.start()
            stack.callback(thread.join)
            stack.callback(vars(server).update, should_exit=True, force_exit=True)
            # Loading certificates takes longer than most of these tests.
            return stack.enter_context(httpx.Client(base_url=url, timeout=60, verify=False))

        yield start


@pytest.fixture
def web(start_dashboard):
    return start_dashboard()


@pytest.fixture
def publish_news(redis):
    def publish_news(articles, now=NOW, **options):
        topic = replace(TOPIC, collectors=(Collector("upload", "news.csv"),))
        save_topic(redis, topic)
        store_articles(redis, topic.name, articles, now)
        ticket = take_ticket(redis, topic.name)
        publish(redis, topic, report_of(articles, **options), articles, now, ticket)

    return publish_news


@pytest.fixture
def port(publish_news):
    """The topic "port", with 40 articles on dredging, a strike and tariffs."""
    publish_news(steady_news())


@pytest.fixture(scope="module")
def site():
    with serve_site([]) as site:
        yield site


@pytest.fixture(scope="module")
def dashboard(site, tmp_path_factory):
    """The address of a real `newsviews up`."""
    environment = os.environ | {
        "NEWSVIEWS_HOME": str(tmp_path_factory.mktemp("home")),
        # A feed typed into a form is not trusted, so the operator has to list its host.
        "NEWSVIEWS_ALLOWED_HOSTS": site.url.removeprefix("http://"),
    }
    command = [sys.executable, "-P", "-m", "newsviews", "up", "--port", "0"]
    with subprocess.Popen(command, env=environment, stderr=subprocess.PIPE, text=True) as up:
        try:
            yield next(line.split()[1] for line in up.stderr if line.startswith("Dashboard:"))
        finally:
            up.terminate()
            up.communicate(timeout=60)
