"""Which of the blocks in an article's element are the article's own text."""

import re

from crawler.pages.dates import parse_published
from crawler.pages.markup import HEADINGS, Block
from crawler.pages.notices import CONSENT, PAYWALL, says

# Shorter lines, such as a speaker's name or an answer, repeat in honest text.
_MIN_REPEAT_LENGTH = 80
# The headline, byline and date are among the first few blocks.
_OPENING_BLOCKS = 4
_MAX_NOTICE_LENGTH = 1200
_SENTENCE_END = re.compile(r"""[.!?…。！？।؟:]["”’»)\]]*$""")
_DATE_WITH_STOP = re.compile(r"(?:\S+ ){0,3}\S*\d\.|.{0,80}\d ?[ap]\.m\.", re.IGNORECASE)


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
    while paragraphs and _is_heading(paragraphs[-1]):
        paragraphs.pop()
    return paragraphs


def without_notices(paragraphs: list[Block]) -> list[Block]:
    """Lines about cookies or subscribing can stand among a whole article's paragraphs."""
    return [block for block in paragraphs if not _is_notice(block.text)]


def is_sentence(text: str) -> bool:
    return bool(_SENTENCE_END.search(text[-10:])) and not _DATE_WITH_STOP.fullmatch(text)


def _is_heading(block: Block) -> bool:
    """Some pages put their whole text in a heading."""
    return block.tag in HEADINGS and not is_sentence(block.text)


def _is_notice(text: str) -> bool:
    if len(text) > _MAX_NOTICE_LENGTH:
        return False
    return ("ookie" in text and says(CONSENT, text)) or ("ubscri" in text and says(PAYWALL, text))


def _is_link(block: Block) -> bool:
    """A sentence may be one long link, and an address that is spelled out is part of the text."""
    if not block.is_link or block.text.startswith("http"):
        return False
    return not (block.tag == "p" and block.text.endswith(".") and block.linked < 1)
