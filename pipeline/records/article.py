"""One news item, review or abstract."""

from typing import Literal

from msgspec import Struct

Kind = Literal["news", "review", "abstract"]

_GROUPING_FIELDS = ("title", "url", "source", "published", "day", "author", "rating", "kind")


class Article(Struct, frozen=True, kw_only=True):
    id: str
    text: str
    title: str = ""
    url: str | None = None
    source: str | None = None
    # An ISO day, or a UTC timestamp such as 2014-10-12T09:30:00Z. Never the fetch time.
    published: str | None = None
    # Where the date was read: "json-ld", "url", "feed", "file" and so on.
    date_origin: str | None = None
    author: str | None = None
    rating: float | None = None
    kind: Kind = "news"
    # From a file or page that the operator named, so that no default window applies.
    supplied: bool = False
    # The user's own columns. They are exported, never analysed.
    columns: dict[str, str] = {}

    @property
    def day(self) -> str | None:
        """The UTC day of publication."""
        return self.published[:10] if self.published else None

    @property
    def voice(self) -> str:
        """Who is speaking: the outlet, or the article itself where it has none."""
        return self.source or f"article:{self.id}"

    def cell(self, column: str) -> str:
        """The value in one of the user's columns or in a field, named in any letter case."""
        if column in self.columns:
            return self.columns[column].strip()
        wanted = column.strip().casefold()
        own = (value for name, value in self.columns.items() if name.casefold() == wanted)
        value = next(own, None) or (getattr(self, wanted) if wanted in _GROUPING_FIELDS else None)
        return f"{value:g}" if isinstance(value, float) else (value or "").strip()


def publication_order(article: Article) -> tuple[bool, str, str]:
    """Sort key: earliest first, undated last, ties by id."""
    return article.published is None, article.published or "", article.id
