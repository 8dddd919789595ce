import random

import pytest

from pipeline.errors import InputError
from pipeline.query import (
    And,
    Not,
    Or,
    Phrase,
    Word,
    format_query,
    matches,
    parse_query,
    query_words,
)
from pipeline.records.article import Article

ARTICLE = Article(
    id="1",
    title="Ebola reaches São Paulo",
    text="The U.S. said COVID-19 vaccines for West\nAfrica are late. Große Œuvre, by Sørensen’s "
    "C++ team at Acme™. Cafe\u0301 talk. 東京で地震",
)
WORDS = ["ash", "ashen", "birch", "cedar", "elm", "or"]


def test_not_binds_tightest_then_and_then_or():
    a, b, c = Word("a"), Word("b", prefix=True), Phrase("c d")
    assert parse_query('a b* OR NOT "c  d" AND a') == Or((And((a, b)), And((Not(c), a))))
    assert parse_query("a (b* OR “c d”) -a") == And((a, Or((b, c)), Not(a)))


@pytest.mark.parametrize(
    "query",
    ["EBOLA", "sao paulo", "ebola vaccines", "vaccin*", '"west africa"', '"west afr*"', "covid-19",
     "covid", '"covid 19"', "U.S.", "grosse oeuvre", "sorensen", "café", "c++", "acme", "地震",
     "zika OR ebola", "ebola NOT zika", "NOT NOT ebola", "NOT (ebola zika)"],
)  # fmt: skip
def test_matching(query):
    assert matches(parse_query(query), ARTICLE)


@pytest.mark.parametrize(
    "query",
    ["bola", "vaccine", "accin*", '"africa west"', '"paulo the"', "ebola zika", "zika or ebola",
     "ebola -late", "c#", "covid-1", "(zika OR ebola) NOT africa"],
)  # fmt: skip
def test_not_matching(query):
    assert not matches(parse_query(query), ARTICLE)


@pytest.mark.parametrize(
    ("query", "message"),
    [
        (" ", "the query is empty"),
        ("ebola (a OR b", r"character 7: this bracket is never closed: ebola >>>\(a OR b"),
        ("ebola) a", "character 6: this bracket was never opened"),
        ('a "west africa', "character 3: this quotation mark is never closed"),
        ("a OR", "character 5: a word is missing at the end"),
        ("a AND OR b", "character 7: a word is missing before OR"),
        ("a ()", r"character 4: a word is missing before \)"),
        ("a va*cine", r"character 5: \* can only end a word"),
        ("*", r"character 1: \* can only end a word"),
        ("a || b", "character 3: a term needs a letter or digit"),
        ("(" * 500, "nested more than 32 deep"),
        ("NOT " * 500, "nested more than 32 deep"),
        ("a " * 6000, "longer than 10,000 characters"),
    ],
    ids=lambda value: value[:20],
)
def test_a_malformed_query_points_at_the_place(query, message):
    with pytest.raises(InputError, match=message):
        parse_query(query)


def test_query_words_are_those_asked_for():
    query = parse_query('Ebola ("West Africa" OR ebola*) NOT (sport NOT Zika)')
    assert query_words(query) == ["ebola", "west", "africa", "zika"]


def random_query(rng, depth=3):
    kind = rng.choice([Word, Phrase, Not, And, Or] if depth else [Word, Phrase])
    if kind in (Word, Phrase):
        return kind(" ".join(rng.choices(WORDS, k=1 + (kind is Phrase))), rng.random() < 0.3)
    if kind is Not:
        return Not(random_query(rng, depth - 1))
    return kind(tuple(random_query(rng, depth - 1) for _ in range(rng.randint(2, 3))))


def holds(query, words):
    """The meaning of a query, worked out without patterns."""
    if isinstance(query, Not):
        return not holds(query.part, words)
    if isinstance(query, And | Or):
        return (all if isinstance(query, And) else any)(holds(part, words) for part in query.parts)
    return f" {query.text}{'' if query.prefix else ' '}" in f" {' '.join(words)} "


def test_any_query_parses_back_from_its_text_and_means_what_it_says():
    rng = random.Random(1)
    for _ in range(1000):
        query, words = random_query(rng), rng.choices(WORDS, k=rng.randint(0, 6))
        text = rng.choice([" ", ", ", "\n", " — "]).join(words).upper().replace("E", "É")
        assert parse_query(format_query(query)) == query
        assert matches(query, Article(id="1", text=text)) == holds(query, words), (query, text)


def test_any_text_is_a_query_or_gets_one_line_of_explanation():
    rng = random.Random(2)
    pieces = [*'()"“*-+\\[.\n\0é\u0301™½東', " ", " ", "a", "b ", " AND ", " OR ", "NOT "]
    parsed = 0
    for _ in range(5000):
        text = "".join(rng.choices(pieces, k=rng.randint(1, 8)))
        try:
            query = parse_query(text)
        except InputError as error:
            assert "\n" not in str(error)
            continue
        parsed += 1
        assert matches(query, ARTICLE) != matches(Not(query), ARTICLE)
        assert parse_query(format_query(query)) == query, text
    assert parsed > 500
