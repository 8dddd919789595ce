"""Where the sentences of a text start and end."""

import re
from collections.abc import Iterator

import sentencex

_LINE = re.compile(r"\S[^\n]*")
_PARAGRAPH = re.compile(r"\S[^\n]*(?:\n[ \t]*\S[^\n]*)*")
_BROKEN_SENTENCE = re.compile(r"[\w,] ?\r?\n[a-z]")
# Text wrapped by an editor or mail program has no line longer than this.
_WRAP_COLUMNS = 100
# The splitter's time grows faster than its input, so longer paragraphs go to it in pieces.
_LONGEST_PIECE = 10_000
# Ends that the splitter passes over: after a closing quote, and before a lower-case start, as
# in hastily typed reviews. Four letters before the stop rule out most abbreviations.
_MISSED_END = re.compile(
    r"""[.!?](?:
        ["”]\s+(?=["“]|(?:The|This|That|It|He|She|They|We|In|But|And|A|On)\s)
      | (?<=[a-z]{4}[.!?])\s+(?=[a-z])
    )""",
    re.VERBOSE,
)
# The splitter keeps a quotation whole, which reads well until the quotation becomes a speech.
_LONGEST_QUOTATION = 320
_ANY_END = re.compile(rf"{_MISSED_END.pattern}|[.!?](?<=[a-z]{{4}}.)\s+(?=[A-Z“])", re.VERBOSE)
# Stops that the splitter takes for ends: in "Ms. Lee", "R-N.Y." and "5 p.m. Monday".
_FALSE_END = re.compile(
    r"""(?:(?<=\bM[sx]\.)|(?<=\bAmb\.)|(?<=\b(?:Gov|Sen)s\.))\s+\w
      | (?<=[A-Z]\.)[A-Z]\.
      | (?<=[ap]\.m\.)\s+(?:[A-Z][a-z]+day|[A-Z]{1,2}T)\b""",
    re.VERBOSE,
)


def sentence_spans(text: str, language: str) -> Iterator[tuple[int, int]]:
    """Code point offsets, end exclusive, with no white space at either end."""
    for start, piece in _pieces(text):
        for first, last in _segments(piece, language):
            ends = _ANY_END if last - first > _LONGEST_QUOTATION else _MISSED_END
            for end in ends.finditer(piece, first, last):
                yield start + first, start + end.start() + len(end[0].rstrip())
                first = end.end()
            yield start + first, start + last


def _segments(piece: str, language: str) -> Iterator[tuple[int, int]]:
    first, position = None, 0
    for sentence in filter(None, map(str.strip, sentencex.segment(language, piece))):
        position = piece.index(sentence, position)
        first = position if first is None else first
        position += len(sentence)
        # The splitter can leave a quotation's opening mark with the sentence before it.
        if sentence.endswith(". “") and piece[position : position + 1].isalpha():
            yield first, position - 2
            first = position - 1
        elif not _FALSE_END.match(piece, position):
            yield first, position
            first = None


def _pieces(text: str) -> Iterator[tuple[int, str]]:
    """Paragraphs with their offsets. A line break ends one unless the text is hard-wrapped."""
    wrapped = max(map(len, text.split("\n"))) <= _WRAP_COLUMNS and _BROKEN_SENTENCE.search(text)
    for paragraph in (_PARAGRAPH if wrapped else _LINE).finditer(text):
        start, end = paragraph.span()
        while end - start > _LONGEST_PIECE:
            limit = start + _LONGEST_PIECE
            cut = text.rfind(". ", start, limit) + 1 or text.rfind(" ", start, limit) + 1 or limit
            yield start, text[start:cut].replace("\n", " ")
            start = cut
        yield start, text[start:end].replace("\n", " ")
