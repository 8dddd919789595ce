"""The paper's formulas, against cases worked out on paper and against plain loops."""

import random
from collections import Counter
from math import log

import numpy as np
import pytest

from pipeline.clusters.background import find_collocations
from pipeline.clusters.likelihood import log_likelihood
from pipeline.clusters.occurrences import pair_keys
from pipeline.models.frequencies import UNLISTED_FREQUENCY, general_frequencies

# Each is its own stem, and none is a stop word.
WORDS = ["root", "leaf", "stem", "seed", "bark", "soil", "rain", "wind", "frost", "fern", "oak"]


def test_log_likelihood_of_a_worked_case():
    # E1 = 100 * 15 / 1100 = 1.3636 and E2 = 13.636, so 2 (10 * 1.99243 + 5 * -1.00330) = 29.816.
    assert log_likelihood(10, 100, 5, 1000) == pytest.approx(29.816, abs=1e-3)


def test_log_likelihood_of_a_word_that_the_reference_lacks():
    # E1 = 10 * 3 / 40, and the second term is zero.
    assert log_likelihood(3, 10, 0, 30) == pytest.approx(6 * log(4))


@pytest.mark.parametrize("case", [(1, 100, 50, 1000), (5, 100, 50, 1000), (5, 100, 0, 0)])
def test_a_word_that_is_no_more_frequent_in_the_cluster_scores_nothing(case):
    assert log_likelihood(*case) == 0


def test_a_collocation_is_a_pair_that_chance_does_not_explain():
    # In 1,000 tokens, terms 0 and 1 occur only together: 10 ln 200 = 53. Terms 2 and 3 occur 100
    # times each and meet 10 times, just as chance has it. Terms 4 and 5 occur once.
    pairs = pair_keys(np.repeat([0, 2, 4], [5, 10, 1]), np.repeat([1, 3, 5], [5, 10, 1]))
    found, counts = find_collocations(pairs, np.array([5, 5, 100, 100, 1, 1]), 1000)
    assert (found.tolist(), counts.tolist()) == ([pairs[0]], [5])


def test_articles_with_the_same_distribution_are_fully_cohesive(supplied):
    assert supplied(a=["root leaf", "leaf, the root, leaf and roots"]).a.cohesiveness == 1


def test_cohesiveness_of_two_articles_with_no_word_in_common(supplied):
    # p = (1, 0), q = (1/2, 1/2), m = (3/4, 1/4): the radius is ln(4/3) + (ln(2/3) + ln 2) / 2,
    # or 0.43152, and 1 - 0.43152 / 1.38629 = 0.68872.
    assert supplied(a=["root", "leaf"]).a.cohesiveness == pytest.approx(0.68872, abs=1e-5)


def random_texts(chance, count):
    weights = [chance.random() ** 3 for _ in WORDS]
    return [" ".join(chance.choices(WORDS, weights, k=chance.randint(5, 40))) for _ in range(count)]


@pytest.mark.parametrize("seed", range(8))
def test_cohesiveness_equals_a_plain_loop(supplied, seed):
    texts = random_texts(random.Random(seed), 5)

    def shares(text):
        return {word: text.split().count(word) / len(text.split()) for word in WORDS}

    def radius(p, q):
        return sum(x[w] * log(2 * x[w] / (p[w] + q[w])) for x in (p, q) for w in WORDS if x[w])

    radii = [radius(shares(text), shares(" ".join(texts))) for text in texts]
    expected = 1 - sum(radii) / len(radii) / (2 * log(2))
    assert supplied(a=texts).a.cohesiveness == pytest.approx(expected, abs=1e-6)


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("named_reference", [False, True])
def test_the_papers_key_words_equal_a_plain_loop(supplied, seed, named_reference):
    chance = random.Random(seed)
    own, rest, reference = (random_texts(chance, 6) for _ in range(3))
    inside = Counter(" ".join(own).split())
    outside = Counter(" ".join(reference if named_reference else rest).split())
    c, d = inside.total(), outside.total()

    def score(word):
        a, b = inside[word], outside[word]
        e1, e2 = c * (a + b) / (c + d), d * (a + b) / (c + d)
        return 2 * (a * log(a / e1) + (b * log(b / e2) if b else 0))

    expected = sorted((score(w) for w in inside if inside[w] / c > outside[w] / d), reverse=True)
    found = supplied(a=own, b=rest, method="paper", reference=reference if named_reference else ())
    assert list(map(score, found.a.keywords)) == expected[:5]


def test_general_frequencies_agree_with_wordfreq():
    from wordfreq import word_frequency

    forms = ("drought", "droughts")
    drought, unknown = general_frequencies(["drought", "zzzqx"], "en")
    assert drought == pytest.approx(sum(word_frequency(f, "en", "small") for f in forms), rel=0.02)
    assert unknown == general_frequencies(["drought"], "xx")[0] == UNLISTED_FREQUENCY
