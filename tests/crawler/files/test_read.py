import gzip
import json
import subprocess
import sys

import pytest

from crawler.files import read_articles, read_files, read_upload
from pipeline.errors import InputError
from pipeline.urls import article_id
from tests.crawler.files.sample_files import warc_record
from tests.crawler.pages.sample_pages import PUBLISHED, TEXT, TITLE, URL, json_ld, page


def ids(text):
    return [article.id for article in read_upload("rows.csv", text.encode()).articles]


def test_rows_without_an_id_get_one_from_content_and_occurrence():
    first, other, second = ids("text\nGreat\nPoor\nGreat")
    assert len({first, other, second}) == 3
    assert ids("text,shop\nNew,x\nPoor,x\nGreat,x")[1:] == [other, first]


def test_a_repeated_id_keeps_both_rows_unless_they_are_the_same():
    contents = read_upload("rows.csv", b"id,text\n007,a\n007,b\n007,a\n007,b\n")
    first, second = contents.articles
    assert (first.id, first.text, second.text) == ("007", "a", "b")
    assert second.id.startswith("007~")
    assert [remark.line for remark in contents.skipped] == [4, 5]


def test_ids_are_distinct_over_files_but_private_to_a_group(tmp_path):
    (tmp_path / "a.csv").write_text("id,text,task\n1,a,x\n")
    (tmp_path / "b.csv").write_text("id,text,task\n1,b,y\n")
    paths = sorted(tmp_path.iterdir())
    assert len({article.id for article in read_files(paths).articles}) == 2
    assert [article.id for article in read_files(paths, group_by="task").articles] == ["1", "1"]


def test_a_row_with_html_goes_through_page_extraction():
    rows = [
        {"url": URL, "html": page(head=PUBLISHED), "description": "A teaser"},
        {"id": "own", "html": page(head=PUBLISHED), "title": "Mine", "date": "2020-01-02"},
        {"html": "<p>Just <b>this</b>.</p>"},
        {"html": page("")},
    ]
    contents = read_upload("rows.jsonl", "\n".join(map(json.dumps, rows)).encode())
    web, own, fragment = contents.articles
    assert (web.id, web.title, web.text, web.day) == (article_id(URL), TITLE, TEXT, "2021-03-04")
    assert (own.id, own.title, own.published, own.date_origin) == (
        "own",
        "Mine",
        "2020-01-02",
        "file",
    )
    assert fragment.text == "Just this."
    assert str(contents.skipped[0]) == "rows.jsonl, line 4: not an article: no article text"


def test_a_folder_gives_its_texts_pages_and_tables(tmp_path):
    reviews = [{"@type": "Review", "reviewBody": text} for text in ("Good", "Bad")]
    files = {
        "a.txt": b"Abstract\r\nComments | Link\r\nPlain, with commas.\r\n",
        "b/page.html.gz": gzip.compress(page().encode()),
        "b/shop.html": page("", json_ld(reviews)).encode(),
        "b/shop_files/frame.html": page().encode(),
        "c.csv": b"text\nRow\n",
        "d.csv": b"x,y\n1,2\n",
        "e.pdf": b"%PDF-1.4",
        ".git/config.txt": b"hidden",
    }
    for name, data in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(data)
    contents = read_articles(tmp_path)
    assert [a.text for a in contents.articles] == [
        files["a.txt"].decode(),
        TEXT,
        "Good",
        "Bad",
        "Row",
    ]
    assert [article.id for article in contents.articles[:2]] == ["a.txt", "b/page.html"]
    assert [remark.file[-5:] for remark in contents.skipped] == ["d.csv", "e.pdf"]


def archive():
    packed = gzip.compress(page().encode())
    chunked = b"%x\r\n%s\r\n0\r\n\r\n" % (len(packed), packed)
    latin = page().replace("Skerry", "Skärry").encode("latin-1")
    return [
        warc_record(URL, b"", kind="request"),
        warc_record(URL, chunked, "Content-Encoding: gzip\r\nTransfer-Encoding: chunked"),
        warc_record(f"<{URL}-2>", latin, "Content-Type: text/html; charset=iso-8859-1"),
        warc_record(f"{URL}-3", latin, "Content-Type: text/html; charset=no-such-thing"),
        warc_record(f"{URL}.png", b"\x89PNG", "Content-Type: image/png"),
        warc_record(f"{URL}-4", page().encode(), status="404 Not Found"),
        warc_record(f"{URL}-5", b"not gzip", "Content-Encoding: gzip"),
        warc_record(f"{URL}-6", page("").encode()),
        warc_record(f"{URL}?utm_source=again", page().encode()),
    ]


@pytest.mark.parametrize("name", ["crawl.warc", "crawl.warc.gz", "crawl.gz"])
def test_a_warc_gives_its_articles_and_never_its_crawl_time(tmp_path, name):
    pack = gzip.compress if name.endswith(".gz") else bytes
    (tmp_path / name).write_bytes(b"".join(map(pack, archive())))
    contents = read_articles(tmp_path / name)
    umlaut = TEXT.replace("Skerry", "Skärry")
    assert [(a.url, a.text, a.published) for a in contents.articles] == [
        (URL, TEXT, None),
        (f"{URL}-2", umlaut, None),
        (f"{URL}-3", umlaut, None),
    ]
    assert [remark.line for remark in contents.skipped] == [6, 7, 8, 9]


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_a_warc_that_is_cut_short_keeps_what_is_whole(tmp_path, pack):
    records = [pack(warc_record(f"{URL}-{number}", page().encode())) for number in range(2)]
    (tmp_path / "cut.warc").write_bytes(records[0] + records[1][:-250])
    contents = read_articles(tmp_path / "cut.warc")
    assert ([article.text for article in contents.articles], len(contents.skipped)) == ([TEXT], 1)


@pytest.mark.parametrize(
    ("data", "texts"),
    [
        (b"id,text\n1,a\n2,b\n", ["a", "b"]),
        (gzip.compress(b'{"text": "a"}\n'), ["a"]),
        (b"Plain prose, on one line.", ["Plain prose, on one line."]),
        (page().encode(), [TEXT]),
    ],
    ids=["table", "gzipped JSON", "text", "page"],
)
def test_standard_input_is_told_by_its_content(data, texts):
    program = (
        "import json; from crawler.files import read_articles;"
        "print(json.dumps([article.text for article in read_articles('-').articles]))"
    )
    assert json.loads(subprocess.check_output([sys.executable, "-c", program], input=data)) == texts


def test_reading_rows_imports_no_page_parser(tmp_path):
    (tmp_path / "a.csv").write_text("text,date\na,4 March 2021\n")
    (tmp_path / "b.jsonl").write_text('{"text": "b"}\n')
    program = (
        "import sys; from crawler.files import read_articles;"
        "assert len(read_articles(sys.argv[1]).articles) == 2; print(*sys.modules)"
    )
    imported = subprocess.check_output([sys.executable, "-c", program, tmp_path], text=True).split()
    heavy = {"trafilatura", "htmldate", "dateparser", "selectolax", "python_calamine", "numpy"}
    assert not heavy.intersection(imported)


@pytest.mark.parametrize(
    ("name", "data", "message"),
    [
        ("absent.csv", None, "No such file"),
        ("a.pdf", b"%PDF-1.4 ...", "is not CSV, TSV"),
        ("a.bin", b"\x00\x01\x02", "is not utf-8 text"),
        ("a.csv.gz", gzip.compress(b"text\na\n")[:-6], "cut short"),
        ("a.xlsx", b"PK\x03\x04 broken", "not a workbook"),
        ("a.warc", b"no archive", "WARC data is damaged"),
    ],
)
def test_an_unreadable_file_is_named_with_the_cause(tmp_path, name, data, message):
    if data:
        (tmp_path / name).write_bytes(data)
    with pytest.raises(InputError, match=f"{name}: .*{message}"):
        read_articles(tmp_path / name)


def test_an_outlet_typed_in_another_case_is_the_same_outlet(tmp_path):
    path = tmp_path / "news.csv"
    path.write_text("text,source\none,THE  POST.\ntwo,The Post\nthree,The Post\nfour,Mail\n")
    sources = [article.source for article in read_articles(path).articles]
    assert sources == ["The Post", "The Post", "The Post", "Mail"]
