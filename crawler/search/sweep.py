"""Searching a window in stretches short enough to stay under a service's cap.

The stretches that are done are stored after each answer, so an interrupted backfill resumes.
"""

from collections.abc import Awaitable, Callable
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from msgspec import Struct

from crawler.collection import Collection
from crawler.network.errors import FetchError, ThrottledError
from crawler.reach import merged, missing, within
from store.crawl_state import Span

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)


class Archive(Struct, frozen=True, kw_only=True):
    """How a service can be searched by date."""

    # Nothing older is asked for.
    first_day: datetime = datetime(1800, 1, 1, tzinfo=UTC)
    # The shortest stretch that can be asked for.
    finest: timedelta = timedelta(days=1)
    # How late an article can enter the index. So recent a stretch is searched again next time.
    delay: timedelta
    # The most results in one answer.
    page_size: int


class Hits(NamedTuple):
    total: int
    # False where the service held some back.
    complete: bool


# Offers what it finds in the span. The flag says that the span cannot be split any further.
Search = Callable[[Span, bool], Awaitable[Hits]]


class Sweep:
    def __init__(self, run: Collection, archive: Archive, wanted: Span) -> None:
        self._run = run
        self._archive = archive
        self._reach = run.state.reach
        end = self._floor(wanted.end - timedelta.resolution) + archive.finest
        start = self._floor(max(wanted.start, archive.first_day))
        self._wanted = Span(start, end if wanted.start < wanted.end else start)
        # Where one request takes in the whole window, it is simply asked again.
        resumed = self._reach.spans.get("", []) if self._reach.step_seconds else []
        self.done = within(self._wanted, resumed)

    async def search_with(self, search: Search) -> None:
        """Notes as gaps the days that are capped, and those that an error leaves unsearched."""
        try:
            await self._search_holes(search)
        except FetchError as error:
            # A service that cannot be reached at all has its error, and needs no second line.
            if self._run.state.covered or isinstance(error, ThrottledError):
                for hole in within(self._run.window, missing(self._wanted, self.done)):
                    self._run.note_gap(f"left for the next run: {error}", hole)
            raise
        finally:
            for span in within(self._run.window, self._reach.capped):
                self._run.note_gap("capped: it has more results than it hands out", span)

    async def _search_holes(self, search: Search) -> None:
        """Newest first, since that is what readers miss most if the service stops answering."""
        finest = self._archive.finest
        while holes := missing(self._wanted, self.done):
            hole = holes[-1]
            length = hole.end - hole.start
            if self._reach.step_seconds:
                length = min(length, timedelta(seconds=self._reach.step_seconds))
            span = Span(hole.end - length, hole.end)
            hits = await search(span, length <= finest)
            self._run.state.covered = True
            if hits.complete or length <= finest:
                self._note_done(span, capped=not hits.complete)
            self._adapt_step(length, hits)
            self._run.save_state()
        self._run.state.covered |= bool(self.done)

    def _note_done(self, span: Span, *, capped: bool) -> None:
        self.done = merged([*self.done, span])
        settled = Span(self._wanted.start, self._floor(self._run.now - self._archive.delay))
        self._reach.spans[""] = within(settled, self.done)
        self._reach.capped = within(self._wanted, [*self._reach.capped, *[span] * capped])

    def _adapt_step(self, length: timedelta, hits: Hits) -> None:
        finest, step = self._archive.finest, self._reach.step_seconds
        if not hits.complete:
            step = max(length // finest // 2, 1) * finest.total_seconds()
        elif hits.total > self._archive.page_size:
            step = step or length.total_seconds()
        elif step == length.total_seconds() and hits.total < self._archive.page_size / 2:
            step = 2 * length.total_seconds()
        self._reach.step_seconds = step

    def _floor(self, moment: datetime) -> datetime:
        return moment - (moment - _EPOCH) % self._archive.finest


def all_of(searches: list[str], search: Callable[[str, Span, bool], Awaitable[Hits]]) -> Search:
    """One search that stands for the several that a translation may need."""

    async def each_in_turn(span: Span, finest: bool) -> Hits:
        total, complete = 0, True
        for text in searches:
            hits = await search(text, span, finest)
            total, complete = max(total, hits.total), complete and hits.complete
            if not complete and not finest:
                break
        return Hits(total, complete)

    return each_in_turn
