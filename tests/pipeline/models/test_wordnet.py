"""Finding, downloading and compiling WordNet, with a tiny database in its format."""

import io
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from multiprocessing import get_context

import nltk
import pytest

from pipeline.errors import ServiceError
from pipeline.models.wordnet.compiled import load_wordnet
from pipeline.paper.wu_palmer import word_similarities

DATABASE = {
    "data.noun": """  1 A licence line
01 03 n 01 animal 0 000 | a root
02 05 n 01 goose 0 001 @ 01 n 0000 | a bird
03 05 n 02 dog 0 hound 0 001 @ 01 n 0000 | a pet
""",
    "index.noun": "animal n 1 0 1 0 01\ndog n 1 1 @ 1 0 03\ngoose n 1 1 @ 1 0 02\n",
    "noun.exc": "geese goose\n",
    # A loop, as some editions have.
    "data.verb": "01 29 v 01 curb 0 001 @ 02 v 0000 | a\n02 29 v 01 limit 0 001 @ 01 v 0000 | b\n",
    "index.verb": "curb v 1 0 1 0 01\nlimit v 1 0 1 0 02\n",
    "verb.exc": "",
}


def zipped(files):
    package = io.BytesIO()
    with zipfile.ZipFile(package, "w") as archive:
        for name, text in files.items():
            archive.writestr(f"wordnet/{name}", text)
    return package.getvalue()


def geese_and_dogs():
    return float(word_similarities(["geese", "dogs"], load_wordnet())[0, 1])


class Package(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.downloads += 1
        self.send_response(self.server.status)
        self.end_headers()
        self.wfile.write(self.server.body)


@pytest.fixture
def server(tmp_path, monkeypatch):
    """Offers the package to a machine that has no WordNet."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Package) as server:
        server.downloads, server.status, server.body = 0, 200, zipped(DATABASE)
        monkeypatch.setenv("NEWSVIEWS_WORDNET_URL", f"http://127.0.0.1:{server.server_port}/")
        monkeypatch.setenv("NEWSVIEWS_CACHE", str(tmp_path / "cache"))
        monkeypatch.setenv("WNSEARCHDIR", str(tmp_path / "dict"))
        monkeypatch.setattr(nltk.data, "path", [str(tmp_path)])
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.shutdown()


@pytest.mark.parametrize("place", ["dict", "corpora/wordnet", "corpora/wordnet.zip"])
def test_an_installed_copy_is_used_without_a_download(server, tmp_path, place):
    path = tmp_path / place
    path.parent.mkdir(exist_ok=True)
    if path.suffix:
        path.write_bytes(zipped(DATABASE))
    else:
        path.mkdir()
        for name, text in DATABASE.items():
            (path / name).write_text(text)
    assert (geese_and_dogs(), server.downloads) == (0.5, 0)


def test_two_processes_at_once_download_and_compile_once(server):
    # Forked, so that both are at the barrier at once and need not import this module by name.
    context = get_context("fork")
    barrier = context.Barrier(2)

    def load():
        barrier.wait()
        assert geese_and_dogs() == 0.5

    processes = [context.Process(target=load) for _ in range(2)]
    for process in processes:
        process.start()
    for process in processes:
        process.join()
    assert [process.exitcode for process in processes] == [0, 0]
    assert (geese_and_dogs(), server.downloads) == (0.5, 1)


@pytest.mark.parametrize(
    ("status", "body", "cause"),
    [
        (404, b"", "download failed .*404.*wordnet-base"),
        (200, b"<html>Sign in to this network</html>", "download failed"),
        (200, zipped(DATABASE)[:-40], "download failed"),
        (200, zipped({"data.noun": DATABASE["data.noun"]}), "damaged or incomplete"),
    ],
    ids=["missing", "not a zip", "cut short", "incomplete"],
)
def test_a_bad_download_is_explained_and_tried_again(server, status, body, cause):
    server.status, server.body = status, body
    with pytest.raises(ServiceError, match=cause):
        load_wordnet()
    server.status, server.body = 200, zipped(DATABASE)
    assert geese_and_dogs() == 0.5
