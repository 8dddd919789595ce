import json

import pytest
from msgspec.structs import replace
from selectolax.lexbor import LexborHTMLParser

from newsviews.exports import FORMATS, export
from pipeline.records.history import History
from pipeline.records.report import Report
from pipeline.thumbnails import PALETTE


def written(report, articles, format):
    return "".join(export(report, articles, format))


@pytest.mark.parametrize("format", ["md", "html"])
def test_a_briefing_gives_views_support_sources_and_gaps(report, articles, format):
    text = written(report, articles, format)
    for expected in (
        "rising fares",
        "4 independent reports, 61 outlets",
        "Fares rise again.",
        "harbour.example, 3 Oct 2014",
        "capped at 250 results (1 to 2 Oct 2014)",
        "2 blocked",
    ):
        assert expected in text
    assert "\x1b" not in text
    assert "javascript:" not in text


def test_markdown_names_the_trend_and_each_side_of_a_mixed_view(report):
    growing = replace(report.views[0], history=History(trend="growing"))
    text = written(replace(report, views=[growing]), [], "md")
    assert "61 outlets · mixed · growing\n" in text
    assert ") (negative)\n" in text


def test_html_is_self_contained_and_text_stays_text(report, articles):
    page = LexborHTMLParser(written(report, articles, "html"))
    assert not page.css("script, img, link, iframe")
    assert "<script>alert(1)</script>" in page.css_first("#view-v2 h3").text()
    for link in page.css("a[href^='#']"):
        assert page.css(link.attributes["href"])


def test_html_has_the_three_cluster_figures(report, articles):
    page = LexborHTMLParser(written(report, articles, "html"))
    assert page.css("#themes .bar rect[width='42.0%']")
    words, phrases = page.css("#cluster-t1 .thumbnails")
    assert len(words.css(".sheet")) == 2, "the copy is not drawn"
    assert words.css(f".sheet path[stroke='{PALETTE[1]}']")
    assert len(phrases.css(f".sheet path[stroke='{PALETTE[0]}']")) == 1


def test_html_stops_growing_with_the_report(report, articles):
    def size(count):
        stories = [replace(report.themes[0], id=f"s{n}") for n in range(count)]
        larger = replace(report, stories=stories, views=report.views * count)
        return len(written(larger, articles, "html"))

    assert size(2000) == size(200)


def test_markdown_holds_no_markup_from_the_articles(report, articles):
    text = written(report, articles, "md")
    assert "&lt;script&gt;alert(1)&lt;/script&gt; !\\[x\\](" in text
    assert "<" not in text
    assert "](https://harbour.example/a%20%281%29)" in text
    assert "| fares \\| prices | 3 | 0.42 | fares, crew |" in text


@pytest.mark.parametrize(
    ("start", "escaped"), [("# a", "\\# a"), ("- a", "\\- a"), ("1999. A", "1999\\. A")]
)
def test_a_quote_cannot_open_a_markdown_block(report, start, escaped):
    outlier = replace(report.summary[0], text=start)
    assert f"\n- {escaped} (" in written(replace(report, outliers=[outlier]), [], "md")


def test_json_lines_give_the_texts_unaltered(report, articles):
    lines = written(report, articles, "jsonl").splitlines()
    assert [json.loads(line)["text"] for line in lines] == [each.text for each in articles]
    assert json.loads(written(report, [], "json"))["views"][0]["label"] == "rising fares"


@pytest.mark.parametrize("format", FORMATS)
def test_an_empty_report_exports(format):
    assert bool(written(Report(), [], format)) == (format != "jsonl")
