import random
import re
from itertools import combinations

import numpy as np
import pytest

from pipeline.clusters.excerpt import Excerpt
from pipeline.clusters.key_scorer import KeyScorer
from pipeline.clusters.keys import Key
from pipeline.clusters.occurrences import pair_keys
from pipeline.clusters.search import search_terms
from pipeline.clusters.summary import pick_sentences
from pipeline.records.article import Article
from pipeline.records.method import Method
from pipeline.text.corpus import build_corpus


def papers_scorer(*sentences):
    """With the key words root and rice, and the key phrases leaf area and grain yield."""
    corpus = build_corpus([Article(id="1", text="\n\n".join(sentences))], "en")
    term = corpus.vocabulary.terms.index
    words = [Key(word, term(word)) for word in ("root", "rice")]
    phrases = [
        Key(f"{first} {second}", int(pair_keys(np.array(term(first)), np.array(term(second)))))
        for first, second in (("leaf", "area"), ("grain", "yield"))
    ]
    excerpt = Excerpt(corpus, np.arange(len(sentences)))
    return excerpt, KeyScorer(excerpt, words, phrases)


def test_the_paper_rates_first_phrase_first_word_repeated_phrase_repeated_word():
    _, scorer = papers_scorer(
        "Leaf area and roots grew.",
        "Grain yield fell.",
        "Rice died.",
        "Leaf area won.",
        "Roots rot.",
    )
    assert scorer.scores().tolist() == [4 + 3, 4, 3, 4, 3]
    scorer.take(0)
    assert scorer.scores().tolist()[1:] == [4, 3, 2, 1]


def test_a_key_repeated_inside_a_sentence_is_first_only_once():
    _, scorer = papers_scorer(
        "Rice, rice and rice.", "Leaf area is leaf area.", "Root grain yield."
    )
    assert scorer.scores().tolist() == [3 + 1 + 1, 4 + 2, 3 + 4]


def test_the_paper_rescores_after_each_pick():
    excerpt, scorer = papers_scorer(
        "Dry summers shrank leaf area, though deep roots survived in clay.",  # 7, and then 3
        "Farmers weighed the grain yield last autumn.",  # 4
        "Rice with wide leaf area needs long roots to stand.",  # 10
    )
    assert pick_sentences(excerpt, scorer) == [2, 1, 0]


@pytest.mark.parametrize("method", ["default", "paper"])
def test_every_summary_is_verbatim_in_order_within_length_and_repeats_nothing(find, ferry, method):
    found = find(ferry, Method(name=method))
    articles = {article.id: article for article in ferry}
    clusters = [*found.stories, *found.themes]
    assert len(clusters) > 5
    for ids, summary in [(articles, found.summary), *((c.articles, c.summary) for c in clusters)]:
        text = " ".join(quote.text for quote in summary)
        assert max(len(text.split()), len(re.findall(r"\w+", text))) <= 130
        assert len(text.split()) >= (100 if len(ids) > 4 else 1)
        for quote in summary:
            assert quote.article in ids
            assert quote.text == articles[quote.article].text[quote.start : quote.end]
        for first, second in combinations(summary, 2):
            assert first.published <= second.published
            assert first.article != second.article or first.end <= second.start
            assert search_terms(first.text, "en") != search_terms(second.text, "en")


@pytest.mark.parametrize("method", ["default", "paper"])
def test_a_reworded_sentence_is_not_quoted_twice(supplied, method):
    texts = [
        "The agency holds suspects at secret prisons in Eastern Europe. Senators want hearings.",
        "Secret prisons in Eastern Europe hold the agency's suspects. Poland denies any part.",
    ]
    summary = [quote.text for quote in supplied(a=texts, method=method).a.summary]
    assert len(summary) == 3
    assert sum("prisons" in text for text in summary) == 1


def test_the_default_leads_with_what_the_articles_agree_on(find, events):
    flood = next(story for story in find(events).stories if "flood-1" in story.articles)
    assert {"arl", "wendham", "flood"} <= search_terms(flood.summary[flood.lead].text, "en")


def test_a_broad_topic_is_summarised_by_its_largest_themes(find, ferry):
    found = find(ferry)
    quoted = {quote.article for quote in found.summary}
    assert all(quoted & set(theme.articles) for theme in found.themes[:3])
    assert found.stories[0].summary[found.stories[0].lead] in found.summary


def test_a_summary_of_reviews_gives_the_complaints_a_place(find):
    dishes = ["soup", "salad", "pasta", "steak", "salmon", "curry", "tart", "cake", "pie", "bread"]
    times = ["noon", "dusk", "brunch", "teatime", "Easter", "weekends", "midnight"]
    chance = random.Random(0)
    texts = [
        "The {} and the {} were excellent at {}, and we loved the {} and the {} too.".format(
            *chance.sample(dishes, 2), chance.choice(times), *chance.sample(dishes, 2)
        )
        for _ in range(12)
    ]
    texts += [
        "Our waiter was rude and ignored us for a horrible hour while we sat there.",
        "The toilets were filthy and the smell in the corridor was simply disgusting.",
        "Terrible music made it impossible to talk, and we hated every minute of it.",
        "They cheated us on the bill and the manager was nasty when we complained.",
    ]
    found = find([Article(id=f"{n:02}", text=text, kind="review") for n, text in enumerate(texts)])
    assert {"positive", "negative"} <= {quote.tone for quote in found.summary}


def test_a_sentence_longer_than_a_summary_is_never_cut(supplied):
    endless = " ".join(f"word{number}" for number in range(200)) + "."
    assert [q.text for q in supplied(a=[endless, "Rain fell all day."]).a.summary] == [
        "Rain fell all day."
    ]
