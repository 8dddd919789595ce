"""Articles split and tokenised once, for views, clusters and tone alike."""

from array import array
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import chain
from typing import NamedTuple

import numpy as np

from pipeline.arrays import FloatArray, IntArray, offsets_of, owners
from pipeline.models.embeddings import embed_words
from pipeline.parallel import map_shares
from pipeline.records.article import Article
from pipeline.records.quote import Span
from pipeline.text.sentences import sentence_spans
from pipeline.text.tokens import Numbered, Tokens, Vocabulary, cut_into_chunks, tokenize


@dataclass(frozen=True)
class Corpus:
    """Articles and sentences are known by their place, from 0."""

    articles: Sequence[Article]
    language: str
    # Article a owns the sentences from article_offsets[a] up to article_offsets[a + 1].
    article_offsets: IntArray
    starts: IntArray
    ends: IntArray
    sentences: Tokens
    # One row an article.
    titles: Tokens

    @property
    def vocabulary(self) -> Vocabulary:
        return self.sentences.vocabulary

    @cached_property
    def sentence_articles(self) -> IntArray:
        return owners(self.article_offsets)

    @cached_property
    def positions(self) -> IntArray:
        """Each sentence's place within its article."""
        return np.arange(len(self.sentences)) - self.article_offsets[self.sentence_articles]

    @cached_property
    def form_vectors(self) -> FloatArray:
        """A static embedding of each form in the vocabulary."""
        return embed_words(self.vocabulary.forms)

    def article_of(self, sentence: int) -> Article:
        return self.articles[int(self.sentence_articles[sentence])]

    def text(self, sentence: int) -> str:
        return self.article_of(sentence).text[self.starts[sentence] : self.ends[sentence]]

    def spans(self, sentences: IntArray) -> list[Span]:
        ids = [self.articles[place].id for place in self.sentence_articles[sentences].tolist()]
        return list(map(Span, ids, self.starts[sentences].tolist(), self.ends[sentences].tolist()))


class _Split(NamedTuple):
    # Each sentence's start and end.
    bounds: IntArray
    sentence_counts: list[int]
    chunks: Numbered


def build_corpus(articles: Sequence[Article], language: str, processes: int = 1) -> Corpus:
    shares = map_shares(partial(_split, language=language), articles, processes)
    sentences, titles = tokenize(
        language,
        [share.chunks for share in shares],
        [cut_into_chunks(article.title for article in articles)],
    )
    starts, ends = np.concatenate([share.bounds for share in shares]).T
    offsets = offsets_of([count for share in shares for count in share.sentence_counts])
    return Corpus(articles, language, offsets, starts, ends, sentences, titles)


def _split(articles: Sequence[Article], language: str) -> _Split:
    bounds, sentence_counts = array("i"), []

    def sentences_of(article: Article) -> list[str]:
        spans = list(sentence_spans(article.text, language))
        bounds.extend(chain.from_iterable(spans))
        sentence_counts.append(len(spans))
        return [article.text[start:end] for start, end in spans]

    chunks = cut_into_chunks(chain.from_iterable(map(sentences_of, articles)))
    return _Split(np.frombuffer(bounds, np.int32).reshape(-1, 2), sentence_counts, chunks)
