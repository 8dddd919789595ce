import random

import numpy as np
import pytest

from benchmarks.wordnet import nltk_similarities, nltk_word_similarity, nltk_wordnet
from pipeline.paper.importance import Importance, Term
from pipeline.paper.similarity import sentence_similarities
from pipeline.paper.wu_palmer import word_similarities
from pipeline.records.article import Article
from pipeline.text.corpus import build_corpus


@pytest.fixture(scope="module")
def reader(wordnet, tmp_path_factory):
    return nltk_wordnet(tmp_path_factory.mktemp("wordnet"))


def test_sentence_similarity_equals_a_plain_nltk_loop(wordnet, reader):
    texts = [
        "Nurses quarantined the feverish children. The doctors' vaccine cured geese in Paris.",
        "Physicians isolated an infant. Zxqv's 2014 vaccines quickly vanished.",
        "Lenders foreclosed on wolves and women. Utterly zxqv.",
    ]
    corpus = build_corpus([Article(id=text, text=text) for text in texts], "en")
    importance = Importance(corpus, np.ones(6, bool))
    sentences = [importance.terms(sentence) for sentence in range(6)]
    found = sentence_similarities(sentences, wordnet)
    np.testing.assert_allclose(found, nltk_similarities(sentences, reader), rtol=0, atol=1e-6)
    assert found[0, 2] > found[0, 5]


def test_word_similarity_equals_nltk_on_random_words(wordnet, reader):
    chance = random.Random(0)
    # Several parents, instances, verb roots, irregular forms, and words with no noun or verb.
    words = ["person", "chef", "einstein", "wine", "exist", "inhibit", "axes", "swam", "happily"]
    for part, endings in (("n", ["", "s"]), ("v", ["", "ed", "ing"])):
        lemmas = sorted(name for name in reader.all_lemma_names(part) if name.isalpha())
        words += [lemma + chance.choice(endings) for lemma in chance.sample(lemmas, 20)]
    expected = [[nltk_word_similarity(reader, one, other) for other in words] for one in words]
    np.testing.assert_allclose(word_similarities(words, wordnet), expected, rtol=0, atol=1e-6)


def test_words_that_wordnet_lacks_match_nothing(wordnet):
    assert not word_similarities(["zxqv", "qqq"], wordnet).any()


def test_each_direction_is_weighted_by_its_own_sentence():
    shared, rare, common = Term("a", 0, 2.0), Term("b", 1, 6.0), Term("c", 2, 1.0)
    found = sentence_similarities([[shared, rare], [shared, common]], None)
    assert found[0, 1] == found[1, 0] == pytest.approx((2 / 8 + 2 / 3) / 2)
