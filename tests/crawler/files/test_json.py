import json

import msgspec
import pytest

from crawler.files import read_upload
from pipeline.errors import InputError

ROWS = [{"id": 1, "body": "Café\u2028one", "tags": ["a"]}, {"id": "b", "body": "Two", "tags": None}]
LINES = "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in ROWS)
SAVED = {
    "lines": LINES.encode(),
    "lines from PowerShell": LINES.replace("\n", "\r\n").encode("utf-16"),
    "marked lines": LINES.encode("utf-8-sig"),
    "list": json.dumps(ROWS).encode(),
    "indented list": json.dumps(ROWS, indent=2).encode(),
    "list by line": f"[\n{json.dumps(ROWS[0])},\n{json.dumps(ROWS[1])}\n]".encode(),
    "indented values": "".join(json.dumps(row, indent=2) for row in ROWS).encode(),
    "wrapped": json.dumps({"status": "ok", "data": {"reviews": ROWS}}, indent=1).encode(),
    "wrapped, with a description": json.dumps({"description": "Ours", "items": ROWS}).encode(),
    "by id": json.dumps({row["id"]: row for row in ROWS}).encode(),
    "by column": json.dumps(
        {k: {n: row[k] for n, row in enumerate(ROWS)} for k in ROWS[0]}
    ).encode(),
}


def read(text, name="rows.jsonl"):
    return read_upload(name, text if isinstance(text, bytes) else text.encode())


@pytest.mark.parametrize("name", ["rows.json", "rows.jsonl", ""])
@pytest.mark.parametrize("form", SAVED)
def test_every_shape_gives_the_same_articles(form, name):
    assert [(a.id, a.text, a.columns) for a in read(SAVED[form], name).articles] == [
        ("1", "Café\u2028one", {"tags": '["a"]'}),
        ("b", "Two", {"tags": ""}),
    ]


def test_nested_and_listed_values_fill_fields():
    row = {"source": {"name": "Post"}, "authors": ["Ida", "Jo"], "text": ["One.", "Two."]}
    [article] = read(json.dumps(row)).articles
    assert (article.source, article.author, article.text) == ("Post", "Ida, Jo", "One.\n\nTwo.")


def test_broken_lines_are_reported_and_cost_no_other():
    contents = read('{"text": "cut\n\n{"text": "a"}\n7\n{"text": null}\n{"text": "b"}')
    assert [article.text for article in contents.articles] == ["a", "b"]
    assert [remark.line for remark in contents.skipped] == [1, 4, 5]


def test_a_lists_members_are_reported_by_the_line_where_they_start():
    contents = read(json.dumps([{"text": "a"}, {"text": ""}], indent=1))
    assert [remark.line for remark in contents.skipped] == [5]


@pytest.mark.parametrize("text", ['[\n{"text": "a"},\n{"text": }]', '[{"text": "a"}'])
def test_a_broken_document_is_refused(text):
    with pytest.raises(InputError, match="not valid JSON"):
        read(text)


def test_half_a_character_can_still_be_stored():
    [article] = read(r'{"text": "cut \ud83d", "k\ud83d": "\ud83d"}').articles
    assert msgspec.json.decode(msgspec.json.encode(article))["text"] == "cut ?"


def test_articles_as_we_write_them_read_back_the_same():
    rows = [
        {"text": "a", "date": "2024-01-15", "stars": 4, "url": "https://a.example/1", "Body": "x"},
        {"text": "b", "date": "2024-01-16T10:00:00Z", "stars": None, "url": None, "Body": "y"},
    ]
    articles = read(json.dumps(rows)).articles
    written = [json.dumps(msgspec.structs.asdict(article)) for article in articles]
    assert read("\n".join(written)).articles == articles
