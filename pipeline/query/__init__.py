"""The query language: words, "phrases", AND, OR, NOT, brackets and word*."""

from pipeline.query.match import matches
from pipeline.query.parse import parse_query
from pipeline.query.tree import And, Not, Or, Phrase, Query, Word, format_query, query_words

__all__ = [
    "And",
    "Not",
    "Or",
    "Phrase",
    "Query",
    "Word",
    "format_query",
    "matches",
    "parse_query",
    "query_words",
]
