"""The end of a collector's run: what it left open, and whether its silence means "no news"."""

from collections import Counter

from crawler.collection import Collection
from crawler.ledger import UNREAD
from crawler.network.errors import FetchError, ThrottledError
from pipeline.errors import NewsviewsError
from pipeline.records.history import timestamp
from store.outcomes import Finding


async def conclude(run: Collection, error: Exception | None) -> None:
    """`error` is what cut the spider short. Pages that were found before are still fetched."""
    state, ledger = run.state, run.ledger
    listed_by_source = set(run.listed)
    run.offer(ledger.unfinished())
    await run.drain()
    if error is None:
        ledger.forget(ledger.expired() - listed_by_source)

    if isinstance(error, ThrottledError) and state.covered:
        # The gaps already name the days that are left for the next run.
        error = None
    if run.window.start == run.window.end:
        run.note_gap("the window lies in the future")
    state.error = describe(error) if error else None
    listed = [ledger.findings[key] for key in listed_by_source]
    _note_unread_pages(run, listed)
    # Articles are news even from a source whose reach is unknown, and stay so in a refresh.
    state.covered |= ledger.kept_in_this_run > 0 or any(
        each.outcome == "kept" and not each.date_fault(run.topic, run.now) for each in listed
    )
    state.failures = state.failures + 1 if state.error else 0
    if state.error is None:
        state.last_success = timestamp(run.now)
    state.finished = True
    run.save_state()


def describe(error: Exception) -> str:
    """One line. An unforeseen error's own text is left out, since it may quote a secret URL."""
    if isinstance(error, FetchError | NewsviewsError):
        return " ".join(str(error).split())
    return f"its reply could not be read ({type(error).__name__})"


def _note_unread_pages(run: Collection, listed: list[Finding]) -> None:
    candidates = [finding for finding in listed if finding.outcome != "out_of_window"]
    left = [
        finding
        for finding in run.ledger.findings.values()
        if finding.outcome in ("pending", "failed") and not finding.lasting_failures
    ]
    if candidates and all(finding.outcome in UNREAD for finding in candidates):
        run.state.covered = False
        unread = f"found {_pages(candidates)} but could read none: {_main_reason(candidates)}"
        run.state.error = run.state.error or unread
    elif left:
        run.note_gap(f"{_pages(left)} left for the next run: {_main_reason(left)}")


def _pages(findings: list[Finding]) -> str:
    return "1 page" if len(findings) == 1 else f"{len(findings)} pages"


def _main_reason(findings: list[Finding]) -> str:
    return Counter(sorted(finding.reason for finding in findings)).most_common(1)[0][0]
