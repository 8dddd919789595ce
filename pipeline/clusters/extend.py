"""Brings stories and themes up to date without reading the whole collection again."""

from collections.abc import Iterable, Sequence
from itertools import compress

import numpy as np
from msgspec.structs import replace
from scipy.sparse import csr_array, vstack

from pipeline.arrays import BoolArray, IntArray
from pipeline.clusters.background import count_background
from pipeline.clusters.describe import Describer
from pipeline.clusters.excerpt import said_sentences
from pipeline.clusters.find import ClusterModel, FoundClusters, unit_centres, unit_sizes
from pipeline.clusters.groups import (
    Group,
    by_size,
    event_groups,
    supplied_groups,
    theme_groups,
    whole_topic,
    with_themes,
)
from pipeline.clusters.linkage import group_places
from pipeline.clusters.overview import summarise_topic
from pipeline.clusters.reread import read_in_slices
from pipeline.clusters.stories import StoryFinder
from pipeline.clusters.themes import NO_THEME, Themes
from pipeline.clusters.vectors import article_vectors
from pipeline.copies import Folding
from pipeline.records.cluster import Cluster
from pipeline.records.method import Method
from pipeline.records.quote import Quote
from pipeline.text.corpus import Corpus
from pipeline.tone import score_tones

# A cluster up to this size is described afresh whenever it changes. A larger one keeps its
# description until the next build, and this many articles give it a new summary if it needs one.
_MOST_REREAD = 40
# A large cluster's description no longer holds once this share of its articles are new to it.
_STALE_SHARE = 0.2


def extend_clusters(
    previous: FoundClusters, corpus: Corpus, usable: BoolArray, folding: Folding, method: Method
) -> FoundClusters:
    """`folding` is the whole current set, and `corpus` holds its originals that are new."""
    model = _extend_model(previous.model, corpus, said_sentences(corpus, usable), folding)
    if method.clusters_from:
        units = supplied_groups(method.clusters_from, folding)
    else:
        units = event_groups(_relink(previous.stories, model, corpus, folding), folding)
    grouped = theme_groups(units, _assign_themes(units, previous, model, folding), folding)

    redescriber = _Redescriber(model, folding, method, corpus.language)
    stories = redescriber.update([u for u in by_size(units) if u.is_story], previous.stories)
    themes = redescriber.update(by_size(grouped), previous.themes)
    stories = with_themes(stories, themes)
    summary = summarise_topic(stories, themes, folding, method, corpus.language)
    if not summary and len(model.ids) > _MOST_REREAD and redescriber.stands(previous.summary):
        summary = previous.summary
    summary = summary or redescriber.describe([whole_topic(folding)])[0].summary
    return FoundClusters(stories, themes, summary, model)


def _extend_model(
    model: ClusterModel, corpus: Corpus, said: BoolArray, folding: Folding
) -> ClusterModel:
    """Departed articles lose their vectors. Their words stay counted until the next build."""
    collection = count_background(corpus, said, model.collection)
    old, new = model.vectors, article_vectors(corpus, said, collection)
    widened = csr_array((old.data, old.indices, old.indptr), (old.shape[0], new.shape[1]))
    rows = {id_: row for row, id_ in enumerate([*model.ids, *(a.id for a in corpus.articles)])}
    ids = [article.id for article in folding.originals]
    vectors = vstack([widened, new], "csr")[np.array([rows[id_] for id_ in ids], np.int64)]
    return ClusterModel(collection, model.reference, ids, vectors)


def _relink(
    stories: Sequence[Cluster], model: ClusterModel, corpus: Corpus, folding: Folding
) -> list[IntArray]:
    """Groups the new articles afresh with every story and lone article that they come near."""
    places = {id_: place for place, id_ in enumerate(model.ids)}
    new = np.array([places[article.id] for article in corpus.articles], np.int64)
    events = np.arange(len(places))
    for number, story in enumerate(stories, len(places)):
        events[[places[id_] for id_ in story.articles if id_ in places]] = number
    finder = StoryFinder(folding.originals, model.vectors)
    _, near = finder.neighbours(new, np.arange(len(places)))
    touched = np.isin(events, events[np.concatenate([new, near])])
    settled = np.flatnonzero(~touched)
    kept = [settled[group] for group in group_places(events[settled])]
    return [*kept, *finder.group(np.flatnonzero(touched))]


def _assign_themes(
    units: Sequence[Group], previous: FoundClusters, model: ClusterModel, folding: Folding
) -> IntArray:
    """A unit stays in the theme of its earliest article that had one. New ones join the nearest."""
    number_of = {
        id_: number for number, theme in enumerate(previous.themes) for id_ in theme.articles
    }
    numbers = np.array(
        [next((number_of[a] for a in unit.articles if a in number_of), NO_THEME) for unit in units],
        np.int64,
    )
    lasting = np.unique(numbers[numbers != NO_THEME])
    centres = unit_centres(units, folding.originals, model.vectors)
    found = Themes(centres, [np.flatnonzero(numbers == number) for number in lasting])
    known = set(previous.model.ids)
    unsettled = np.array([u.is_story or u.articles[0] not in known for u in units], np.bool_)
    loose = np.flatnonzero(unsettled & (numbers == NO_THEME))
    nearest = found.assign(centres[loose], unit_sizes(units)[loose])
    # NO_THEME is -1, so it finds itself at the end.
    numbers[loose] = np.append(lasting, NO_THEME)[nearest]
    return numbers


class _Redescriber:
    def __init__(self, model: ClusterModel, folding: Folding, method: Method, language: str):
        self._model, self._folding, self._method, self._language = model, folding, method, language

    def update(self, groups: Sequence[Group], previous: Iterable[Cluster]) -> list[Cluster]:
        """Descriptions of the groups, carried over from earlier clusters wherever they hold."""
        holder = {id_: cluster for cluster in previous for id_ in cluster.articles}
        carried = [_carry_over(group, holder) for group in groups]
        outdated = [not (cluster and self.stands(cluster.summary, cluster)) for cluster in carried]
        fresh = iter(self.describe(list(compress(groups, outdated))))
        clusters = []
        for cluster, is_outdated in zip(carried, outdated, strict=True):
            if cluster is None:
                clusters.append(next(fresh))
            elif is_outdated:
                sampled = next(fresh)
                clusters.append(replace(cluster, summary=sampled.summary, lead=sampled.lead))
            else:
                clusters.append(cluster)
        return clusters

    def stands(self, summary: Sequence[Quote], cluster: Cluster | None = None) -> bool:
        """Whether every quote is still from an original, and one that the cluster reads."""
        folding = self._folding
        read = cluster and {folding.copy_of.get(id_, id_) for id_ in cluster.articles}
        return all(
            quote.article in (read or folding.articles) and quote.article not in folding.copy_of
            for quote in summary
        )

    def describe(self, groups: Sequence[Group]) -> list[Cluster]:
        backgrounds = self._model.collection, self._model.reference
        clusters: list[Cluster] = []
        for part in read_in_slices(groups, self._language, _MOST_REREAD):
            tones = score_tones(part.corpus)
            describer = Describer(part.corpus, part.said, tones, self._method, *backgrounds)
            clusters += map(describer.describe, part.groups)
        return clusters


def _carry_over(group: Group, holder: dict[str, Cluster]) -> Cluster | None:
    """The earlier cluster with the group's members, if its description still suits them."""
    earlier = next((holder[id_] for id_ in group.articles if id_ in holder), None)
    if earlier is None or earlier.name != group.name:
        return None
    changed = len(set(group.articles) ^ set(earlier.articles))
    is_large = len(group.originals) > _MOST_REREAD
    if changed > is_large * _STALE_SHARE * len(group.articles):
        return None
    return replace(earlier, id=group.id, articles=group.articles, size=len(group.articles))
