"""A miniature of a text, with key words or key phrases coloured where they occur.

Needs no NumPy. The SVG holds only numbers and colours, never the text itself.
"""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import islice
from math import ceil

from pipeline.text.words import TOKEN, plain_form, terms_of

# From Okabe and Ito's colours for colour-blind readers: five that show on white and on black.
PALETTE = ("#d55e00", "#0072b2", "#009e73", "#e69f00", "#56b4e9")

# The page, in SVG units.
_WIDTH, _HEIGHT, _MARGIN = 120, 160, 6
_LINE_PITCH = 4
_LINES = (_HEIGHT - 2 * _MARGIN) // _LINE_PITCH
_LINE_WIDTH = _WIDTH - 2 * _MARGIN
# A long text gets smaller letters, but a mark stays wide enough to show its colour.
_FEWEST_COLUMNS = 48
_NARROWEST_MARK = 4
# About 8,000 words. Past that, marks would cover the page, so the opening stands for the text.
_DRAWN_CHARACTERS = 50_000
_OPENING_LETTERS = 3
# No word starts after one of these. Chinese and Japanese put no space between words.
_SPACED_LETTER = re.compile(r"[^\W_\u3040-\u9fff]")
_PARAGRAPH = re.compile(r"\S[^\n]*")

_Extent = tuple[int, int]


def thumbnail_svg(text: str, marks: Sequence[str], language: str) -> str:
    """Mark i is drawn in PALETTE[i] wherever it occurs, in any case or inflection."""
    text = text[:_DRAWN_CHARACTERS]
    columns, lines = _lay_out(text)
    plain = "".join(_bar(line, 0, end - start, columns) for line, (start, end) in enumerate(lines))
    paths = [f'<path stroke="currentColor" opacity=".25" stroke-width="1.6" d="{plain}"/>']
    starts = [start for start, _ in lines]
    for colour, extents in zip(PALETTE, find_marks(text, marks, language), strict=False):
        bars: dict[str, None] = {}
        for start, end in extents:
            line = bisect_right(starts, start) - 1
            bars[_bar(line, start - starts[line], end - start, columns)] = None
        if bars:
            paths.append(f'<path stroke="{colour}" stroke-width="3.4" d="{"".join(bars)}"/>')
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {_WIDTH} {_HEIGHT}" fill="none" '
        f'role="img" aria-label="Miniature of the text">{"".join(paths)}</svg>'
    )


def find_marks(text: str, marks: Sequence[str], language: str) -> list[list[_Extent]]:
    """For each mark, the start and end of its occurrences."""
    # The dotted capital I is the one letter whose lower case is longer.
    lowered = text.replace("İ", "i").lower()
    return [list(_occurrences(text, lowered, mark, language)) for mark in marks]


def _occurrences(text: str, lowered: str, mark: str, language: str) -> Iterator[_Extent]:
    """Stems only the words that open like the mark, which is several times faster than all."""
    wanted = [_stem(token[0], language) for token in _tokens(mark, 0)]
    if not wanted:
        return
    # A stem may lack its word's accents, and its last letter may differ: Häuser, haus; spy, spi.
    letters = wanted[0][: min(len(wanted[0]) - 1, _OPENING_LETTERS) or 1]
    opening = "".join(rf"[{re.escape(letter)}\xc0-\u024f]" for letter in letters)
    # Some stemmers also drop letters, so the mark's own opening is tried too: Buenos, bunos.
    if not re.match(opening, written := mark.lower()[:_OPENING_LETTERS]) and written.isalpha():
        opening += f"|{written}"
    for found in re.finditer(opening, lowered):
        start = found.start()
        if not start or not _SPACED_LETTER.match(text, start - 1):
            run = list(islice(_tokens(text, start), len(wanted)))
            if [_stem(token[0], language) for token in run] == wanted:
                yield start, run[-1].end()


def _tokens(text: str, start: int) -> Iterator[re.Match[str]]:
    return (token for token in TOKEN.finditer(text, start) if token[0] != "-")


@lru_cache(maxsize=4096)
def _stem(form: str, language: str) -> str:
    return terms_of([form], language)[0] or plain_form(form)


def _lay_out(text: str) -> tuple[int, list[_Extent]]:
    """The characters to a line, and the part of the text on each line, so that all of it fits."""
    paragraphs = [paragraph.span() for paragraph in _PARAGRAPH.finditer(text)]
    # Each paragraph wastes up to a line, so neighbours are run together where there are many.
    run = ceil(len(paragraphs) / (_LINES // 2)) or 1
    paragraphs = [
        (paragraphs[first][0], paragraphs[first : first + run][-1][1])
        for first in range(0, len(paragraphs), run)
    ]
    columns = max(_FEWEST_COLUMNS, len(text) // _LINES)
    while sum(ceil((end - start) / columns) for start, end in paragraphs) > _LINES:
        columns += columns // 16
    return columns, [
        (first, min(first + columns, end))
        for start, end in paragraphs
        for first in range(start, end, columns)
    ]


def _bar(line: int, column: int, length: int, columns: int) -> str:
    scale = _LINE_WIDTH / columns
    width = min(max(round(length * scale), _NARROWEST_MARK), _LINE_WIDTH)
    left = _MARGIN + min(round(column * scale), _LINE_WIDTH - width)
    return f"M{left} {_MARGIN + _LINE_PITCH // 2 + line * _LINE_PITCH}h{width}"
