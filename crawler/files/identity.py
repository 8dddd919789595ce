"""Giving each article that was read an id of its own, and each outlet one spelling."""

from collections import Counter
from collections.abc import Iterable
from unicodedata import normalize

from msgspec.structs import replace

from crawler.files.contents import FileContents, Found, Remark
from crawler.files.limits import MAX_TEXT_LENGTH
from pipeline.records.article import Article
from pipeline.urls import content_id


def settle_ids(found: Iterable[Found], group_by: str | None) -> FileContents:
    """A row keeps its id, or gets one from its content and from how often that has occurred.

    A repeated id is kept with a suffix, unless the whole row repeats. Each value of the column
    `group_by` has ids of its own.
    """
    contents = FileContents()
    taken: dict[tuple[object, str], Article] = {}
    occurrences: Counter[tuple[object, str]] = Counter()
    for article, file, line in found:
        if len(article.text) > MAX_TEXT_LENGTH:
            reason = f"the text is over the limit of {MAX_TEXT_LENGTH:,} characters"
            contents.skipped.append(Remark(file, line, reason))
            continue
        group = group_by and article.cell(group_by)
        identifier = article.id
        if not identifier:
            content = _content(article)
            occurrences[group, content] += 1
            identifier = content_id(content, str(occurrences[group, content]))
        elif taken.get((group, identifier), article) != article:
            identifier += "~" + content_id(_content(article), *article.columns.values())
        if (group, identifier) in taken:
            contents.skipped.append(Remark(file, line, f"repeats the row with id {article.id!r}"))
            continue
        taken[group, identifier] = article
        contents.articles.append(replace(article, id=identifier, supplied=True))
    return contents


def with_one_spelling(articles: list[Article]) -> list[Article]:
    """Outlets that differ only in case or spacing are one, under its commonest spelling."""
    counts = Counter(article.source for article in articles if article.source)
    commonest: dict[str, str] = {}
    respelled = {}
    for source in sorted(counts, key=lambda source: (-counts[source], source)):
        plain = " ".join(normalize("NFKC", source).casefold().rstrip(".").split())
        if commonest.setdefault(plain, source) != source:
            respelled[source] = commonest[plain]
    return [
        replace(article, source=respelled[article.source])
        if article.source in respelled
        else article
        for article in articles
    ]


def _content(article: Article) -> str:
    about = (article.title, article.url, article.source, article.author, article.published)
    return content_id(article.text, *(part or "" for part in about), str(article.rating))
