"""Furniture that gives itself away by coming back."""

import re
from collections import defaultdict
from itertools import pairwise

import numpy as np
from scipy.sparse import csr_array

from pipeline.arrays import BoolArray, IntArray, owners
from pipeline.clean.layout import Layout
from pipeline.text.corpus import Corpus
from pipeline.text.tokens import Tokens

# Twice may be a story that was updated. Three times is a habit.
HABIT = 3
# A sentence belongs to its article when more than this share of its terms recur there.
ATTACHED_SHARE = 0.5
# A formula such as "contributed to this" is nearly always in an article's last lines.
SIGN_OFF_SHARE = 0.75
# Formulas are counted in this many sentences at a time, to keep memory flat.
BLOCK_SENTENCES = 10_000

# "3 of 12" or "3/12", among a sentence's first words.
_COUNTER = re.compile(r"\D{0,20}\b(\d\d?)(?: ?/ ?| (?:of|von|sur|de) )(\d\d?)\b")
_QUOTATION_MARK = re.compile(r'["“”„«»]')


def repeated_furniture(corpus: Corpus, layout: Layout) -> BoolArray:
    return _repeats(corpus, layout) | _galleries(corpus, layout)


def sign_offs(corpus: Corpus, in_tail: BoolArray) -> BoolArray:
    """Closing lines that are beside the point, and give a handle or follow a formula."""
    tokens = corpus.sentences
    found = _formulaic(tokens, in_tail)
    at_sign = np.array([form == "@" for form in corpus.vocabulary.forms])
    found[tokens.rows[at_sign[tokens.ids]]] = True
    found &= in_tail
    found[found] = _stray(corpus, np.flatnonzero(found))
    return found


def _repeats(corpus: Corpus, layout: Layout) -> BoolArray:
    """Sentences that one page or outlet repeats, or that turn up in articles they do not fit."""
    _, texts, uses = np.unique(layout.fingerprints, return_inverse=True, return_counts=True)
    repeated = np.flatnonzero(uses[texts] > 1)
    texts = texts[repeated]
    mostly_stray = (2 * np.bincount(texts, _stray(corpus, repeated), len(uses)) > uses)[texts]
    set_apart = 2 * np.bincount(texts, layout.alone_on_line[repeated], len(uses)) > uses
    widespread = (uses >= np.where(set_apart, HABIT, 2 * HABIT))[texts]
    articles = corpus.sentence_articles[repeated]
    voices = np.unique([article.voice for article in corpus.articles], return_inverse=True)[1]
    _, firsts, by_voice, own_uses = np.unique(
        texts * len(voices) + voices[articles],
        return_index=True,
        return_inverse=True,
        return_counts=True,
    )
    _, firsts_on_page = np.unique(texts * len(voices) + articles, return_index=True)
    on_one_page = np.bincount(by_voice[firsts_on_page]) < own_uses
    habitual = (own_uses > 1) & (mostly_stray[firsts] | on_one_page | (own_uses >= HABIT))
    # Short of a habit, an outlet's first use of a sentence stands.
    kept = firsts[~habitual & ~(mostly_stray & widespread)[firsts]]
    furniture = np.zeros(len(layout.lines), np.bool_)
    furniture[np.delete(repeated, kept)] = True
    return furniture


def _galleries(corpus: Corpus, layout: Layout) -> BoolArray:
    """Lines that count up to one total, as the captions of a slide show do."""
    tokens = corpus.sentences
    small = np.array([len(form) <= 2 and form.isdigit() for form in corpus.vocabulary.forms])
    numbers = small[tokens.ids]
    slides = defaultdict[tuple[int, str], dict[str, list[int]]](dict)
    for sentence in np.unique(tokens.rows[2:][numbers[:-2] & numbers[2:]]).tolist():
        text = corpus.text(sentence)
        if counter := _COUNTER.match(text):
            series = int(corpus.sentence_articles[sentence]), text[: counter.start(1)] + counter[2]
            slides[series].setdefault(counter[1], []).append(sentence)
    shows = (show for show in slides.values() if len(show) >= HABIT)
    captions = [sentence for show in shows for slide in show.values() for sentence in slide]
    return np.isin(layout.lines, layout.lines[captions])


def _formulaic(tokens: Tokens, in_tail: BoolArray) -> BoolArray:
    """Closing lines built on a formula that several articles end with and do not otherwise use."""
    closing, rows = _trigrams(tokens, in_tail[tokens.rows])
    formulas, in_tails = np.unique(closing, return_counts=True)
    formulas, in_tails = formulas[in_tails >= HABIT], in_tails[in_tails >= HABIT]
    everywhere = np.zeros_like(in_tails)
    for start, end in pairwise([*tokens.offsets[::BLOCK_SENTENCES], None]):
        seen = np.sort(_trigrams(tokens, slice(start, end))[0])
        everywhere += seen.searchsorted(formulas, "right") - seen.searchsorted(formulas)
    found = np.zeros(len(tokens), np.bool_)
    found[rows[np.isin(closing, formulas[in_tails >= SIGN_OFF_SHARE * everywhere])]] = True
    return found


def _trigrams(tokens: Tokens, places: BoolArray | slice) -> tuple[IntArray, IntArray]:
    """A number for each three words in a row among these tokens, and the sentence they are in."""
    ids = tokens.ids[places]
    is_word, size = tokens.vocabulary.is_word[ids], len(tokens.vocabulary.forms)
    ids, rows = ids[is_word].astype(np.int64), tokens.rows[places][is_word]
    whole = rows[:-2] == rows[2:]
    return ((ids[:-2] * size + ids[1:-1]) * size + ids[2:])[whole], rows[2:][whole]


def _stray(corpus: Corpus, sentences: IntArray) -> BoolArray:
    """Whether each quotes nobody, and has few terms that the rest of its article has."""
    counts = corpus.sentences.counts
    entries = np.ones(counts.nnz, np.int32), counts.indices.copy()
    by_article = csr_array(
        (*entries, counts.indptr[corpus.article_offsets]), (len(corpus.articles), counts.shape[1])
    )
    by_article.sum_duplicates()
    own = counts[sentences]
    rows = owners(own.indptr)
    articles = corpus.sentence_articles[sentences][rows]
    # SciPy answers an empty look-up with a sparse array.
    recurs = by_article[articles, own.indices] > 1 if own.nnz else None
    detached = np.bincount(rows, recurs, len(sentences)) <= ATTACHED_SHARE * np.diff(own.indptr)
    unquoted = [not _QUOTATION_MARK.search(corpus.text(each)) for each in sentences.tolist()]
    stray: BoolArray = detached & np.array(unquoted, np.bool_)
    return stray
