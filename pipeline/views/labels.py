"""A short phrase from the text that names each view, and no other."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice

import numpy as np

from pipeline.arrays import BoolArray, FloatArray, IntArray, offsets_of
from pipeline.text.corpus import Corpus
from pipeline.text.words import TOKEN, terms_of
from pipeline.views.excerpt import Excerpt
from pipeline.views.phrases import Phrases, find_phrases
from pipeline.views.vectors import group_sums
from pipeline.views.wording import Wording

# A view is named from up to this many of its sentences, evenly spread.
NAMING_SENTENCES = 200
# The least typical sentence still has a say.
LEAST_FIT = 0.05
# A view owns a term when it has this share of its uses.
OWNED_SHARE = 0.7
# A view with no phrase of its own is known by the start of its most typical sentence.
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
    """One label for each view, numbered from 0. Larger views choose first."""
    if not len(sentences):
        return []
    corpus = wording.corpus
    order = np.lexsort((-fits, views))
    offsets = offsets_of(np.bincount(views))
    strides = np.diff(offsets)[views[order]] // NAMING_SENTENCES + 1
    sample = order[(np.arange(len(order)) - offsets[views[order]]) % strides == 0]
    everywhere = _everywhere(wording, sentences, views)
    phrases = find_phrases(
        Excerpt(wording, sentences[sample]),
        views[sample],
        fits[sample].clip(LEAST_FIT),
        everywhere,
    )
    subject = {corpus.vocabulary.terms[term] for term in np.flatnonzero(everywhere)}
    subject |= _terms(" ".join(query_words), corpus.language)
    labels = [""] * (len(offsets) - 1)
    said = [_terms(label, corpus.language) for label in taken]
    for view in np.argsort(-np.diff(offsets), kind="stable"):
        for label in _candidates(corpus, phrases, view):
            terms = _terms(label, corpus.language)
            own = terms - subject
            if own and not any(own <= earlier for earlier in said):
                said.append(terms)
                break
        else:
            words = corpus.text(sentences[order[offsets[view]]]).split()
            label = " ".join(words[:OPENING_WORDS]).rstrip(".,;:") or words[0]
        label = _sentence_case(label)
        is_taken = label in labels or label in taken
        labels[view] = f"{label} ({len(taken) + view + 1})" if is_taken else label
    return labels


def _everywhere(wording: Wording, sentences: IntArray, views: IntArray) -> BoolArray:
    """The topic's own terms, except those that belong to one view, as "battery" may."""
    everywhere = wording.subject.copy()
    uses = wording.corpus.sentences.counts[:, everywhere][sentences].toarray()
    by_view = group_sums(uses, views, views.max() + 1)
    everywhere[wording.subject] = by_view.max(axis=0) < OWNED_SHARE * by_view.sum(axis=0)
    return everywhere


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
