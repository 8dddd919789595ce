import csv
import json


def test_analyze_writes_exports_and_needs_no_redis(newsviews, articles_file, fiction, tmp_path):
    exports = ("--html", "page.html", "--format", "articles-csv", "-o", "articles.csv")
    report = newsviews.json("analyze", articles_file, *exports)
    assert report["views"][0]["label"] in (tmp_path / "page.html").read_text()
    with (tmp_path / "articles.csv").open(encoding="utf-8-sig") as table:
        assert len(list(csv.DictReader(table))) == len(fiction)
    assert not (tmp_path / "home").exists()


def test_the_receipt_adds_up(newsviews, articles_file, fiction):
    report = newsviews.json("analyze", articles_file, "--query", "ferry", "--last", "14d")
    (receipt,) = report["coverage"]["collectors"]
    assert (receipt["found"], receipt["off_topic"], receipt["out_of_window"]) == (
        len(fiction),
        3,
        6,
    )
    assert receipt["analysed"] + receipt["folded"] == len(report["articles"]) == len(fiction) - 9


def test_each_group_is_one_line(newsviews, articles_file, fiction):
    lines = newsviews("analyze", articles_file, "--group-by", "source", "--json").stdout
    groups = [json.loads(line)["group"] for line in lines.splitlines()]
    assert groups == sorted({article.source for article in fiction})
    assert "'colour'" in newsviews.refusal("analyze", articles_file, "--group-by", "colour")


def test_extract_shows_what_was_read_and_what_was_skipped(newsviews):
    rows = "Comment;Stars;Shop\nLovely bag;5;North\n;3;South\n"
    result = newsviews("extract", "-", "--json", stdin=rows)
    article = json.loads(result.stdout)
    assert (article["text"], article["rating"]) == ("Lovely bag", 5)
    assert "line 3" in result.stderr


def test_text_cannot_drive_the_terminal(newsviews):
    row = json.dumps(
        {"title": "\x1b]0;x\x07", "text": "The ferry \x1b[2J stopped on Monday night."}
    )
    assert "ferry" in (shown := newsviews("analyze", "-", stdin=row).stdout)
    assert "\x1b" not in shown + newsviews("extract", "-", stdin=row).stdout


def test_a_file_that_cannot_be_read_or_written_is_named(newsviews, articles_file):
    assert "absent.csv" in newsviews.refusal("analyze", "absent.csv")
    assert "no/page.html" in newsviews.refusal("analyze", articles_file, "--html", "no/page.html")
