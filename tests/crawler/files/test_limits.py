import gzip
import random

import pytest

from crawler.files import limits, read_articles, read_upload
from crawler.pages.limits import MAX_PAGE_BYTES
from pipeline.errors import InputError
from tests.crawler.files.sample_files import warc_record, workbook


def test_a_file_over_the_size_limit_is_refused_unread(tmp_path):
    with (tmp_path / "huge.csv").open("wb") as sparse:
        sparse.truncate(limits.MAX_FILE_BYTES + 1)
    with pytest.raises(InputError, match="over the limit of 2,048 MB"):
        read_articles(tmp_path / "huge.csv")


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: gzip.compress(bytes(limits.MEGABYTE)) * 5000, "unpacks to over"),
        (lambda: b"text," + b"x," * limits.MAX_COLUMNS + b"\na\n", "2,000 columns"),
        (lambda: b"text\n" + b"a\n" * (limits.MAX_LINES + 1), "lines"),
        (lambda: b"text\n" + b"a\n" * (limits.MAX_ROWS + 1), "2,000,000 rows"),
        (lambda: b'{"text":"a"}\n' * (limits.MAX_ROWS + 1), "2,000,000 rows"),
        (lambda: b"[" + b"{}," * limits.MAX_ROWS + b"{}]", "2,000,000 rows"),
        (lambda: b"text,x,y\n" + b'a","b\n' * 20_000, "never closed"),
        (lambda: b'[{"text": ' + b"[" * 100_000, "nested too deeply"),
        (lambda: workbook("XFD1048576", Data=[["text"], ["a"]]), "column XFD and row 1048576"),
    ],
    ids=[
        "swelling",
        "columns",
        "lines",
        "rows",
        "JSON lines",
        "JSON list",
        "open quotes",
        "nesting",
        "stray cell",
    ],
)
def test_a_file_past_a_limit_is_refused(make, message):
    with pytest.raises(InputError, match=message):
        read_upload("", make())


@pytest.mark.parametrize(
    ("name", "make"),
    [
        ("a.csv", lambda: b"text\nkept\n" + b"x" * (limits.MAX_TEXT_LENGTH + 1)),
        ("a.csv", lambda: b"id,text\n1,kept\n" + b"x" * (limits.MAX_ID_LENGTH + 1) + b",a"),
        ("a.jsonl", lambda: b'{"html": "kept"}\n{"html": "' + b"<div>" * 200_000 + b'<h1>"}'),
    ],
    ids=["text", "id", "nested page"],
)
def test_a_row_past_a_limit_is_skipped(name, make):
    contents = read_upload(name, make())
    assert [article.text for article in contents.articles] == ["kept"]
    assert "over the limit" in contents.skipped[0].reason


def test_a_page_in_an_archive_is_unpacked_only_to_the_limit():
    body = gzip.compress(b" " * (2 * MAX_PAGE_BYTES), 1)
    contents = read_upload(
        "a.warc", warc_record("http://a.example/", body, "Content-Encoding: gzip")
    )
    assert "over the limit of 16 MB" in contents.skipped[0].reason


def test_an_upload_has_a_lower_limit_once_unpacked():
    megabyte = random.Random(0).randbytes(limits.MEGABYTE // 100).ljust(limits.MEGABYTE)
    with pytest.raises(InputError, match="over the limit of 200 MB"):
        read_upload("a.csv.gz", gzip.compress(megabyte) * 201)
