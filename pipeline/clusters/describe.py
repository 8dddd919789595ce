"""Everything that a report says of one cluster."""

import numpy as np

from pipeline.arrays import BoolArray
from pipeline.clusters.background import Background, Comparison
from pipeline.clusters.candidates import CandidateFinder
from pipeline.clusters.cohesiveness import cohesiveness
from pipeline.clusters.coverage_scorer import CoverageScorer
from pipeline.clusters.excerpt import Excerpt, sentences_of
from pipeline.clusters.groups import Group
from pipeline.clusters.key_scorer import KeyScorer
from pipeline.clusters.keyphrases import find_keyphrases
from pipeline.clusters.keywords import KeywordFinder
from pipeline.clusters.labels import label_by_headline, label_by_keys
from pipeline.clusters.sampling import spread_over
from pipeline.clusters.summary import in_reading_order, pick_sentences
from pipeline.records.cluster import Cluster
from pipeline.records.method import Method
from pipeline.records.quote import Quote, cite
from pipeline.text.corpus import Corpus
from pipeline.tone import Tones, tone_name

# A larger cluster is described from this many of its articles.
MOST_READ = 1500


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
        self._collection = Comparison(collection, corpus.vocabulary)
        self._reference = Comparison(reference, corpus.vocabulary) if reference else None
        self._keywords = KeywordFinder(corpus, self._collection, self._reference)
        self._places = {article.id: place for place, article in enumerate(corpus.articles)}
        self._candidates = CandidateFinder(corpus, said, tones)

    def describe(self, group: Group) -> Cluster:
        places = (self._places.get(article.id) for article in group.originals)
        present = np.array([place for place in places if place is not None], np.int64)
        articles = spread_over(present, MOST_READ)
        cluster = Excerpt(self._corpus, sentences_of(self._corpus, self._said, articles))
        scores = self._keywords.score(cluster, len(group.originals))
        words = self._keywords.choose(cluster, scores, paper=self._paper)
        phrases = find_keyphrases(
            cluster, scores, self._collection, self._reference, paper=self._paper
        )
        headline = label_by_headline(cluster) if group.is_event else ""
        label = headline or label_by_keys(cluster, words)
        if self._paper:
            picked = pick_sentences(cluster, KeyScorer(cluster, words, phrases))
        else:
            candidates = self._candidates.find(group, cluster, scores)
            keys = KeyScorer(candidates.excerpt, words, phrases)
            picked = pick_sentences(candidates.excerpt, CoverageScorer(candidates, keys))
        summary = in_reading_order(list(map(self._quote, picked)))
        # Of the sentences nearest their article's opening, the best.
        lead = min(picked, key=self._candidates.depths.__getitem__, default=None)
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
            lead=0 if lead is None else summary.index(self._quote(lead)),
        )

    def _quote(self, sentence: int) -> Quote:
        corpus, tone = self._corpus, tone_name(self._tones.sentences[sentence])
        start, end = int(corpus.starts[sentence]), int(corpus.ends[sentence])
        return cite(corpus.article_of(sentence), start, end, tone)
