"""Tells what articles say from the furniture around it: captions, adverts, bylines, sign-up lines.

Furniture is known by how it behaves, in any language, and never by its words.
"""

import numpy as np

from pipeline.arrays import BoolArray
from pipeline.clean.layout import find_layout, find_tails, out_of_prose
from pipeline.clean.repeats import repeated_furniture, sign_offs
from pipeline.records.article import Article
from pipeline.text.corpus import Corpus

# Reviews, comments and survey answers are typed whole by one person and are mostly shorter.
PAGE_WORDS = 120
# A shorter text is from a page only if it names its origin, and has this many lines or else a
# headline and this many words.
BRIEF_LINES = 3
BRIEF_WORDS = 50


def usable_sentences(corpus: Corpus) -> BoolArray:
    """For each sentence, whether it is part of what its article says."""
    has_words = corpus.sentences.word_counts > 0
    on_page = _pages(corpus)[corpus.sentence_articles]
    if not on_page.any():
        return has_words
    layout = find_layout(corpus)
    furniture = out_of_prose(corpus, layout) | repeated_furniture(corpus, layout)
    furniture |= sign_offs(corpus, find_tails(corpus, furniture))
    return has_words & ~(on_page & furniture)


def _pages(corpus: Corpus) -> BoolArray:
    """The articles that may have come off a laid-out page. Nothing is removed from the rest."""
    words = np.bincount(
        corpus.sentence_articles, corpus.sentences.word_counts, len(corpus.articles)
    )
    mostly_long = 2 * (words >= PAGE_WORDS).sum() > len(words)
    return np.array(
        [
            article.kind != "review"
            and article.rating is None
            and (mostly_long or _is_brief(article, length))
            for article, length in zip(corpus.articles, words, strict=True)
        ],
        dtype=np.bool_,
    )


def _is_brief(article: Article, words: float) -> bool:
    lines = sum(bool(line.strip()) for line in article.text.splitlines())
    laid_out = lines >= BRIEF_LINES or (bool(article.title) and words >= BRIEF_WORDS)
    return bool(article.url or article.source) and laid_out
