"""A parsed query. Its terms stay as typed, so that each service can be asked in its own way."""

import re

from msgspec import Struct


class Word(Struct, frozen=True):
    """May hold punctuation, as in covid-19. With `prefix`, it was typed as text*."""

    text: str
    prefix: bool = False


class Phrase(Struct, frozen=True):
    """Words in this order. With `prefix`, the last one was typed with a star."""

    text: str
    prefix: bool = False


class And(Struct, frozen=True):
    parts: tuple["Query", ...]


class Or(Struct, frozen=True):
    parts: tuple["Query", ...]


class Not(Struct, frozen=True):
    part: "Query"


Query = Word | Phrase | And | Or | Not


def query_words(query: Query) -> list[str]:
    """The words that the query asks for, not those it excludes: in lower case, once each."""
    terms = " ".join(_wanted_terms(query, wanted=True))
    return list(dict.fromkeys(re.findall(r"\w+", terms.lower())))


def format_query(query: Query) -> str:
    """Text that parses back to the same query."""
    match query:
        case Word(text, prefix):
            return text + "*" * prefix
        case Phrase(text, prefix):
            return f'"{text}{"*" * prefix}"'
        case Not(part):
            return f"NOT {_bracketed(part)}"
        case And(parts):
            return " AND ".join(map(_bracketed, parts))
        case Or(parts):
            return " OR ".join(map(_bracketed, parts))


def _bracketed(query: Query) -> str:
    return f"({format_query(query)})" if isinstance(query, And | Or) else format_query(query)


def _wanted_terms(query: Query, *, wanted: bool) -> list[str]:
    match query:
        case Word(text) | Phrase(text):
            return [text] if wanted else []
        case Not(part):
            return _wanted_terms(part, wanted=not wanted)
        case And(parts) | Or(parts):
            return [term for part in parts for term in _wanted_terms(part, wanted=wanted)]
