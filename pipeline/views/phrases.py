"""The phrases in a view's sentences that could name it, best first."""

from dataclasses import dataclass

import numpy as np

from pipeline.arrays import BoolArray, FloatArray, IntArray
from pipeline.views.excerpt import LONGEST_PHRASE, Excerpt, span_sums
from pipeline.views.vectors import count_articles

# A phrase needs this much of the weight of its view's leading term.
LEAST_WEIGHT = 0.4
# Lesser terms still add to a label, so their weights are drawn up towards the leader's.
WEIGHT_POWER = 0.7
# What each word costs, on the same scale, so that only key terms lengthen a label.
WORD_COST = 0.12
# A term that one article uses says next to nothing about a view.
CHANCE_REPORTS = 0.7
# Nor does the word that every view is about.
SUBJECT_WEIGHT = 0.3
ASIDE_WEIGHT = 0.01
_HASH_FACTOR = np.uint64(0x9E3779B97F4A7C15)


@dataclass(frozen=True)
class Phrases:
    """One entry a phrase of a view. Each is given by one place where it stands."""

    views: IntArray
    sentences: IntArray
    # Tokens, counted from the start of the sentence.
    starts: IntArray
    lengths: IntArray


def find_phrases(
    excerpt: Excerpt, sentence_views: IntArray, fits: FloatArray, subject: BoolArray
) -> Phrases:
    """A good phrase holds its view's key terms, recurs across articles and is well formed."""
    views = sentence_views[excerpt.rows]
    weights = _key_weights(excerpt, views, fits[excerpt.rows], subject) * excerpt.shares
    starts, lengths, keys = _runs(excerpt)
    weighty = np.flatnonzero(span_sums(weights, starts, lengths) >= LEAST_WEIGHT)
    # A phrase is shown as it first stands in this order, which puts its usual capitals first.
    usual = span_sums(
        np.log(excerpt.wording.uses[excerpt.forms]), starts[weighty], lengths[weighty]
    )
    weighty = weighty[np.argsort(-usual)]
    starts, lengths = starts[weighty], lengths[weighty]
    keys = keys[weighty] * _HASH_FACTOR + views[starts].astype(np.uint64)
    _, firsts, phrases, uses = np.unique(
        keys, return_index=True, return_inverse=True, return_counts=True
    )
    reports = count_articles(phrases, excerpt.witnesses[starts], len(uses))
    whole = np.bincount(phrases, excerpt.wholeness(starts, lengths)) / uses
    starts, lengths = starts[firsts], lengths[firsts]
    weight, shape = span_sums(weights, starts, lengths), excerpt.shapeliness(starts, lengths)
    # Reports word an issue in many ways, so a precise phrase may beat a common one. The name of
    # an aspect must cover all that is said of it, praise and complaint alike.
    recurrence = (
        np.log(1 - CHANCE_REPORTS + reports)
        if excerpt.wording.are_reports
        else np.sqrt(reports - CHANCE_REPORTS)
    )
    order = np.argsort(-recurrence * weight * whole * shape, kind="stable")
    starts = starts[order]
    sentences = excerpt.sentences[excerpt.rows[starts]]
    return Phrases(views[starts], sentences, excerpt.places[starts], lengths[order])


def _key_weights(
    excerpt: Excerpt, views: IntArray, fits: FloatArray, subject: BoolArray
) -> FloatArray:
    """For each token, how well its term marks its view: many articles use it, and mostly there."""
    content = excerpt.terms >= 0
    size = len(subject)
    pairs = views[content].astype(np.int64) * size + excerpt.terms[content]
    pairs, numbers, uses = np.unique(pairs, return_inverse=True, return_counts=True)
    pair_views, terms = np.divmod(pairs, size)
    reports = count_articles(numbers, excerpt.witnesses[content], len(pairs))
    marks = (reports - CHANCE_REPORTS) * np.sqrt(uses / np.bincount(terms, uses)[terms])
    # Best of all is a term that the most typical sentences use, and use again.
    marks *= np.bincount(numbers, fits[content] ** 2) / np.sqrt(uses * reports)
    wording = excerpt.wording
    marks *= (wording.vividness * np.where(subject, SUBJECT_WEIGHT, 1))[terms]
    marks[wording.asides[terms]] *= ASIDE_WEIGHT
    best = np.zeros(views.max(initial=0) + 1)
    np.maximum.at(best, pair_views, marks)
    weights = np.zeros(len(content))
    weights[content] = ((marks / best[pair_views]) ** WEIGHT_POWER - WORD_COST)[numbers]
    return weights


def _runs(excerpt: Excerpt) -> tuple[IntArray, IntArray, IntArray]:
    """Start, length and hash of each run of tokens that has a content word at either end."""
    wording = excerpt.wording
    terms = np.pad(excerpt.terms, (0, 1), constant_values=-1)
    content = terms >= 0
    joins = (wording.among(wording.grammar.links + " -") | wording.numeric)[excerpt.forms]
    continues = np.pad((content[:-1] | joins) & (excerpt.places > 0), (0, 1))
    plain = wording.plain[excerpt.forms].astype(np.uint64) + np.uint64(1)
    starts = np.flatnonzero(content)
    keys = plain[starts]
    runs = [(starts, np.ones_like(starts), keys)]
    for step in range(1, LONGEST_PHRASE):
        ends = starts + step
        # A run that says a term twice would count it twice.
        repeats = np.any([terms[ends] == terms[starts + back] for back in range(step)], axis=0)
        alive = continues[ends] & ~(repeats & content[ends])
        starts, ends = starts[alive], ends[alive]
        keys = keys[alive] * _HASH_FACTOR + plain[ends]
        closed = content[ends]
        runs.append((starts[closed], np.full(closed.sum(), step + 1), keys[closed]))
    starts, lengths, hashes = map(np.concatenate, zip(*runs, strict=True))
    return starts, lengths, hashes
