"""One news item, review or abstract."""

from typing import Literal

from msgspec import Struct

Kind = Literal["news", "review", "abstract"]


class Article(Struct, frozen=True, kw_only=True, omit_defaults=True):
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


def publication_order(article: Article) -> tuple[bool, str, str]:
    """Sort key: earliest first, undated last, ties by id."""
    return article.published is None, article.published or "", article.id
