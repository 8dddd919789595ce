"""Everything that a report says of one cluster."""

import numpy as np

from pipeline.arrays import BoolArray, IntArray
from pipeline.clusters.background import Background
from pipeline.clusters.cohesiveness import cohesiveness
from pipeline.clusters.coverage_scorer import CoverageScorer
from pipeline.clusters.excerpt import Excerpt, sentences_of
from pipeline.clusters.groups import Group
from pipeline.clusters.key_scorer import KeyScorer
from pipeline.clusters.keywords import Key, KeyFinder
from pipeline.clusters.labels import label_by_headline, label_by_keys
from pipeline.clusters.sampling import spread_over
from pipeline.clusters.summary import in_reading_order, pick_sentences
from pipeline.records.cluster import Cluster
from pipeline.records.method import Method
from pipeline.records.quote import Quote, cite
from pipeline.text.corpus import Corpus
from pipeline.tone import Tones, tone_name
from pipeline.views.standalone import quotability

# The default summary chooses among about this many sentences: the openings of up to so many
# articles. The more articles there are, the less deep it reads.
_CANDIDATE_SENTENCES = 600
_CANDIDATE_ARTICLES = 200


class Describer:
    """Describes groups from those of their articles that are in one corpus."""

    def __init__(
        self,
        corpus: Corpus,
        said: BoolArray,
        tones: Tones,
        method: Method,
        collection: Background,
        reference: Background | None,
    ) -> None:
        self._corpus, self._said, self._tones = corpus, said, tones
        self._paper = method.name == "paper"
        self._keys = KeyFinder(corpus, collection, reference, paper=self._paper)
        self._places = {article.id: place for place, article in enumerate(corpus.articles)}
        self._quotable = quotability(corpus)
        # How many said sentences come before each one in its article.
        before: IntArray = np.cumsum(said) - said
        self._depths: IntArray = before - before[corpus.article_offsets[corpus.sentence_articles]]

    def describe(self, group: Group) -> Cluster:
        places = (self._places.get(article.id) for article in group.originals)
        articles = np.array([place for place in places if place is not None], np.int64)
        cluster = Excerpt(self._corpus, sentences_of(self._corpus, self._said, articles))
        words, phrases = self._keys.find(cluster, len(group.originals))
        headline = label_by_headline(cluster, articles.tolist()) if group.is_event else ""
        label = headline or label_by_keys(cluster, words)
        quotes = list(map(self._quote, self._summarise(cluster, articles, words, phrases)))
        summary = in_reading_order(quotes)
        return Cluster(
            id=group.id,
            name=group.name,
            label=": ".join(filter(None, (group.name, label))) or "Untitled",
            articles=group.articles,
            size=len(group.articles),
            cohesiveness=cohesiveness(cluster),
            keywords=[word.text for word in words],
            keyphrases=[phrase.text for phrase in phrases],
            summary=summary,
            lead=summary.index(quotes[0]) if quotes else 0,
        )

    def _summarise(
        self, cluster: Excerpt, articles: IntArray, words: list[Key], phrases: list[Key]
    ) -> list[int]:
        if self._paper:
            return pick_sentences(cluster, KeyScorer(cluster, words, phrases))
        read = spread_over(articles, _CANDIDATE_ARTICLES)
        sentences = sentences_of(self._corpus, self._said, read)
        sentences = sentences[self._depths[sentences] * len(read) < _CANDIDATE_SENTENCES]
        is_whole = len(sentences) == len(cluster.sentences)
        candidates = cluster if is_whole else Excerpt(self._corpus, sentences)
        keys = KeyScorer(candidates, words, phrases)
        scorer = CoverageScorer(
            candidates, keys, self._depths[sentences], self._quotable[sentences]
        )
        return pick_sentences(candidates, scorer)

    def _quote(self, sentence: int) -> Quote:
        corpus, tone = self._corpus, tone_name(self._tones.sentences[sentence])
        start, end = int(corpus.starts[sentence]), int(corpus.ends[sentence])
        return cite(corpus.article_of(sentence), start, end, tone)
