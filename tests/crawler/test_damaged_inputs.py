"""Seeded damage to good inputs: each parser gives a storable result or a one-line InputError."""

import gzip
import json
import random

import msgspec
import pytest

from crawler.files import read_upload
from crawler.pages.dates import parse_published
from crawler.pages.extract import extract_page
from crawler.pages.feeds import parse_feed
from crawler.pages.opml import parse_opml
from crawler.pages.reviews import extract_reviews
from pipeline.errors import InputError
from pipeline.urls import article_id, canonical_url, outlet, public_url
from tests.crawler.files.sample_files import warc_record, workbook
from tests.crawler.files.test_json import SAVED as JSON_FILES
from tests.crawler.files.test_tables import CLEAN, ROWS
from tests.crawler.pages.sample_pages import PUBLISHED, URL, json_ld, page, story, teasers
from tests.crawler.pages.test_feeds import ATOM, JSON_ITEM, RSS
from tests.crawler.pages.test_reviews import MICRODATA, REVIEW, product
from tests.crawler.pages.test_verdict import CARDS

ROUNDS = 300
SPLINTERS = [
    *(bytes([byte]) for byte in b"\0\xff\xc3\n\r\t\"',;:<>&{}[]/\\-+%@#9"),
    *b"null \\ud800 &#xD800; &#99999999999; 1e999 99999999999999999999 <![ </ //[".split(),
]
ODD_VALUES = [
    None,
    True,
    0,
    -1.5,
    float("inf"),
    "",
    " ",
    "\ud800",
    [],
    [[]],
    [None],
    {},
    {"@id": []},
]
PAGE = page(
    story(top="<time>4 March 2021</time>") + teasers(CARDS[0], 3) + MICRODATA,
    PUBLISHED + product(REVIEW) + '<link rel="canonical" href="/a-b"><link rel="next" href="?p=2">',
).encode()


def as_file(name):
    return lambda data: read_upload(name, data)


def as_text(*parsers):
    return lambda data: [parse(data.decode(errors="replace")) for parse in parsers]


CASES = {
    "page": (lambda data: extract_page(data, URL), PAGE),
    "reviews": (lambda data: extract_reviews(data, URL), PAGE),
    "rss": (lambda data: parse_feed(data, URL), RSS.encode()),
    "atom": (lambda data: parse_feed(data, URL), ATOM.encode()),
    "json feed": (lambda data: parse_feed(data, URL), json.dumps({"items": [JSON_ITEM]}).encode()),
    "opml": (parse_opml, b'<opml><body><outline xmlUrl="https://a.example:80/"/></body></opml>'),
    "iso date": (as_text(parse_published), b"2021-03-04T09:30:00+01:00"),
    "written date": (as_text(parse_published), b"Thu, 04 Mar 2021 9:30 pm -0500"),
    "url": (as_text(canonical_url, article_id, outlet, public_url), b"https://a:b@c.d:80/amp/e?f=g#h"),
    "csv": (as_file("a.csv"), CLEAN.encode()),
    "gzip": (as_file("a.csv.gz"), gzip.compress(CLEAN.encode(), mtime=0)),
    "json": (as_file("a.json"), JSON_FILES["wrapped"]),
    "json lines": (as_file("a.jsonl"), JSON_FILES["lines"]),
    "workbook": (as_file("a.xlsx"), workbook(Data=ROWS)),
    "warc": (as_file("a.warc"), warc_record(URL, page(story("<p>Short.</p>")).encode()) * 2),
}  # fmt: skip


def damage(data, rng):
    for _ in range(rng.randint(1, 4)):
        start = rng.randrange(len(data) + 1)
        elsewhere = rng.randrange(len(data) + 1)
        inserted = rng.choice([b"", rng.choice(SPLINTERS), data[elsewhere : elsewhere + 20]])
        data = data[:start] + inserted + data[start + rng.choice([0, 1, len(inserted), 10]) :]
    return data


def survives(parse, data):
    """Whether there was a result. Any error but a plain refusal fails the test."""
    try:
        return bool(msgspec.json.encode(parse(data)))
    except InputError as error:
        assert len(str(error).splitlines()) == 1
        return False


@pytest.mark.parametrize("case", CASES)
def test_damaged_bytes(case):
    parse, sample = CASES[case]
    rng = random.Random(case)
    assert survives(parse, sample)
    for _ in range(ROUNDS):
        survives(parse, damage(sample, rng))


@pytest.mark.parametrize("odd", ODD_VALUES, ids=ascii)
def test_json_values_of_the_wrong_type(odd):
    article = {"@type": "Article", "headline": "A", "publisher": "B", "articleBody": "C", **REVIEW}
    for key in article:
        for kind in ("Article", "Review"):
            html = page("", json_ld(article | {"@type": kind, key: odd})).encode()
            assert survives(CASES["page"][0], html)
            assert survives(CASES["reviews"][0], html)
    for key in JSON_ITEM:
        body = json.dumps({"items": [JSON_ITEM | {key: odd}]}).encode()
        assert survives(CASES["json feed"][0], body)
    for key in ("id", "text", "title", "url", "date", "rating", "html", "columns", "other"):
        rows = [{"text": "kept"}, {"text": "a", key: odd}]
        assert survives(as_file("a.json"), json.dumps(rows).encode())
