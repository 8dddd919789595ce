import random

import msgspec
import pytest

from pipeline.copies import CopyIndex, fold_copies
from pipeline.records.article import Article, publication_order

SYLLABLES = [first + second for first in "bdfgklmnprstv" for second in "aeiou"]


def prose(seed, words=300):
    """Paragraphs of 30 made-up words, which no other seed repeats."""
    chance = random.Random(seed)
    made = ["".join(chance.choices(SYLLABLES, k=3)) for _ in range(words)]
    return "\n\n".join(" ".join(made[at : at + 30]) + "." for at in range(0, words, 30))


def join(*parts):
    return "\n\n".join(parts)


def edited(text, chance):
    paragraphs = text.split("\n\n")
    kept = paragraphs[: chance.randint(len(paragraphs) // 2, len(paragraphs))]
    for _ in range(chance.randint(0, 4)):
        kept.insert(chance.randint(0, len(kept)), prose(chance.random(), 30))
    return join(prose(chance.random(), 8), *kept)


def copies_among(*texts, **options):
    articles = [Article(id=name, text=text) for name, text in zip("abcdef", texts, strict=False)]
    return fold_copies(articles, **options).copy_of


def newsroom(seed):
    """Twenty reports with dated and undated copies, and copies of those."""
    chance = random.Random(seed)
    texts = [prose(f"{seed}-{number}") for number in range(20)]
    for _ in range(40):
        source = chance.choice(texts)
        texts.append(chance.choice([source, edited(source, chance)]))
    days = [None, *(f"2024-03-0{day}" for day in range(1, 6))]
    return [
        Article(id=f"n{number}", text=text, published=chance.choice(days))
        for number, text in enumerate(texts)
    ]


REPORT = prose("report", 600)
SPEECH = prose("speech", 240).replace("\n\n", " ")


@pytest.mark.parametrize(
    "copy",
    [
        pytest.param(REPORT, id="exact"),
        pytest.param(REPORT.upper().replace("\n\n", "\r\n").replace(" ", "\xa0"), id="formatting"),
        pytest.param(join("A quite new headline", REPORT), id="headline"),
        pytest.param(REPORT[:450], id="only the opening"),
        pytest.param(join(prose(1, 90), REPORT, prose(2, 600)), id="added"),
        pytest.param(join(prose(1, 30), REPORT[:2100], prose(2, 300)), id="cut and added"),
        pytest.param(join(prose(1, 60), REPORT[420:]), id="new lead"),
        pytest.param(REPORT[:1000] + REPORT[2000:], id="middle cut"),
        pytest.param(REPORT.replace(" ba", " bah"), id="respelt"),
        pytest.param("“" + REPORT.replace("\n\n", "\n\n“") + "”", id="all in quotation marks"),
    ],
)
def test_an_edited_copy_folds_whichever_came_first(copy):
    assert copies_among(REPORT, copy) == copies_among(copy, REPORT) == {"b": "a"}


@pytest.mark.parametrize("marks", ['""', "''", "‘’", "«»", "„“"])
def test_quote_marks_make_no_difference(marks):
    def report(opening, closing):
        return join(prose(1, 60), f"{opening}{SPEECH}{closing} she said.", prose(2, 60))

    assert copies_among(report("“", "”"), report(*marks), exact_only=True) == {"b": "a"}
    assert copies_among(report("“", "”"), report(*marks)[:-200]) == {"b": "a"}


@pytest.mark.parametrize(
    "layout",
    [
        pytest.param("{own}\n\n“{speech}”\n\n{more}", id="quotation"),
        pytest.param("{own}\n\n'{speech}' he said.", id="single marks"),
        pytest.param('"{speech}"\n\n{own}', id="opening quotation"),
        pytest.param("{own}\n\n{speech}\n\n{more}", id="block quotation"),
        pytest.param("{own}\n\n{speech}", id="footer"),
        pytest.param("{header}\n\n{own} {more}\n\n{speech}", id="header and footer"),
    ],
)
def test_separate_reports_that_share_a_passage_stay_apart(layout):
    texts = [
        layout.format(
            own=prose(seed, 60), more=prose(-seed - 9, 60), speech=SPEECH, header=REPORT[:350]
        )
        for seed in (1, 2)
    ]
    assert copies_among(*texts) == {}


def test_reports_do_not_fold_under_a_statement_that_they_quote():
    reports = (join(prose(seed, 90), f"“{SPEECH}”") for seed in (1, 2))
    assert copies_among(SPEECH, *reports) == {}


def test_copies_fold_together_after_a_long_article_that_cites_them():
    citing = join(prose(1, 900), REPORT[:1400], prose(2, 900))
    copies = (join(prose(seed, 8), REPORT[:1400]) for seed in (3, 4, 5))
    assert copies_among(citing, *copies) == {"c": "b", "d": "b"}


@pytest.mark.parametrize("seed", range(5))
def test_edited_copies_fold_together_without_their_source(seed):
    chance = random.Random(seed)
    copies = [Article(id=f"{number:02}", text=edited(REPORT, chance)) for number in range(40)]
    assert len(fold_copies(copies).originals) == 1


def test_a_digest_does_not_tie_two_reports_together():
    assert "b" not in copies_among(prose(1), prose(2), join(prose(1), prose(2)))


def test_a_copy_is_found_beside_a_footer_that_every_article_has():
    texts = [join(prose(number, 150), SPEECH) for number in range(50)]
    articles = [Article(id=f"{number:02}", text=text) for number, text in enumerate(texts)]
    copy = Article(id="copy", text=join("New headline", texts[40]))
    assert fold_copies([*articles, copy]).copy_of == {"copy": "40"}


def test_text_without_spaces():
    chance = random.Random(0)
    first, second = (
        "".join(chr(0x4E00 + chance.randrange(2000)) for _ in range(400)) for _ in "ab"
    )
    assert copies_among(first, second, first[:300]) == {"c": "a"}


def test_the_original_is_the_earliest_with_undated_last_and_ties_by_id():
    days = {"a": None, "b": "2024-03-02", "d": "2024-03-01", "c": "2024-03-01"}
    folding = fold_copies(Article(id=id, text=REPORT, published=day) for id, day in days.items())
    assert [article.id for article in folding.originals] == ["c"]
    assert [article.id for article in folding.copies["c"]] == ["d", "b", "a"]
    assert folding.articles.keys() == days.keys()


@pytest.mark.parametrize(
    ("first", "second", "folds"),
    [
        ({}, {}, False),
        ({"source": "shop.example"}, {"source": "shop.example"}, False),
        ({"author": "Ann"}, {"author": "Bob"}, False),
        ({"author": "Anonymous"}, {"author": "Anonymous"}, False),
        ({"author": "Ann"}, {"author": "ann "}, True),
        ({"url": "https://a.example/1"}, {"url": "https://a.example/2"}, False),
        ({"url": "https://a.example/1"}, {"url": "https://a.example/1/amp?utm_source=x"}, True),
        (
            {"url": "https://a.example/1", "author": "Ann"},
            {"url": "https://a.example/1", "author": "Bob"},
            False,
        ),
    ],
)
@pytest.mark.parametrize("text", ["Works well.", prose(0, 49)])
def test_short_texts_fold_only_under_one_url_or_author(text, first, second, folds):
    articles = [Article(id="a", text=text, **first), Article(id="b", text=text, **second)]
    assert bool(fold_copies(articles).copy_of) == folds


def test_fifty_words_fold_whoever_signs_them():
    articles = [Article(id=name, text=prose(0, 50), author=name) for name in "ab"]
    assert fold_copies(articles).copy_of == {"b": "a"}


def test_one_url_or_author_is_not_enough():
    texts = ["I like the way it looks.", "I like the way it smells.", "", "", "!", "?", REPORT]
    articles = [
        Article(id=str(number), text=text, author="Ann", url="https://shop.example/kettle")
        for number, text in enumerate(texts)
    ]
    assert fold_copies(articles).copy_of == {}


def test_unsigned_reviews_on_one_page_are_different_people():
    texts = ["Great!", "Great!", "It leaks.", "Too small.", "Boils fast."]
    url = "https://shop.example/kettle"
    articles = [Article(id=str(number), text=text, url=url) for number, text in enumerate(texts)]
    assert fold_copies(articles).copy_of == {}


def test_a_teaser_folds_under_the_article_at_its_url():
    url = "https://a.example/1"
    articles = [Article(id="a", text=REPORT, url=url), Article(id="b", text=REPORT[:200], url=url)]
    assert fold_copies(articles).copy_of == {"b": "a"}


def test_exact_only_ignores_formatting_and_nothing_else():
    texts = (REPORT, REPORT.title().replace(".", " !"), REPORT + " More.")
    assert copies_among(*texts, exact_only=True) == {"b": "a"}


@pytest.mark.parametrize("seed", range(5))
def test_any_order_gives_one_sound_folding(seed):
    articles = newsroom(seed)
    folding = fold_copies(articles)
    assert fold_copies(random.Random(seed).sample(articles, len(articles))) == folding
    assert 20 <= len(folding.originals) <= 25
    assert len(folding.originals) + sum(map(len, folding.copies.values())) == len(articles)
    for copy, original in folding.copy_of.items():
        assert original not in folding.copy_of
        assert publication_order(folding.articles[original]) < publication_order(
            folding.articles[copy]
        )


@pytest.mark.parametrize("seed", range(5))
def test_a_stored_index_gives_the_fresh_result_as_articles_come_and_go(seed):
    chance, articles, index = random.Random(seed), newsroom(seed), None
    for _ in range(6):
        current = chance.sample(articles, chance.randint(0, len(articles)))
        if current:
            current[0] = msgspec.structs.replace(current[0], text=chance.choice(articles).text)
        folding = fold_copies(current, previous=index)
        assert folding == fold_copies(current)
        index = msgspec.msgpack.decode(msgspec.msgpack.encode(folding.index), type=CopyIndex)


def test_a_new_article_is_compared_with_its_original_alone():
    old = [Article(id=f"{number:03}", text=prose(number)) for number in range(300)]
    new = Article(id="new", text=edited(old[7].text, random.Random(0)))
    folding = fold_copies([*old, new], previous=fold_copies(old).index)
    assert folding.copy_of == {"new": "007"}
    assert len(folding.index.verdicts) == 1
    assert len(msgspec.msgpack.encode(folding.index)) < 600 * len(old)


def test_a_thousand_edited_copies_take_about_one_comparison_each():
    chance = random.Random(0)
    copies = [Article(id=f"c{number}", text=edited(REPORT, chance)) for number in range(1000)]
    folding = fold_copies([Article(id="a", text=REPORT), *copies])
    assert [article.id for article in folding.originals] == ["a"]
    assert len(folding.index.verdicts) <= 1100
