from datetime import date

import numpy as np
import pytest

from newsviews.demo.fiction import fictional_articles
from pipeline.errors import InputError
from pipeline.records.article import Article
from pipeline.text.corpus import build_corpus
from pipeline.text.language import detect_language, stop_words
from pipeline.text.words import TOKEN, terms_of

ARTICLES = fictional_articles(date(2024, 6, 30))


def test_each_sentence_has_the_tokens_of_its_text():
    corpus = build_corpus(ARTICLES, "en")
    forms = corpus.vocabulary.forms
    for sentence in range(len(corpus.sentences)):
        tokens = [forms[form] for form in corpus.sentences.row(sentence)]
        assert tokens == TOKEN.findall(corpus.text(sentence))
    assert [forms[form] for form in corpus.titles.row(0)] == ARTICLES[0].title.split()


def test_terms_are_stems_without_stop_words():
    corpus = build_corpus([Article(id="a", text="The ferries’ crew left the ferry's crews.")], "en")
    counts = dict(zip(corpus.vocabulary.terms, corpus.sentences.counts.toarray()[0], strict=True))
    assert counts == {"ferri": 2, "crew": 2, "left": 1}
    assert corpus.sentences.word_counts.tolist() == [7]


def test_french_articles_are_taken_off_their_nouns():
    with_article, alone = terms_of(["l’hôpital", "hôpital"], "fr")
    assert with_article == alone is not None


def test_several_processes_give_the_same_corpus_as_one():
    alone, shared = build_corpus(ARTICLES, "en"), build_corpus(ARTICLES, "en", processes=3)
    assert alone.vocabulary.forms == shared.vocabulary.forms
    assert np.array_equal(alone.sentences.ids, shared.sentences.ids)
    assert np.array_equal(alone.sentences.offsets, shared.sentences.offsets)
    assert np.array_equal(alone.article_offsets, shared.article_offsets)
    assert np.array_equal(alone.starts, shared.starts)


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("en", "The ferry will not sail until the cracks in its hull have been repaired."),
        ("en", "Great value. Fast delivery."),
        ("de", "Die Fähre fährt nicht, bis die Risse in ihrem Rumpf repariert worden sind."),
        ("fr", "Le ferry ne partira pas tant que les fissures dans sa coque ne sont pas réparées."),
        (
            "es",
            "El ferri no saldrá hasta que las grietas del casco hayan sido reparadas por ellos.",
        ),
    ],
)
def test_language_is_detected(language, text):
    assert detect_language([Article(id="a", text=text)]) == language


def test_an_unknown_language_is_named():
    with pytest.raises(InputError, match="'xx' is not a known language"):
        stop_words("xx")
