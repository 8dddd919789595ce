"""Which column holds each of an article's fields."""

import re
from collections.abc import Mapping
from functools import lru_cache

from pipeline.errors import InputError
from pipeline.query.match import fold

# Each field's usual names, the likeliest first, without case, accents, spaces or punctuation.
_NAMES = {
    "id": "id articleid reviewid docid documentid recordid commentid responseid uuid guid pmid",
    "text": """text fulltext articletext reviewtext bodytext maintext body articlebody reviewbody
        content articlecontent reviewcontent contenttext review reviewstext abstract abstracttext
        article story comment commenttext comments feedback reviews message selftext document
        response answer verbatim sentence tweet texte texto testo tekst inhalt contenu contenido
        kommentar commentaire comentario description summary snippet""",
    "title": """title headline articletitle reviewtitle reviewheadline reviewstitle titlerendered
        heading subject titel titre titulo titolo uberschrift""",
    "url": "url link articleurl reviewurl weburl canonicalurl permalink href uri sourceurl pageurl",
    "published": """published publishedat publisheddate datepublished publicationdate publishdate
        datepublish pubdate publishedon publishedtime dategmt date reviewdate reviewsdate
        articledate datetime timestamp createdat created createdutc datecreated createddate
        postedat posted dateposted submittedat unixreviewtime reviewtime datum fecha time""",
    "source": """source sourcename outlet publisher publication newspaper journal sitename site
        sourcedomain domain quelle fuente""",
    "author": """author authors authorname byline reviewer reviewername username user writer creator
        autor auteur autore""",
    "rating": """rating stars starrating ratingvalue reviewrating reviewsrating overallrating
        ratings sterne overall score""",
    "html": "html rawhtml pagehtml bodyhtml htmlbody contenthtml htmlcontent contentrendered",
}
_FIELD_AND_RANK = {
    name: (field, rank)
    for field, names in _NAMES.items()
    for rank, name in enumerate(names.split())
}
# Beside an html column these hold a teaser, and the article is in the page.
_TEASERS = ("description", "summary", "snippet")
_REMARK_IN_BRACKETS = re.compile(r"(?<=.)[(\[][^(\[]*[)\]]$")
_MAX_COLUMNS_SHOWN = 20


@lru_cache(maxsize=4096)
def plain_name(column: str) -> str:
    """Without case, accents, punctuation or a closing remark, as in "Rating (1-5)"."""
    return re.sub(r"[\W_]+", "", fold(_REMARK_IN_BRACKETS.sub("", column.strip())))


def recognise(columns: list[str], named: Mapping[str, str]) -> dict[str, str]:
    """From each field to its column. The user's own choices, in `named`, come first."""
    chosen = {}
    for field, wanted in named.items():
        alike = (column for column in columns if plain_name(column) == plain_name(wanted) != "")
        if column := (wanted if wanted in columns else next(alike, None)):
            chosen[field] = column
    known = []
    for column in columns:
        name = plain_name(column)
        if name in _FIELD_AND_RANK and column not in chosen.values():
            known.append((*_FIELD_AND_RANK[name], name, column))
    for field, _, name, column in sorted(known, key=lambda entry: entry[:2]):
        if field not in named and not (name in _TEASERS and "html" in chosen):
            chosen.setdefault(field, column)
    return chosen


def has_text(fields: Mapping[str, str]) -> bool:
    return "text" in fields or "html" in fields


def choose_columns(columns: list[str], named: Mapping[str, str]) -> dict[str, str]:
    """As `recognise`, but a file that cannot give articles is refused."""
    fields = recognise(columns, named)
    shown = ", ".join(repr(column[:40]) for column in columns[:_MAX_COLUMNS_SHOWN])
    for field, wanted in named.items():
        if field not in _NAMES:
            raise InputError(f"{field!r} is not a field: use one of {', '.join(_NAMES)}")
        if field not in fields:
            raise InputError(f"there is no column {wanted!r} among {shown}")
    if not has_text(fields):
        raise InputError(f"no text column among {shown}: name it with --column text=NAME")
    return fields
