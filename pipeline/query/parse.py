"""From what the user typed to a query. NOT binds tightest, then AND, then OR."""

import re
from functools import lru_cache
from typing import NamedTuple

from pipeline.errors import InputError
from pipeline.query.match import WORD, fold
from pipeline.query.tree import And, Not, Or, Phrase, Query, Word

# Media monitors' longest saved searches run to a few thousand characters.
MAX_QUERY_LENGTH = 10_000
# Brackets and NOTs inside one another. Far below Python's own limit on recursion.
MAX_QUERY_DEPTH = 32

# Word processors and phones put in the curly and angled ones.
_QUOTES = '"“”„«»'
_TOKEN = re.compile(
    rf"""(?P<bracket>[()])
       | (?P<minus>-(?=[^\W\d]|[({_QUOTES}]))
       | (?P<phrase>[{_QUOTES}][^{_QUOTES}]*[{_QUOTES}]?)
       | (?P<word>[^\s(){_QUOTES}]+)""",
    re.VERBOSE,
)
_OPERATORS = ("AND", "OR", "NOT")
_SHOWN_BEFORE_FAULT = 30


class _Token(NamedTuple):
    kind: str
    text: str
    start: int


@lru_cache(maxsize=256)
def parse_query(text: str) -> Query:
    """Raises InputError, which points at the place, for a malformed query."""
    if not text.strip():
        raise InputError("the query is empty")
    if len(text) > MAX_QUERY_LENGTH:
        raise InputError(f"the query is longer than {MAX_QUERY_LENGTH:,} characters")
    return _Parser(text).whole()


def _token(found: re.Match[str]) -> _Token:
    text = found.group()
    if found.lastgroup == "minus":
        return _Token("NOT", text, found.start())
    stands_for_itself = found.lastgroup == "bracket" or text in _OPERATORS
    return _Token(text if stands_for_itself else str(found.lastgroup), text, found.start())


class _Parser:
    def __init__(self, text: str) -> None:
        self._text = text
        self._tokens = [*map(_token, _TOKEN.finditer(text)), _Token("end", "", len(text))]
        self._position = 0

    def whole(self) -> Query:
        query = self._alternatives(depth=0)
        if self._next.kind != "end":
            raise self._fault(self._next.start, "this bracket was never opened")
        return query

    @property
    def _next(self) -> _Token:
        return self._tokens[self._position]

    def _skip(self, kind: str) -> bool:
        found = self._next.kind == kind
        self._position += found
        return found

    def _alternatives(self, depth: int) -> Query:
        parts = [self._conjunction(depth)]
        while self._skip("OR"):
            parts.append(self._conjunction(depth))
        return Or(tuple(parts)) if len(parts) > 1 else parts[0]

    def _conjunction(self, depth: int) -> Query:
        parts = [self._operand(depth)]
        while self._skip("AND") or self._next.kind not in ("OR", ")", "end"):
            parts.append(self._operand(depth))
        return And(tuple(parts)) if len(parts) > 1 else parts[0]

    def _operand(self, depth: int) -> Query:
        token = self._next
        if depth > MAX_QUERY_DEPTH:
            raise self._fault(token.start, f"it is nested more than {MAX_QUERY_DEPTH} deep")
        if self._skip("NOT"):
            return Not(self._operand(depth + 1))
        if self._skip("("):
            inner = self._alternatives(depth + 1)
            if not self._skip(")"):
                raise self._fault(token.start, "this bracket is never closed")
            return inner
        if self._skip("word"):
            return Word(*self._term(token.text, token.start))
        if self._skip("phrase"):
            if len(token.text) == 1 or token.text[-1] not in _QUOTES:
                raise self._fault(token.start, "this quotation mark is never closed")
            return Phrase(*self._term(token.text[1:-1], token.start + 1))
        place = f"before {token.text}" if token.text else "at the end"
        raise self._fault(token.start, f"a word is missing {place}")

    def _term(self, typed: str, start: int) -> tuple[str, bool]:
        text = typed.rstrip().removesuffix("*")
        prefix = text != typed.rstrip()
        if "*" in text or (prefix and not WORD.match(fold(text)[-1:])):
            raise self._fault(start + typed.index("*"), "* can only end a word, as in vaccin*")
        if not WORD.search(fold(text)):
            raise self._fault(start, "a term needs a letter or digit; operators are AND, OR, NOT")
        return " ".join(text.split()), prefix

    def _fault(self, start: int, cause: str) -> InputError:
        before = self._text[max(0, start - _SHOWN_BEFORE_FAULT) : start]
        shown = re.sub(r"\s", " ", f"{before}>>>{self._text[start:][:_SHOWN_BEFORE_FAULT]}")
        return InputError(f"bad query at character {start + 1}: {cause}: {shown}")
