"""Furniture that gives itself away by coming back."""

import re
from collections import defaultdict

import numpy as np

from pipeline.arrays import BoolArray, FloatArray, IntArray
from pipeline.clean.layout import Layout
from pipeline.text.corpus import Corpus

# Twice may be a story that was updated. Three times is a habit.
HABIT = 3
# A sentence belongs to its article when more than this share of its terms recur there.
ATTACHED_SHARE = 0.5
# A formula such as "contributed to this" is nearly always in an article's last lines.
SIGN_OFF_SHARE = 0.75

# "3 of 12" or "3/12", among a sentence's first words.
_COUNTER = re.compile(r"\D{0,20}\b(\d\d?)(?: ?/ ?| (?:of|von|sur|de) )(\d\d?)\b")


def repeated_furniture(corpus: Corpus, layout: Layout) -> BoolArray:
    detached = _recurring_share(corpus) <= ATTACHED_SHARE
    return (
        _repeats(corpus, layout, detached)
        | _galleries(corpus, layout)
        | (_sign_offs(corpus, layout) & detached)
    )


def _repeats(corpus: Corpus, layout: Layout, detached: BoolArray) -> BoolArray:
    """Sentences that one page or outlet repeats, or that turn up in articles they do not fit."""
    places = defaultdict(list)
    for sentence, text in enumerate(layout.texts):
        places[text].append(sentence)
    furniture = np.zeros(len(layout.texts), np.bool_)
    for repeats in (repeats for repeats in places.values() if len(repeats) > 1):
        by_voice = defaultdict(list)
        for sentence in repeats:
            by_voice[corpus.article_of(sentence).voice].append(sentence)
        stray = not layout.reports_speech(repeats[0]) and detached[repeats].mean() > 0.5
        set_apart = layout.alone_on_line[repeats].mean() > 0.5
        if stray and len(repeats) >= (HABIT if set_apart else 2 * HABIT):
            furniture[repeats] = True
            continue
        for own in (own for own in by_voice.values() if len(own) > 1):
            on_one_page = len(set(corpus.sentence_articles[own].tolist())) < len(own)
            habitual = stray or on_one_page or len(own) >= HABIT
            furniture[own if habitual else own[1:]] = True
    return furniture


def _galleries(corpus: Corpus, layout: Layout) -> BoolArray:
    """Lines that count up to one total, as the captions of a slide show do."""
    slides = defaultdict[tuple[int, str], dict[str, list[int]]](dict)
    for sentence, text in enumerate(layout.texts):
        if counter := _COUNTER.match(text):
            series = int(corpus.sentence_articles[sentence]), text[: counter.start(1)] + counter[2]
            slides[series].setdefault(counter[1], []).append(sentence)
    shows = (show for show in slides.values() if len(show) >= HABIT)
    captions = [sentence for show in shows for slide in show.values() for sentence in slide]
    return np.isin(layout.lines, layout.lines[captions])


def _sign_offs(corpus: Corpus, layout: Layout) -> BoolArray:
    """Closing lines built on a formula that several articles end with and do not otherwise use."""
    tokens = corpus.sentences
    is_word = corpus.vocabulary.is_word[tokens.ids]
    ids, rows = tokens.ids[is_word].astype(np.int64), tokens.rows[is_word]
    size = len(corpus.vocabulary.forms)
    whole = rows[:-2] == rows[2:]
    trigrams, rows = ((ids[:-2] * size + ids[1:-1]) * size + ids[2:])[whole], rows[2:][whole]
    closing = layout.in_tail[rows]
    formulas, in_tails = np.unique(trigrams[closing], return_counts=True)
    formulas, in_tails = formulas[in_tails >= HABIT], in_tails[in_tails >= HABIT]
    _, everywhere = np.unique(trigrams[np.isin(trigrams, formulas)], return_counts=True)
    formulas = formulas[in_tails >= SIGN_OFF_SHARE * everywhere]
    found = np.zeros(len(tokens), np.bool_)
    suspects: IntArray = np.unique(rows[closing][np.isin(trigrams[closing], formulas)])
    found[[row for row in suspects.tolist() if not layout.reports_speech(row)]] = True
    return found


def _recurring_share(corpus: Corpus) -> FloatArray:
    """The share of each sentence's terms that another sentence of its article also has."""
    counts = corpus.sentences.counts
    rows = np.repeat(np.arange(counts.shape[0]), np.diff(counts.indptr))
    pairs = corpus.sentence_articles[rows].astype(np.int64) * counts.shape[1] + counts.indices
    _, pair_numbers, uses = np.unique(pairs, return_inverse=True, return_counts=True)
    recurring = np.bincount(rows, uses[pair_numbers] > 1, counts.shape[0])
    shares: FloatArray = recurring / np.maximum(np.diff(counts.indptr), 1)
    return shares
