"""A short phrase from the text that names each view, and no other."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice

import numpy as np

from pipeline.arrays import FloatArray, IntArray, offsets_of
from pipeline.text.corpus import Corpus
from pipeline.text.words import TOKEN, terms_of
from pipeline.views.phrases import Phrases, find_phrases
from pipeline.views.wording import Wording

# A view is named from this many of its most typical sentences.
TYPICAL_SENTENCES = 120
OPENING_WORDS = 6
LONGEST_ACRONYM = 6

# A French article at the start, or an English possessive at the end.
_CLITIC = re.compile(r"^[dlDL]['’](?=[a-zà-ÿ])|['’]s$")


def label_views(
    wording: Wording,
    sentences: IntArray,
    views: IntArray,
    fits: FloatArray,
    query_words: Sequence[str],
    taken: Sequence[str] = (),
) -> list[str]:
    """One label for each view, numbered from 0. Earlier views choose first."""
    if not len(sentences):
        return []
    corpus = wording.corpus
    order = np.lexsort((-fits, views))
    offsets = offsets_of(np.bincount(views))
    typical = order[np.arange(len(order)) - offsets[views[order]] < TYPICAL_SENTENCES]
    phrases = find_phrases(wording, sentences[typical], views[typical])
    subject = {corpus.vocabulary.terms[term] for term in np.flatnonzero(wording.subject)}
    subject |= _terms(" ".join(query_words), corpus.language)
    labels = list(taken)
    said = {_terms(label, corpus.language) - subject for label in taken} | {frozenset()}
    for view, first in enumerate(sentences[order[offsets[:-1]]]):
        for label in _candidates(corpus, phrases, view):
            if (terms := _terms(label, corpus.language) - subject) not in said:
                said.add(terms)
                break
        else:
            label = " ".join(corpus.text(first).split()[:OPENING_WORDS]).rstrip(".,;:")
        label = _sentence_case(label)
        labels.append(f"{label} ({len(labels) + 1})" if label in labels else label)
    return labels[len(taken) :]


def _candidates(corpus: Corpus, phrases: Phrases, view: int) -> Iterator[str]:
    for phrase in np.flatnonzero(phrases.views == view):
        text, start = corpus.text(phrases.sentences[phrase]), phrases.starts[phrase]
        found = list(islice(TOKEN.finditer(text), start, start + phrases.lengths[phrase]))
        yield " ".join(_CLITIC.sub("", text[found[0].start() : found[-1].end()]).split())


def _sentence_case(label: str) -> str:
    """Leaves "iPhone" and "NATO" as they are, but calms a shouted heading."""
    if label.isupper() and max(map(len, label.split())) > LONGEST_ACRONYM:
        return label.capitalize()
    return label[0].upper() + label[1:] if label.split()[0].partition("-")[0].islower() else label


def _terms(text: str, language: str) -> frozenset[str]:
    return frozenset(filter(None, terms_of(TOKEN.findall(text), language)))
