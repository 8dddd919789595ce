"""Other ways to group and summarise articles. Each imports its library only when it is used."""

import re
from collections.abc import Hashable
from functools import cache
from typing import Any

from scipy.cluster.hierarchy import fcluster, linkage

from benchmarks.measure import PEER_MODEL
from pipeline.records.article import Article
from pipeline.text.language import stop_words
from pipeline.text.sentences import sentence_spans

# More than the hundred words that are scored.
_SUMMARY_SENTENCES = 6


def tfidf_link(articles: list[Article], cut: float) -> list[int]:
    from sklearn.feature_extraction.text import TfidfVectorizer

    vectors = TfidfVectorizer(stop_words="english", sublinear_tf=True).fit_transform(
        _texts(articles)
    )
    return list(fcluster(linkage(vectors.toarray(), "average", "cosine"), cut, "distance"))


def bertopic(articles: list[Article], size: int) -> list[Hashable]:
    from bertopic import BERTopic

    texts = _texts(articles)
    topics, _ = BERTopic(min_topic_size=size).fit_transform(texts, _embed(tuple(texts)))
    return [a.id if topic < 0 else topic for a, topic in zip(articles, topics, strict=True)]


def openings(articles: list[Article]) -> str:
    return " ".join(sentence for article in articles for sentence in _sentences(article.text)[:2])


def lexrank(articles: list[Article]) -> str:
    from sumy.summarizers.lex_rank import LexRankSummarizer

    return _sumy(LexRankSummarizer, articles)


def sumbasic(articles: list[Article]) -> str:
    from sumy.summarizers.sum_basic import SumBasicSummarizer

    return _sumy(SumBasicSummarizer, articles)


class _Words:
    """In place of sumy's own tokenizer, which needs a download."""

    def to_words(self, sentence: str) -> list[str]:
        return re.findall(r"\w+", sentence)


def _sumy(kind: Any, articles: list[Article]) -> str:
    from sumy.models.dom import ObjectDocumentModel, Paragraph, Sentence
    from sumy.nlp.stemmers import Stemmer

    document = ObjectDocumentModel(
        [Paragraph([Sentence(text, _Words()) for text in _sentences(a.text)]) for a in articles]
    )
    summariser = kind(Stemmer("english"))
    summariser.stop_words = stop_words("en")
    return " ".join(map(str, summariser(document, _SUMMARY_SENTENCES)))


@cache
def _embed(texts: tuple[str, ...]) -> Any:
    return _encoder().encode(list(texts))


@cache
def _encoder() -> Any:
    from sentence_transformers import SentenceTransformer

    return SentenceTransformer(PEER_MODEL)


def _texts(articles: list[Article]) -> list[str]:
    return [f"{article.title}\n{article.text}" for article in articles]


def _sentences(text: str) -> list[str]:
    return [text[start:end] for start, end in sentence_spans(text, "en")]
