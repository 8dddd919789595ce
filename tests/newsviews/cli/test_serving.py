import json
import signal

import httpx
import psutil
from redis import Redis


def dashboard_url(process):
    return next(line.split()[1] for line in process.stderr if line.startswith("Dashboard:"))


def stop_cleanly(process, stop_signal):
    children = psutil.Process(process.pid).children(recursive=True)
    process.send_signal(stop_signal)
    _, errors = process.communicate(timeout=60)
    assert process.returncode == 0, errors
    assert "Traceback" not in errors
    _, alive = psutil.wait_procs(children, timeout=30)
    assert not [child for child in alive if child.status() != psutil.STATUS_ZOMBIE]


def test_the_demo_reports_on_its_fiction_and_leaves_the_users_data_alone(newsviews, tmp_path):
    newsviews.environment["NEWSVIEWS_REDIS_URL"] = f"unix://{tmp_path}/absent.sock"
    # A user's own package of the same name must not be taken for ours.
    (tmp_path / "pipeline").mkdir()
    (tmp_path / "pipeline" / "__init__.py").write_text("raise SystemExit('shadowed')")
    report = newsviews.json("demo", "--once")
    assert report["coverage"]["complete"]
    assert (report["totals"]["articles"], report["totals"]["copies"]) == (34, 3)
    assert len(report["views"]) >= 8
    assert not (tmp_path / "home").exists()


def test_the_demo_serves_any_corpus_and_its_dashboard(newsviews, articles_file):
    with newsviews.start("demo", "--corpus", articles_file, "--query", "hull", "--port", 0) as demo:
        try:
            page = httpx.get(dashboard_url(demo), timeout=60)
        finally:
            stop_cleanly(demo, signal.SIGINT)
    assert page.status_code == 200
    assert "hull" in page.text


def test_up_serves_until_it_is_stopped(newsviews):
    with newsviews.start("up", "--port", 0) as up:
        try:
            health = httpx.get(dashboard_url(up) + "healthz", timeout=60)
        finally:
            stop_cleanly(up, signal.SIGTERM)
    assert health.status_code == 200


def test_the_embedded_server_is_held_open_for_other_clients(newsviews):
    newsviews("topic", "add", "ferry")
    with newsviews.start("redis", "--json") as holder:
        try:
            url = json.loads(holder.stdout.readline())["url"]
            assert Redis.from_url(url).smembers("newsviews:v1:topics") == {b"ferry"}
        finally:
            stop_cleanly(holder, signal.SIGINT)
