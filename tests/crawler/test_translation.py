import random

import pytest

from crawler.search.translation import Dialect, translate
from crawler.spiders.arxiv import ArxivSpider
from crawler.spiders.europepmc import EuropePmcSpider
from crawler.spiders.gdelt import GdeltSpider
from crawler.spiders.google_news import GoogleNewsSpider
from crawler.spiders.openalex import OpenAlexSpider
from pipeline.errors import InputError
from pipeline.query import matches, parse_query
from pipeline.records.article import Article

GDELT = GdeltSpider.dialect


@pytest.mark.parametrize(
    ("dialect", "query", "search"),
    [
        (GDELT, 'ebola "west africa"', 'ebola "west africa"'),
        (GDELT, "covid-19 OR sars", '("covid-19" OR sars)'),
        (GDELT, "(red fox) OR wolf", "(red OR wolf) (fox OR wolf)"),
        (GDELT, "AI law vaccin* NOT (cat OR dog)", "law -cat -dog"),
        (GDELT, "jaguar NOT (red car)", "jaguar"),
        (GoogleNewsSpider.dialect, "jaguar site:x NOT car", 'jaguar "site x" -car'),
        (
            ArxivSpider.dialect,
            '"black hole" (a OR b) NOT c',
            'all:"black hole" AND (all:a OR all:b)',
        ),
        (EuropePmcSpider.dialect, "vaccin*", "(TITLE:vaccin* OR ABSTRACT:vaccin*)"),
        (OpenAlexSpider.dialect, '"one, two" "OR"', '"one two" AND "OR"'),
    ],
)
def test_translations(dialect, query, search):
    assert translate(parse_query(query), dialect) == ([search], True)


def test_a_lone_prefix_is_sent_bare_and_admitted_to():
    assert translate(parse_query("vaccin*"), GDELT) == (["vaccin"], False)


def test_a_query_that_only_excludes_cannot_be_searched_for():
    with pytest.raises(InputError):
        translate(parse_query("NOT ferry"), GDELT)


def test_a_long_list_of_alternatives_becomes_several_searches():
    words = [f"word{number}" for number in range(100)]
    searches, _ = translate(parse_query(" OR ".join(words)), GDELT)
    assert max(map(len, searches)) <= GDELT.longest_query
    assert [word for each in searches for word in each.strip("()").split(" OR ")] == words


@pytest.mark.parametrize("dialect", [Dialect(not_=" NOT ", longest_query=25), Dialect(or_=None)])
def test_a_translation_never_finds_less_than_its_query(dialect):
    rng, words = random.Random(5), ["aa", "bb", "cc", "dd", "ee"]

    def query(depth):
        if depth == 0 or rng.random() < 0.2:
            return rng.choice(["", "", "", "NOT "]) + rng.choice(words)
        return (
            f"({rng.choice([' AND ', ' OR ', ' AND NOT ']).join(query(depth - 1) for _ in 'ab')})"
        )

    checked = 0
    for _ in range(300):
        original = parse_query(query(3))
        try:
            searches = [parse_query(each) for each in translate(original, dialect).searches]
        except InputError:
            continue
        for _ in range(8):
            article = Article(id="", text=" ".join(rng.sample(words, rng.randint(1, 4))))
            if matches(original, article):
                checked += 1
                assert any(matches(search, article) for search in searches)
    assert checked > 300
