"""Who is in each story and theme, before anything is said of them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from hashlib import blake2b

import numpy as np
from msgspec.structs import replace

from pipeline.arrays import IntArray
from pipeline.clusters.themes import NO_THEME
from pipeline.copies import Folding
from pipeline.errors import InputError
from pipeline.records.article import Article, publication_order
from pipeline.records.cluster import Cluster


@dataclass(frozen=True)
class Group:
    # The articles whose text is read, in publication order.
    originals: list[Article]
    # The ids that the report lists, copies too.
    articles: list[str]
    is_event: bool = False
    is_theme: bool = False
    # Its value in the user's column.
    name: str | None = None
    # For a theme: by each original's id, a number for its story.
    units: dict[str, int] = field(default_factory=dict)

    @property
    def is_story(self) -> bool:
        return self.name is not None or len(self.articles) > 1

    @cached_property
    def id(self) -> str:
        basis = self.name or "".join(self.articles[:1])
        digest = blake2b(basis.encode(errors="replace"), digest_size=6).hexdigest()
        return ("t" if self.is_theme else "s" if self.is_event else "c") + digest


def event_groups(events: Iterable[IntArray], folding: Folding) -> list[Group]:
    """From places among the originals. A copy goes with its original."""
    groups = []
    for places in sorted(events, key=min):
        originals = [folding.originals[place] for place in np.sort(places).tolist()]
        copies = [copy for article in originals for copy in folding.copies.get(article.id, ())]
        listed = sorted([*originals, *copies], key=publication_order)
        groups.append(Group(originals, [article.id for article in listed], is_event=True))
    return groups


def supplied_groups(column: str, folding: Folding) -> list[Group]:
    """The user's own clusters. A copy stays where they put it, and is read through its original."""
    members: dict[str, list[Article]] = {}
    for article in folding.articles.values():
        if value := article.cell(column):
            members.setdefault(value, []).append(article)
    if folding.articles and not members:
        columns = sorted({name for a in folding.articles.values() for name in a.columns})
        hint = f": the other columns are {', '.join(columns)}" if columns else ""
        raise InputError(f"no article has a value in the column {column!r}{hint}")
    groups = []
    for name, articles in members.items():
        ids = {folding.copy_of.get(article.id, article.id) for article in articles}
        originals = sorted(map(folding.articles.__getitem__, ids), key=publication_order)
        groups.append(Group(originals, [article.id for article in articles], name=name))
    return groups


def theme_groups(units: Sequence[Group], themes: IntArray, folding: Folding) -> list[Group]:
    """Joins the units that were assigned to each theme."""
    members: dict[int, list[Group]] = {}
    for unit, theme in zip(units, themes.tolist(), strict=True):
        members.setdefault(theme, []).append(unit)
    members.pop(NO_THEME, None)
    groups = []
    for own in members.values():
        read = {article.id: article for unit in own for article in unit.originals}
        listed = [folding.articles[article] for unit in own for article in unit.articles]
        if len(listed) > 1:
            ids = [article.id for article in sorted(listed, key=publication_order)]
            originals = sorted(read.values(), key=publication_order)
            numbers = {a.id: number for number, unit in enumerate(own) for a in unit.originals}
            groups.append(Group(originals, ids, is_theme=True, units=numbers))
    return groups


def whole_topic(folding: Folding) -> Group:
    return Group(folding.originals, [], is_theme=True)


def by_size(groups: Iterable[Group]) -> list[Group]:
    """Most independent articles first, so that copies only break ties."""
    return sorted(groups, key=lambda group: (-len(group.originals), -len(group.articles)))


def with_themes(stories: Iterable[Cluster], themes: Iterable[Cluster]) -> list[Cluster]:
    theme_of = {article: theme.id for theme in themes for article in theme.articles}
    return [replace(story, theme=theme_of.get(story.articles[0])) for story in stories]
