"""What one report leaves behind, so that the next can recognise its views and clusters."""

from msgspec import Struct

from pipeline.records.history import History

# A member of a view or cluster: its article, and its start and end in the text.
Anchor = tuple[str, int, int]


class Likeness(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """Enough of a view or cluster to know it again."""

    size: int
    # Some of its members, spread evenly.
    sample: list[Anchor]
    # Its most telling stems, as a vector of length 1.
    wording: dict[str, float] = {}


class Momentum(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """Support counted from a mark, which moves whenever a change is announced."""

    # The number of a report. What arrived after it has not been announced.
    mark: int = 0
    # Whether it has stopped being news that it exists.
    announced: bool = False
    reports_at_mark: int = 0
    # Whether its rate was already high at the mark.
    surging: bool = False


class Trace(Struct, frozen=True, kw_only=True, omit_defaults=True):
    id: str
    label: str
    reports: int
    outlets: int
    likeness: Likeness
    momentum: Momentum
    history: History
    # The number of the last report that held it.
    last_report: int
    first_article: str | None = None
    # For one that is gone, the id that took the largest share of its members.
    successor: str | None = None


class Family(Struct, frozen=True, kw_only=True):
    """All the views, all the stories or all the themes that a topic remembers."""

    # Ids are numbered and no number is given twice.
    issued: int = 0
    present: list[Trace] = []
    # The latest to leave come first.
    gone: list[Trace] = []


class Lineage(Struct, frozen=True, kw_only=True):
    # Reports are numbered from 1. Each article has the number of the first that held it.
    number: int = 0
    arrivals: dict[str, int] = {}
    views: Family = Family()
    stories: Family = Family()
    themes: Family = Family()
