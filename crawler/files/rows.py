"""From named cells to articles."""

from collections.abc import Iterable
from itertools import islice

from msgspec.structs import replace

from crawler.files.cells import cell_date, cell_text, is_day_first, short_value
from crawler.files.columns import choose_columns, plain_name
from crawler.files.contents import Reading, Row
from crawler.files.limits import MAX_ID_LENGTH, MAX_ROWS
from crawler.pages.ratings import parse_rating
from pipeline.errors import InputError
from pipeline.records.article import Article, Kind
from pipeline.records.columns import FileOptions
from pipeline.urls import outlet

# A column of this name holds ratings only if it keeps to such values: votes and relevance do not.
_VAGUE_RATING_NAMES = ("score", "overall")
_USUAL_RATINGS = {None, *range(11)}


def read_rows(found: Iterable[Row], options: FileOptions, reading: Reading) -> None:
    rows = list(islice(found, MAX_ROWS + 1))
    if len(rows) > MAX_ROWS:
        raise InputError(f"it is over the limit of {MAX_ROWS:,} rows: split it")
    if not rows:
        reading.note(None, "it has no rows")
        return
    reader = _RowReader(rows, options, reading)
    # Each row is let go once it is read, since it may hold a whole page.
    rows.reverse()
    while rows:
        reader.read(rows.pop())


class _RowReader:
    def __init__(self, rows: list[Row], options: FileOptions, reading: Reading) -> None:
        self._reading = reading
        columns = list({column: None for row in rows for column in row.cells})
        self._fields = choose_columns(columns, options.columns)
        if "rating" not in options.columns and not self._holds_ratings(rows):
            self._fields.pop("rating", None)
        is_abstract = plain_name(self._fields.get("text", "")).startswith("abstract")
        self._kind: Kind = (
            "review" if "rating" in self._fields else "abstract" if is_abstract else "news"
        )
        self._used = set(self._fields.values())
        self._day_first = None if options.date_order is None else options.date_order == "dmy"
        if self._day_first is None and "published" in self._fields:
            self._day_first = is_day_first(rows, self._fields["published"])

    def read(self, row: Row) -> None:
        values = {field: row.cells.get(column) for field, column in self._fields.items()}
        text, html = (
            cell_text(values.pop("text", None), "\n\n"),
            cell_text(values.pop("html", None)),
        )
        title = cell_text(values.pop("title", None), " ").strip()
        identifier = cell_text(values.pop("id", None)).strip()
        stated = {field: short for field, value in values.items() if (short := short_value(value))}
        url = stated.get("url")
        if len(identifier) > MAX_ID_LENGTH:
            self._reading.skip(
                row.line, f"the id is over the limit of {MAX_ID_LENGTH:,} characters"
            )
            return
        base = self._text_or_page(row.line, text, html, url)
        if base is None:
            return
        columns = {
            cell_text(name): cell_text(value)
            for name, value in row.cells.items()
            if name not in self._used
        }
        published = cell_date(stated.get("published", ""), self._day_first)
        rating = parse_rating(stated["rating"]) if "rating" in stated else None
        for field, value in (("published", published), ("rating", rating)):
            if field in stated and value is None:
                column = self._fields[field]
                columns[column] = stated[field]
                self._reading.note(row.line, f"{column} {stated[field][:40]!r} cannot be read")
        article = replace(
            base,
            id=identifier or base.id,
            title=title or base.title,
            url=base.url or url,
            source=stated.get("source") or base.source or (outlet(url) if url else None),
            published=published or base.published,
            date_origin="file" if published else base.date_origin,
            author=stated.get("author") or base.author,
            rating=rating,
            kind=self._kind,
            columns=columns,
        )
        self._reading.keep(row.line, article)

    def _text_or_page(self, line: int, text: str, html: str, url: str | None) -> Article | None:
        if text and not text.isspace():
            return Article(id="", text=text)
        if not html.strip():
            self._reading.skip(line, "no text")
            return None
        from crawler.files.pages import cell_page

        return cell_page(html, url or "", line, self._reading)

    def _holds_ratings(self, rows: list[Row]) -> bool:
        column = self._fields.get("rating")
        if column is None:
            return False
        written = {short_value(row.cells.get(column)) for row in rows}
        ratings = set(map(parse_rating, written))
        is_vague = plain_name(column) in _VAGUE_RATING_NAMES
        return ratings != {None} and (not is_vague or ratings <= _USUAL_RATINGS)
