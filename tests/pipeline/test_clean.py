from datetime import date

import pytest
from msgspec import structs

from newsviews.demo.fiction import fictional_articles
from pipeline.clean import usable_sentences
from pipeline.records.article import Article
from pipeline.text.corpus import build_corpus

STORIES = list({a.title: a for a in fictional_articles(date(2030, 5, 20))}.values())


def dropped(articles, language="en"):
    corpus = build_corpus(articles, language)
    usable = usable_sentences(corpus)
    return {corpus.text(sentence) for sentence in range(len(usable)) if not usable[sentence]}


def with_lines(article, *lines, source="Daily Test"):
    return structs.replace(article, text="\n".join([article.text, *lines]), source=source)


@pytest.mark.parametrize(
    "lines",
    [
        ["Advertisement"],
        ["Write to the desk at tips@example.org."],
        ["The ship lies in dry dock. (Photo: Ana Ruiz)"],
        ["Engineers look at the hull."] * 2,
        [f"Picture {number} of 9 The quay stands empty, view {number}." for number in (1, 2, 3)],
    ],
)
def test_furniture_on_one_page_is_dropped_and_its_prose_is_kept(lines):
    page = with_lines(STORIES[0], *lines)
    gone = dropped([page])
    assert all(sentence in "\n".join(lines) for sentence in gone)
    assert sum(map(len, gone)) >= sum(map(len, set(lines))) - 1


@pytest.mark.parametrize("sources", [["One"] * 3, ["One", "Two", "Three"], [None] * 3])
def test_a_line_that_unrelated_articles_share_is_dropped(sources):
    line = "Our quokka bulletin lands in your inbox each dawn."
    pages = [
        with_lines(structs.replace(story, text=story.text + "\n" + other.text), line, source=source)
        for story, other, source in zip(STORIES[:3], STORIES[10:13], sources, strict=True)
    ]
    assert line in dropped(pages)


def test_a_closing_formula_is_dropped_whoever_it_names():
    lines = [f"Our reporter {name} chipped in from afar." for name in ("Ada", "Bo", "Cy")]
    pages = [
        with_lines(structs.replace(story, text=story.text + "\n" + other.text), line)
        for story, other, line in zip(STORIES[:3], STORIES[10:13], lines, strict=True)
    ]
    assert set(lines) <= dropped(pages)


def test_a_closing_line_with_a_handle_is_dropped_even_above_other_furniture():
    line = "Find our columnist at @quokka."
    long = structs.replace(STORIES[0], text=STORIES[0].text + "\n" + STORIES[10].text)
    assert line in dropped([with_lines(long, line, "Comments", "Share", "Top stories")])
    assert line not in dropped([structs.replace(long, text=f"{line}\n{long.text}")])


def test_a_quotation_that_several_outlets_carry_is_kept():
    quotation = "“We will not be fobbed off again,” the provost said."
    pages = [with_lines(story, quotation, source=story.id) for story in STORIES[:4]]
    assert quotation not in dropped(pages)


@pytest.mark.parametrize("fields", [{}, {"source": "shop.example"}, {"rating": 5.0}])
def test_short_reviews_lose_nothing(fields):
    texts = ["Great food.", "great food", "LOVED IT", "Great food. Slow service. 10/10"] * 4
    texts += ["Pros: light\nCons: loud", "Highly recommend it.\nHighly recommend it."]
    assert not dropped([Article(id=str(n), text=text, **fields) for n, text in enumerate(texts)])


def test_text_without_full_stops_is_kept():
    notes = "\n".join(f"item {number} is the state of the harbour wall" for number in range(40))
    assert not dropped([Article(id="notes", text=notes)])
