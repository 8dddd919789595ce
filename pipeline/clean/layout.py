"""Furniture that gives itself away by its shape and its place on the page."""

import re
from array import array
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from pipeline.arrays import BoolArray, IntArray
from pipeline.text.corpus import Corpus

# Bylines and sign-offs sit within this many sentences of the end.
TAIL_SENTENCES = 3
# In a shorter article the end is too large a part to be suspect.
LONG_ARTICLE_SENTENCES = 10
# A line of credits is mostly names. Prose seldom is, except in German, which capitalises nouns.
CREDIT_NAME_SHARE = 0.65
CREDIT_WORDS = 10

_FINISHED = re.compile(r"""(?<!\.\.)[.!?。！？؟।][\s"'”’“»«)\]]*$""")
_ADDRESS = re.compile(r"://|www\.|\w@\w|\(@\w|©|\.com/| \| ")
_CREDIT = re.compile(r"\([^()]*[/:][^()]*\)\.?$|^[^.]*\w/\w[^.]*$")


@dataclass(frozen=True)
class Layout:
    """One entry a sentence."""

    # Equal for equal texts, and of no use beyond that: they differ from run to run.
    fingerprints: IntArray
    # Lines are numbered through the whole corpus.
    lines: IntArray
    alone_on_line: BoolArray


def find_layout(corpus: Corpus) -> Layout:
    fingerprints, opens_line = array("q"), []
    for article, (first, last) in zip(
        corpus.articles, pairwise(corpus.article_offsets.tolist()), strict=True
    ):
        text, previous_end = article.text, 0
        starts, ends = corpus.starts[first:last].tolist(), corpus.ends[first:last].tolist()
        for start, end in zip(starts, ends, strict=True):
            fingerprints.append(hash(text[start:end]))
            opens_line.append(not previous_end or "\n" in text[previous_end:start])
            previous_end = end
    lines = np.cumsum(opens_line) - 1
    return Layout(np.array(fingerprints), lines, np.bincount(lines)[lines] == 1)


def find_tails(corpus: Corpus, furniture: BoolArray) -> BoolArray:
    """The sentences that close an article, whatever known furniture comes after them."""
    articles = corpus.sentence_articles
    prose: IntArray = np.cumsum(~furniture)
    following: IntArray = prose[corpus.article_offsets[articles + 1] - 1] - prose
    long = np.diff(corpus.article_offsets) >= LONG_ARTICLE_SENTENCES
    tails: BoolArray = (following < TAIL_SENTENCES) & long[articles]
    return tails


def out_of_prose(corpus: Corpus, layout: Layout) -> BoolArray:
    """Headings, links, credits and the captions that credits follow."""
    finished = _finished(corpus)
    articles = corpus.sentence_articles
    # Where the writer uses no full stops, a missing one means nothing.
    words = corpus.sentences.word_counts
    punctuated = 2 * np.bincount(articles, finished * words) > np.bincount(articles, words)
    named = _mostly_names(corpus)
    in_tail = find_tails(corpus, np.zeros_like(named))
    byline = named & (in_tail | (corpus.positions == 0)) & layout.alone_on_line
    if corpus.language == "de":
        byline[:] = False
    unfinished = ~finished & punctuated[articles]
    furniture: BoolArray = (
        unfinished | byline | _has_address(corpus) | _captions(corpus, layout, named)
    )
    return furniture


def _finished(corpus: Corpus) -> BoolArray:
    """Most sentences end in a word and a full stop. Only the others are read."""
    tokens, vocabulary = corpus.sentences, corpus.vocabulary
    stop = np.array([form == "." for form in vocabulary.forms])
    last = tokens.offsets[1:] - 1
    finished: BoolArray = stop[tokens.ids[last]] & vocabulary.is_word[tokens.ids[last - 1]]
    others = np.flatnonzero(~finished).tolist()
    finished[others] = [bool(_FINISHED.search(corpus.text(other)[-8:])) for other in others]
    return finished


def _mostly_names(corpus: Corpus) -> BoolArray:
    tokens, vocabulary = corpus.sentences, corpus.vocabulary
    content = vocabulary.form_terms >= 0
    capital = np.array([form[0].isupper() for form in vocabulary.forms]) & content
    names = np.bincount(tokens.rows[capital[tokens.ids]], minlength=len(tokens))
    named: BoolArray = names > CREDIT_NAME_SHARE * tokens.counts.sum(axis=1)
    return named


def _has_address(corpus: Corpus) -> BoolArray:
    tokens = corpus.sentences
    signs = np.array([form in ("/", "@", "©", "|", "www") for form in corpus.vocabulary.forms])
    found = np.zeros(len(tokens), np.bool_)
    for sentence in np.unique(tokens.rows[signs[tokens.ids]]).tolist():
        found[sentence] = bool(_ADDRESS.search(corpus.text(sentence)))
    return found


def _captions(corpus: Corpus, layout: Layout, named: BoolArray) -> BoolArray:
    """Lines that end in a picture credit, such as "(Photo: Ana Ruiz)" or "Ana Ruiz/Agency"."""
    closes_line = np.diff(layout.lines, append=-1) != 0
    short = corpus.sentences.word_counts <= CREDIT_WORDS
    suspects = np.flatnonzero(closes_line & named & short).tolist()
    credits = [sentence for sentence in suspects if _CREDIT.search(corpus.text(sentence))]
    return np.isin(layout.lines, layout.lines[credits])
