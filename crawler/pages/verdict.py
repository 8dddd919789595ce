"""Telling articles from consent walls, paywall stubs, error pages and section pages."""

import re

from crawler.pages.body import Body
from crawler.pages.furniture import Furniture
from crawler.pages.markup import Block, text_size
from crawler.pages.metadata import Metadata
from crawler.pages.notices import CONSENT, PAYWALL, REFUSAL, says
from crawler.pages.paragraphs import is_sentence
from crawler.pages.regions import MAX_TEASER_SIZE
from crawler.pages.schema_org import text_of
from crawler.pages.sections import is_section

NO_TEXT = "no article text"

_ERROR_TITLE = re.compile(
    r"(?:error\W*)?(?:[45]\d\d\W*)?(?:error|(?:page )?not found|forbidden|access denied"
    r"|just a moment|attention required|service unavailable|(?:error )?[45]\d\d)\W*(?:[|–-].*)?"
)
_CONSENT_HOST = re.compile(r"https?://(?:consent|guce)\.")
_HOME_PAGE = re.compile(r"https?://[^/]+/")

# Sizes are in bytes of UTF-8. A page with more text than this is a wall only if it opens as one.
_MAX_WALL_SIZE = 4000
# A paywall shows a few paragraphs.
_MAX_STUB_SIZE = 1600
_MAX_OFFER_LENGTH = 600
# A one-sentence news flash, under a headline or marked up as an article; and any other page.
_MIN_MARKED_SIZE = 20
_MIN_UNMARKED_SIZE = 60
# A page is a notice when the paragraphs with a notice's phrases are this share of its text.
_NOTICE_SHARE = 0.25


def find_fault(
    body: Body, paragraphs: list[Block], metadata: Metadata, *, is_dated: bool
) -> str | None:
    """Why the page is no article, if it is none. `paragraphs` would be its text."""
    size = _size(paragraphs)
    is_marked = metadata.declares_article or (is_dated and bool(metadata.title))
    if _CONSENT_HOST.match(metadata.url) or _is_notice(CONSENT, paragraphs, is_marked):
        return "consent wall"
    if size < _MAX_STUB_SIZE and _is_stub(body, paragraphs, metadata):
        return "paywall stub"
    is_error = size < _MAX_WALL_SIZE and _ERROR_TITLE.fullmatch(metadata.title.lower())
    if is_error or _is_notice(REFUSAL, paragraphs, is_marked):
        return "error page"
    if is_section(body, metadata) or (_HOME_PAGE.fullmatch(metadata.url) and not is_marked):
        return "section page"
    is_headlined = metadata.headline is not None and any(is_sentence(p.text) for p in paragraphs)
    if size < (_MIN_MARKED_SIZE if is_marked or is_headlined else _MIN_UNMARKED_SIZE):
        return NO_TEXT
    is_placed = is_marked and metadata.headline is not None
    is_doubtful = body.furniture is Furniture.LIKELY and size < MAX_TEASER_SIZE and not is_placed
    return NO_TEXT if is_doubtful or body.furniture is Furniture.CERTAIN else None


def _is_notice(phrases: re.Pattern[str], paragraphs: list[Block], is_marked: bool) -> bool:
    """On a page that is marked as an article, only if little else is left."""
    size = _size(paragraphs)
    if size >= _MAX_WALL_SIZE and not says(phrases, paragraphs[0].text):
        return False
    said = _size([block for block in paragraphs if says(phrases, block.text)])
    return said > _NOTICE_SHARE * size and not (is_marked and size - said > MAX_TEASER_SIZE / 2)


def _is_stub(body: Body, paragraphs: list[Block], metadata: Metadata) -> bool:
    nearby = {block.text for block in (*paragraphs, *body.with_following())}
    if any(says(PAYWALL, text) for text in nearby if len(text) < _MAX_OFFER_LENGTH):
        return True
    is_paid = (
        text_of(metadata.article, "isAccessibleForFree").lower() == "false"
        or metadata.tags.get("article:content_tier") == "locked"
        or body.scope.css_first("[class*=paywall i], [id*=paywall i]") is not None
    )
    is_cut = bool(paragraphs) and paragraphs[-1].text.rstrip("]").endswith(("…", "..."))
    return is_paid and (is_cut or _size(paragraphs) < MAX_TEASER_SIZE)


def _size(blocks: list[Block]) -> int:
    return sum(text_size(block.text) for block in blocks)
