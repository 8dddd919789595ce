"""Page bodies, dates and feeds, beside trafilatura and feedparser."""

import io
import re
from collections import Counter
from collections.abc import Callable
from datetime import date, datetime
from statistics import mean
from typing import NamedTuple

import feedparser
import trafilatura

from benchmarks.corpora import SHARED, Row, read_rows
from benchmarks.measure import cpu_seconds, print_table
from crawler.pages.extract import NotArticle, extract_page
from crawler.pages.feeds import parse_feed

_SHINGLE_WORDS = 4
_ZONED_TIME = re.compile(r"\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d[-+]\d\d:?\d\d")


class Extracted(NamedTuple):
    text: str = ""
    published: str | None = None


def with_newsviews(page: Row) -> Extracted:
    article = extract_page(page["html"].encode(), page["url"], encoding="utf-8")
    return Extracted("" if isinstance(article, NotArticle) else article.text, article.published)


def with_trafilatura(page: Row) -> Extracted:
    found = trafilatura.bare_extraction(
        page["html"].encode(), url=page["url"], with_metadata=True, include_comments=False
    )
    return Extracted(found.text or "", found.date) if found else Extracted()


def precision_and_recall(gold: str, found: str) -> tuple[float | None, float]:
    """Of four-word shingles. Where nothing was found, precision is undefined."""
    wanted, given = _shingles(gold), _shingles(found)
    shared = (wanted & given).total()
    return shared / given.total() if given else None, shared / max(wanted.total(), 1)


def body_scores(pages: list[Row], found: list[Extracted]) -> tuple[float, float, float]:
    """Precision and recall, each averaged over the pages, and their F1."""
    scores = [precision_and_recall(p["text"], f.text) for p, f in zip(pages, found, strict=True)]
    precision = mean(score for score, _ in scores if score is not None)
    recall = mean(score for _, score in scores)
    return precision, recall, 2 * precision * recall / (precision + recall)


def date_scores(pages: list[Row], found: list[Extracted]) -> tuple[float, ...]:
    """The shares that are exact, exact in UTC too, wrong by more than a day, and undated.

    The labels are days on the publisher's calendar, and a UTC timestamp can fall on the next one.
    """
    exact = exact_in_utc = wrong = undated = 0
    for page, (_, published) in zip(pages, found, strict=True):
        if published is None:
            undated += 1
            continue
        label = date.fromisoformat(page["published"])
        exact += label in _days_of(published, page["html"])
        exact_in_utc += published.startswith(page["published"])
        wrong += abs((date.fromisoformat(published[:10]) - label).days) > 1
    return tuple(count / len(pages) for count in (exact, exact_in_utc, wrong, undated))


def _days_of(published: str, html: str) -> set[date]:
    """In UTC, and in each time zone in which the page itself writes that same moment."""
    moment = datetime.fromisoformat(published)
    written = map(datetime.fromisoformat, _ZONED_TIME.findall(html)) if moment.tzinfo else ()
    return {moment.date(), *(other.date() for other in written if other == moment)}


def main() -> None:
    extractors = {"newsviews": with_newsviews, "trafilatura": with_trafilatura}
    for name, score, columns in (
        ("bodies", body_scores, ["Precision", "Recall", "F1"]),
        (
            "dates",
            date_scores,
            ["Exact", "Exact as a UTC day", "Wrong by more than a day", "Undated"],
        ),
    ):
        pages = read_rows(f"pages/{name}")
        rows = []
        for extractor, extract in extractors.items():
            found, milliseconds = _extract_all(extract, pages)
            rows.append([extractor, *score(pages, found), f"{milliseconds:.1f}"])
        print_table(f"Page {name}: {len(pages)} pages", ["", *columns, "CPU ms a page"], rows)
    _compare_feeds()


def _extract_all(
    extract: Callable[[Row], Extracted], pages: list[Row]
) -> tuple[list[Extracted], float]:
    """One pass, so that no cache has seen a page before it is timed."""
    found: list[Extracted] = []
    seconds = cpu_seconds(lambda: found.extend(map(extract, pages)))
    return found, 1000 * seconds / len(pages)


def _compare_feeds() -> None:
    paths = sorted(path for path in SHARED.glob("corpora/feeds/*/*") if path.suffix != ".txt")
    readers = {
        "newsviews": lambda body: parse_feed(body, "https://example.org/feed").entries,
        "feedparser": lambda body: feedparser.parse(io.BytesIO(body)).entries,
    }
    counts: dict[str, list[int]] = {name: [] for name in readers}
    bodies = [path.read_bytes() for path in paths]
    rows = []
    for name, read in readers.items():
        seconds = cpu_seconds(lambda: counts[name].extend(len(read(body)) for body in bodies))  # noqa: B023
        in_json = [n for path, n in zip(paths, counts[name], strict=True) if path.suffix == ".json"]
        rows.append([name, sum(counts[name]), sum(map(bool, in_json)), seconds])
    lost = sum(max(0, theirs - ours) for ours, theirs in zip(*counts.values(), strict=True))
    print_table(
        f"Feeds: {len(paths)} feeds, {lost} of feedparser's entries missed",
        ["", "Entries", "JSON feeds read", "CPU seconds"],
        rows,
    )


def _shingles(text: str) -> Counter[tuple[str, ...]]:
    words = re.findall(r"\w+", text)
    starts = range(max(1, len(words) - _SHINGLE_WORDS + 1)) if words else ()
    return Counter(tuple(words[start : start + _SHINGLE_WORDS]) for start in starts)


if __name__ == "__main__":
    main()
