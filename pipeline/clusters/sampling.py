"""Ways to bound the work on a long list without depending on chance."""

from collections.abc import Iterable, Iterator
from typing import Protocol, Self, TypeVar


class _Sliceable(Protocol):
    def __len__(self) -> int: ...
    def __getitem__(self, part: slice, /) -> Self: ...


_Items = TypeVar("_Items", bound=_Sliceable)


def spread_over(items: _Items, limit: int) -> _Items:
    """At most `limit` of the items, at even steps."""
    return items[:: max(1, -(-len(items) // limit))]


def batches(sizes: Iterable[int], limit: int) -> Iterator[slice]:
    """Runs of items whose sizes add up to at most `limit`. A larger item is a run by itself."""
    start = end = total = 0
    for size in sizes:
        if total + size > limit and end > start:
            yield slice(start, end)
            start, total = end, 0
        end, total = end + 1, total + size
    if end > start:
        yield slice(start, end)
