"""Sentences as points: an embedding for their meaning, joined with TF-IDF for their wording."""

from dataclasses import dataclass
from functools import cached_property
from hashlib import blake2b

import numpy as np
from msgspec import Struct, structs
from scipy.sparse import csr_array, diags_array

from pipeline.arrays import FloatArray, IntArray
from pipeline.models.transformer import embed_sentences
from pipeline.views.vectors import group_sums, normalise, renumber
from pipeline.views.weights import weigh_terms
from pipeline.views.wording import Wording

# Wording against meaning. The static embeddings know English best.
WORDING_WEIGHT = 0.55
FOREIGN_WORDING_WEIGHT = 0.9
# Terms are hashed into this many random signs, which keeps cosines to within about 0.06.
WORDING_DIMENSIONS = 256
# How much of the sentences before and after it a sentence takes on.
CONTEXT_WEIGHT = 0.13
# Where articles share no subject, a sentence's issue is mostly that of its article, so it takes
# on this much of the article's mean. It takes many long articles to be sure of that.
GIST_WEIGHT = 1.5
MISCELLANY_ARTICLES = 50
# Rarer terms all weigh about the same, so the model need not list them.
LISTED_TERMS = 8000


class Space(Struct, frozen=True):
    """What a build learns about a topic's words, so that later sentences land beside its own."""

    terms: list[str]
    # For each term, and last for any other: its weight, and its inverse sentence frequency.
    weights: np.ndarray
    rarities: np.ndarray
    # The topic's mean vector. What all sentences share says nothing about their issue.
    mean: np.ndarray
    gist_weight: float
    sentence_model: str | None


@dataclass(frozen=True)
class Embedder:
    """Places one corpus's sentences in a space."""

    wording: Wording
    space: Space

    def vectors(self, sentences: IntArray) -> FloatArray:
        """Unit rows for sentences given in corpus order, whole articles at a time."""
        return self.centred(self.uncentred(sentences), sentences)

    def uncentred(self, sentences: IntArray) -> FloatArray:
        corpus = self.wording.corpus
        terms = self.weighted_terms(sentences)
        if self.space.sentence_model:
            texts = [corpus.text(sentence) for sentence in sentences]
            meaning = normalise(embed_sentences(texts, self.space.sentence_model))
        else:
            meaning = self.static_meaning(terms)
        terms.data *= self._term_weights[1][terms.indices]
        terms.eliminate_zeros()
        return np.hstack([meaning, normalise(terms @ self._term_signs)])

    def weighted_terms(self, sentences: IntArray) -> csr_array:
        terms = self.wording.mentions[sentences]
        terms.data *= self._term_weights[0][terms.indices]
        return terms

    def static_meaning(self, terms: csr_array) -> FloatArray:
        vectors, forms = self.wording.corpus.form_vectors, self.wording.term_forms[terms.indices]
        shape = terms.shape[0], len(vectors)
        return normalise(csr_array((terms.data, forms, terms.indptr), shape) @ vectors)

    def centred(self, vectors: FloatArray, sentences: IntArray) -> FloatArray:
        """Overwrites `vectors`."""
        corpus = self.wording.corpus
        knows_language = corpus.language == "en" or self.space.sentence_model
        vectors -= self.space.mean
        normalise(vectors[:, :-WORDING_DIMENSIONS])
        vectors[:, -WORDING_DIMENSIONS:] *= (
            WORDING_WEIGHT if knows_language else FOREIGN_WORDING_WEIGHT
        )
        pull = np.float32(CONTEXT_WEIGHT) * (np.diff(corpus.sentence_articles[sentences]) == 0)
        own = np.ones(len(sentences), np.float32)
        context = diags_array([pull, own, pull], offsets=(-1, 0, 1), format="csr")
        blended = context @ vectors
        if self.space.gist_weight:
            articles = renumber(corpus.sentence_articles[sentences])
            sizes = np.bincount(articles)
            gists = group_sums(vectors, articles, len(sizes))
            gists *= (self.space.gist_weight / sizes)[:, None]
            blended += gists[articles]
        return normalise(blended)

    @cached_property
    def _term_weights(self) -> tuple[FloatArray, FloatArray]:
        counts = self.wording.mentions
        listed = {term: place for place, term in enumerate(self.space.terms)}
        places = np.array([listed.get(term, -1) for term in self.wording.corpus.vocabulary.terms])
        # A word used once is shared with no other sentence, and would only dilute those that are.
        shared = (places >= 0) | (np.bincount(counts.indices, minlength=len(places)) > 1)
        weights, rarities = self.space.weights[places], self.space.rarities[places] * shared
        return weights.astype(np.float32), rarities.astype(np.float32)

    @cached_property
    def _term_signs(self) -> FloatArray:
        terms, size = self.wording.corpus.vocabulary.terms, WORDING_DIMENSIONS // 8
        digests = b"".join(blake2b(term.encode(), digest_size=size).digest() for term in terms)
        bits = np.unpackbits(np.frombuffer(digests, np.uint8)).reshape(-1, WORDING_DIMENSIONS)
        return bits - np.float32(0.5)


def fit_space(
    wording: Wording, sentences: IntArray, sentence_model: str | None
) -> tuple[Space, FloatArray]:
    """A space for these sentences, and their vectors in it."""
    corpus = wording.corpus
    counts = corpus.sentences.counts[sentences]
    frequencies = np.bincount(counts.indices, minlength=counts.shape[1])
    weights = weigh_terms(wording, sentences, frequencies)
    listed = np.argsort(-frequencies, kind="stable")[: min(LISTED_TERMS, (frequencies > 1).sum())]
    rarities = 1 + np.log(
        (1 + len(sentences)) / (1 + np.pad(frequencies[listed], (0, 1), constant_values=1))
    )
    space = Space(
        terms=[corpus.vocabulary.terms[term] for term in listed.tolist()],
        weights=np.pad(weights[listed], (0, 1), constant_values=1).astype(np.float16),
        rarities=rarities.astype(np.float16),
        mean=np.zeros(0),
        gist_weight=GIST_WEIGHT if _is_miscellany(wording) else 0,
        sentence_model=sentence_model,
    )
    vectors = Embedder(wording, space).uncentred(sentences)
    # Shrunk a little, so that a few sentences are not pushed to opposite poles.
    space = structs.replace(space, mean=vectors.sum(axis=0) / (len(vectors) + 1))
    return space, Embedder(wording, space).centred(vectors, sentences)


def _is_miscellany(wording: Wording) -> bool:
    many = len(wording.corpus.articles) >= MISCELLANY_ARTICLES
    return many and wording.are_reports and not wording.subject.any()
