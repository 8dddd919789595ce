"""The phrases in a view's sentences that could name it, each with a score."""

from dataclasses import dataclass

import numpy as np

from pipeline.arrays import FloatArray, IntArray, offsets_of, owners
from pipeline.views.vectors import distinct
from pipeline.views.wording import Wording

# The worth of a phrase by its number of tokens, from 1. One word seldom names an issue.
LENGTH_WORTH = np.array([0.45, 1.0, 1.0, 0.92, 0.8, 0.68])
# A phrase needs this much of the weight of its view's leading term.
LEAST_WEIGHT = 0.4
# What each word that is not a key term costs, on the same scale.
FILLER_COST = 0.08
# What is left of the worth of a phrase that is only a name, or that takes a side.
NAME_WORTH = 0.5
VERDICT_WORTH = 0.5
_HASH_FACTOR = np.uint64(0x9E3779B97F4A7C15)


@dataclass(frozen=True)
class Phrases:
    """One entry a phrase of a view, best first. Each is given by one place where it stands."""

    views: IntArray
    sentences: IntArray
    # Tokens, counted from the start of the sentence.
    starts: IntArray
    lengths: IntArray


def find_phrases(wording: Wording, sentences: IntArray, views: IntArray) -> Phrases:
    corpus = wording.corpus
    tokens = corpus.sentences
    offsets = offsets_of(np.diff(tokens.offsets)[sentences])
    rows = owners(offsets)
    places = np.arange(len(rows)) - offsets[rows]
    picked = tokens.offsets[sentences][rows] + places
    forms = tokens.ids[picked]
    articles = corpus.sentence_articles[sentences][rows]
    weights = _key_weights(corpus.vocabulary.form_terms[forms], views[rows], articles)
    weights *= wording.token_shares[picked]
    starts, lengths, keys = _runs(wording, forms, rows)
    weight = _span_sums(weights, starts, lengths)
    starts, lengths, keys, weight = (
        column[weight >= LEAST_WEIGHT] for column in (starts, lengths, keys, weight)
    )
    keys = keys * _HASH_FACTOR + views[rows[starts]].astype(np.uint64)
    _, firsts, phrases, uses = np.unique(keys, True, True, True)
    reports = np.bincount(
        distinct(articles[starts].astype(np.int64) * len(uses) + phrases) % max(len(uses), 1)
    )
    opens, closes = _boundaries(wording, forms, places)
    whole = np.bincount(phrases, opens[starts] * closes[starts + lengths - 1]) / uses
    starts, lengths = starts[firsts], lengths[firsts]
    scores = (
        np.log(0.5 + reports) * weight[firsts] * whole * _shape(wording, picked, starts, lengths)
    )
    order = np.argsort(-scores, kind="stable")
    starts = starts[order]
    return Phrases(views[rows[starts]], sentences[rows[starts]], places[starts], lengths[order])


def _key_weights(terms: IntArray, views: IntArray, articles: IntArray) -> FloatArray:
    """For each token, how well its term marks its view. The view's best has 1."""
    content = terms >= 0
    size = terms.max(initial=0) + 1
    pairs, numbers, uses = np.unique(
        views[content].astype(np.int64) * size + terms[content], False, True, True
    )
    pair_views, pair_terms = np.divmod(pairs, size)
    count = max(len(pairs), 1)
    reports = np.bincount(distinct(articles[content].astype(np.int64) * count + numbers) % count)
    marks = (reports - 0.7) * np.sqrt(uses / np.bincount(pair_terms, uses)[pair_terms])
    best = np.zeros(views.max(initial=0) + 1)
    np.maximum.at(best, pair_views, marks)
    weights = np.zeros(len(terms))
    weights[content] = ((marks / best[pair_views]) ** 0.7 - FILLER_COST)[numbers]
    return weights


def _runs(wording: Wording, forms: IntArray, rows: IntArray) -> tuple[IntArray, IntArray, IntArray]:
    """Start, length and hash of each run of tokens that has a content word at either end."""
    terms = np.append(wording.corpus.vocabulary.form_terms[forms], -1)
    content = terms >= 0
    inner = content[:-1] | (wording.among(wording.grammar.links + " -") | wording.numeric)[forms]
    continues = np.append(inner & (np.diff(rows, prepend=-1) == 0), False)
    plain = wording.plain[forms].astype(np.uint64) + np.uint64(1)
    starts = np.flatnonzero(content)
    keys = plain[starts]
    runs = [(starts, np.ones_like(starts), keys)]
    for step in range(1, len(LENGTH_WORTH)):
        ends = starts + step
        alive = continues[ends] & ((terms[ends] != terms[starts]) | ~content[ends])
        starts, ends = starts[alive], ends[alive]
        keys = keys[alive] * _HASH_FACTOR + plain[ends]
        closed = content[ends]
        runs.append((starts[closed], np.full(closed.sum(), step + 1), keys[closed]))
    starts, lengths, keys = map(np.concatenate, zip(*runs, strict=True))
    return starts, lengths, keys


def _boundaries(
    wording: Wording, forms: IntArray, places: IntArray
) -> tuple[FloatArray, FloatArray]:
    """For each token, from 0 to 1, how cleanly a phrase can open with it and close with it."""
    content = (wording.corpus.vocabulary.form_terms >= 0)[forms]
    hyphen = wording.among("- $")[forms]
    name, noun = wording.names[forms], wording.nouns[forms]
    # Whether the token is bound to the one before it.
    inside = places > 0
    welded = inside & (hyphen | np.roll(hyphen, 1) | name & np.roll(name, 1))
    adjoins = inside & content & np.roll(content, 1)
    opens = np.where(welded, 0.05, np.where(adjoins, 0.6, 1))
    closes = np.roll(np.where(welded, 0.05, np.where(adjoins, 1 - noun, 1)), -1)
    return opens, closes * np.where(
        np.roll(wording.among(wording.grammar.determiners)[forms], -1), 0.3, 1
    )


def _shape(wording: Wording, picked: IntArray, starts: IntArray, lengths: IntArray) -> FloatArray:
    """From 0 to 1, how much a phrase looks like the name of an issue."""
    forms = wording.corpus.sentences.ids[picked]
    terms = wording.corpus.vocabulary.form_terms[forms]
    common = (terms >= 0) & ~(wording.names | wording.numeric)[forms] & (wording.token_shares[picked] == 1)
    verdicts = np.append(wording.verdicts, 0)[terms]
    last = forms[starts + lengths - 1]
    ending = np.where(
        wording.numeric[last],
        0.1,
        np.where(wording.names[last], 1, np.interp(wording.nouns[last], (0.1, 0.55), (0.2, 1))),
    )
    worth: FloatArray = (
        LENGTH_WORTH[lengths - 1]
        * ending
        * np.where(_span_sums(common, starts, lengths) > 0, 1, NAME_WORTH)
        * VERDICT_WORTH ** _span_sums(verdicts, starts, lengths)
    )
    return worth


def _span_sums(values: np.ndarray, starts: IntArray, lengths: IntArray) -> FloatArray:
    before = np.concatenate([[0.0], np.cumsum(values)])
    sums: FloatArray = before[starts + lengths] - before[starts]
    return sums
