"""Which of the blocks in an article's element are the article's own text."""

import re

from crawler.pages.dates import parse_published
from crawler.pages.markup import HEADINGS, Block
from crawler.pages.verdict import LINK_SHARE, is_notice

# Shorter lines, such as a speaker's name or an answer, repeat in honest text.
_MIN_REPEAT_LENGTH = 80
# The headline, byline and date are among the first few blocks.
_OPENING_BLOCKS = 4
_MAX_NOTICE_LENGTH = 400
_SENTENCE_END = re.compile(r"""[.!?…。！？।؟:]["”’»)\]]*$""")


def own_paragraphs(blocks: list[Block], title: str) -> list[Block]:
    """Without the headline and date, links to other pages, and passages that the page repeats."""
    paragraphs: list[Block] = []
    seen = set()
    for block in blocks:
        if block.text in seen or _is_link(block):
            continue
        if len(paragraphs) < _OPENING_BLOCKS:
            if block.text == title and block.tag in HEADINGS:
                # What stands above a headline is its kicker, unless it is prose.
                paragraphs = [above for above in paragraphs if is_sentence(above.text)]
                continue
            if not is_sentence(block.text) and parse_published(block.text, day_first=True):
                continue
        if len(block.text) >= _MIN_REPEAT_LENGTH:
            seen.add(block.text)
        paragraphs.append(block)
    while paragraphs and paragraphs[-1].tag in HEADINGS:
        paragraphs.pop()
    return paragraphs


def without_notices(paragraphs: list[Block]) -> list[Block]:
    return [b for b in paragraphs if len(b.text) > _MAX_NOTICE_LENGTH or not is_notice(b)]


def is_sentence(text: str) -> bool:
    return bool(_SENTENCE_END.search(text)) and not text.lower().endswith(".m.")


def _is_link(block: Block) -> bool:
    """A sentence may be one long link, and an address that is spelled out is part of the text."""
    if block.linked < LINK_SHARE or block.text.startswith("http"):
        return False
    return not (block.tag == "p" and block.text.endswith(".") and block.linked < 1)
