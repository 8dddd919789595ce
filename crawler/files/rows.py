"""From named cells to articles."""

import sys
from collections.abc import Iterable

from msgspec.structs import replace

from crawler.files.cells import cell_date, cell_text, is_day_first, short_value
from crawler.files.columns import choose_columns, plain_name
from crawler.files.contents import Reading, Row
from crawler.files.limits import MAX_ID_LENGTH
from crawler.files.unpack import limited_rows
from crawler.pages.ratings import parse_rating
from pipeline.records.article import Article, Kind
from pipeline.records.columns import FileOptions
from pipeline.urls import outlet

# A column of this name holds ratings only if it keeps to such values: votes and relevance do not.
_VAGUE_RATING_NAMES = ("score", "overall")
_USUAL_RATINGS = {None, *range(11)}
# Column names, and values as short as a category, repeat in row after row.
_LONGEST_SHARED = 40


def read_rows(found: Iterable[Row], options: FileOptions, reading: Reading) -> None:
    rows = limited_rows(found)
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
        self._kind = _kind_of(self._fields)
        self._used = set(self._fields.values())
        self._day_first = None if options.date_order is None else options.date_order == "dmy"
        if self._day_first is None and "published" in self._fields:
            self._day_first = is_day_first(rows, self._fields["published"])

    def read(self, row: Row) -> None:
        identifier = self._cell(row, "id").strip()
        if len(identifier) > MAX_ID_LENGTH:
            self._reading.skip(row.line, f"the id is over the limit of {MAX_ID_LENGTH} characters")
            return
        url = self._value(row, "url")
        base = self._text_or_page(row, url)
        if base is None:
            return
        published = cell_date(self._value(row, "published"), self._day_first)
        rating = parse_rating(self._value(row, "rating"))
        unread = self._unread(row, published=published, rating=rating)
        article = replace(
            base,
            id=identifier or base.id,
            title=self._cell(row, "title").strip() or base.title,
            url=base.url or url or None,
            source=self._value(row, "source") or base.source or outlet(url),
            published=published or base.published,
            date_origin="file" if published else base.date_origin,
            author=self._value(row, "author") or base.author,
            rating=rating,
            kind=self._kind,
            columns={
                _shared(cell_text(name)): _shared(cell_text(value))
                for name, value in row.cells.items()
                if name not in self._used or name in unread
            },
        )
        self._reading.keep(row.line, article)

    def _cell(self, row: Row, field: str) -> str:
        return (
            cell_text(row.cells.get(self._fields[field]), "\n\n") if field in self._fields else ""
        )

    def _value(self, row: Row, field: str) -> str:
        return short_value(row.cells.get(self._fields[field])) if field in self._fields else ""

    def _unread(self, row: Row, **values: object) -> list[str]:
        """The columns whose cell gave no value. They are noted, and kept as the user's own."""
        columns = []
        for field, value in values.items():
            if value is None and (written := self._value(row, field)):
                columns.append(self._fields[field])
                self._reading.note(row.line, f"{columns[-1]} {written[:40]!r} cannot be read")
        return columns

    def _text_or_page(self, row: Row, url: str) -> Article | None:
        if (text := self._cell(row, "text")) and not text.isspace():
            return Article(id="", text=text)
        if html := self._cell(row, "html").strip():
            from crawler.files.pages import cell_page

            return cell_page(html, url, row.line, self._reading)
        self._reading.skip(row.line, "no text")
        return None

    def _holds_ratings(self, rows: list[Row]) -> bool:
        column = self._fields.get("rating")
        if column is None:
            return False
        written = {short_value(row.cells.get(column)) for row in rows}
        ratings = set(map(parse_rating, written))
        is_vague = plain_name(column) in _VAGUE_RATING_NAMES
        return ratings != {None} and (not is_vague or ratings <= _USUAL_RATINGS)


def _shared(text: str) -> str:
    return sys.intern(text) if len(text) <= _LONGEST_SHARED else text


def _kind_of(fields: dict[str, str]) -> Kind:
    if "rating" in fields:
        return "review"
    return "abstract" if plain_name(fields.get("text", "")).startswith("abstract") else "news"
