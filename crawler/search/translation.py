"""A query in a service's own syntax.

A translation may find more than the query does, since every hit is confirmed on its text, but
it should never find less. So the query becomes a list of clauses that must all hold, each a
choice between terms, and any clause that the service cannot express is left out.
"""

import re
from itertools import chain, islice, product
from typing import NamedTuple

from msgspec import Struct

from pipeline.errors import InputError
from pipeline.query import And, Not, Or, Phrase, Query, Word

# Multiplying choices out can give millions. A few narrow a search well enough.
_MAX_CLAUSES = 16
_OPERATORS = {"AND", "OR", "NOT", "ANDNOT", "TO"}


class Dialect(Struct, frozen=True, kw_only=True):
    and_: str = " "
    # None where alternatives need a search each.
    or_: str | None = " OR "
    # Joins an excluded term on. None leaves exclusions to the check on the text.
    not_: str | None = None
    # What marks an open ending. None where the service has no such thing.
    wildcard: str | None = None
    # Around each term, such as the name of a field.
    term: str = "{0}"
    shortest_word: int = 1
    longest_query: int = 1000


class Translation(NamedTuple):
    # Together they find what the query does.
    searches: list[str]
    # False where a word* had to be sent as the bare word.
    finds_all: bool


class _Literal(NamedTuple):
    term: Word | Phrase
    excluded: bool


_Clause = tuple[_Literal, ...]


def translate(query: Query, dialect: Dialect) -> Translation:
    clauses = _clauses(query, negated=False)
    wanted = sorted((each for each in clauses if not any(no for _, no in each)), key=len)
    if not wanted:
        raise InputError("a search service needs a query with a word that must be present")
    usable = [each for each in wanted if all(_can_say(term, dialect) for term, _ in each)]
    first, *others = usable or wanted[:1]
    additions = [
        dialect.and_ + _choice([_term(term, dialect) for term, _ in clause], dialect)
        for clause in others
        if dialect.or_ or len(clause) == 1
    ]
    if dialect.not_:
        excluded = (each[0].term for each in clauses if len(each) == 1 and each[0].excluded)
        additions += (
            dialect.not_ + _term(term, dialect) for term in excluded if _can_say(term, dialect)
        )
    searches = []
    for search in _choices_that_fit(first, dialect):
        for addition in additions:
            if len(search + addition) <= dialect.longest_query:
                search += addition
        searches.append(search)
    return Translation(
        searches, dialect.wildcard is not None or not any(t.prefix for t, _ in first)
    )


def _clauses(query: Query, *, negated: bool) -> list[_Clause]:
    match query:
        case Word() | Phrase():
            return [(_Literal(query, negated),)]
        case Not(part):
            return _clauses(part, negated=not negated)
        case And(parts) | Or(parts):
            of_parts = [_clauses(part, negated=negated) for part in parts]
            if isinstance(query, And) != negated:
                return list(dict.fromkeys(chain(*of_parts)))
            combinations = islice(product(*of_parts), _MAX_CLAUSES)
            return [tuple(dict.fromkeys(chain(*combination))) for combination in combinations]


def _can_say(term: Word | Phrase, dialect: Dialect) -> bool:
    text = _plain(term)
    if term.prefix and (dialect.wildcard is None or (dialect.wildcard and not text.isalnum())):
        return False
    return len(text) >= dialect.shortest_word


def _plain(term: Word | Phrase) -> str:
    """Without the signs that some service would read as syntax."""
    return " ".join(re.sub(r"[\\\"():,|!*?~^\[\]{}<>=/&]", " ", term.text).split())


def _term(term: Word | Phrase, dialect: Dialect) -> str:
    text = _plain(term)
    if text.isalnum() and text not in _OPERATORS:
        return dialect.term.format(text + (dialect.wildcard or "") * term.prefix)
    return dialect.term.format(f'"{text}"')


def _choice(terms: list[str], dialect: Dialect) -> str:
    return terms[0] if len(terms) == 1 else f"({(dialect.or_ or '').join(terms)})"


def _choices_that_fit(clause: _Clause, dialect: Dialect) -> list[str]:
    groups: list[list[str]] = []
    for term in (_term(literal.term, dialect) for literal in clause):
        if (
            groups
            and dialect.or_
            and len(_choice([*groups[-1], term], dialect)) <= dialect.longest_query
        ):
            groups[-1].append(term)
        else:
            groups.append([term])
    return [_choice(group, dialect) for group in groups]
