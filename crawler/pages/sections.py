"""Recognising section pages, whose text is the teasers of other pages."""

from collections.abc import Callable
from dataclasses import dataclass

from crawler.pages.body import Body
from crawler.pages.markup import HEADINGS, Block, text_size
from crawler.pages.metadata import Metadata
from crawler.pages.regions import MAX_TEASER_SIZE
from crawler.pages.schema_org import types_of
from pipeline.urls import leads_within_site

# An article may point to two others. A section has more, and they are most of its text.
_MIN_TEASERS = 3
_TEASER_SHARE = 0.6
# In bytes of UTF-8. Less than the first is a byline or a date; less than the second, a name.
_MIN_TEASER_SIZE = 40
_MIN_HEADLINE_SIZE = 20


def is_section(body: Body, metadata: Metadata) -> bool:
    if body.teasers >= _MIN_TEASERS and body.is_teaser:
        return True
    # Templates mark every page as an article, but a section's name is no headline.
    has_headline = text_size(metadata.title) >= _MIN_HEADLINE_SIZE
    if has_headline and metadata.declares_article:
        return False
    is_marked = metadata.declares_article or body.in_article
    runs = _runs(body.blocks, lambda block: _opens_teaser(block, metadata, has_headline, is_marked))
    size = sum(run.size for run in runs)
    is_listing = max(body.teasers, len(runs) - 1) >= _MIN_TEASERS or any(
        "CollectionPage" in types_of(item) for item in metadata.items
    )
    if is_listing and not has_headline and not body.in_article and size < MAX_TEASER_SIZE:
        return True
    teasers = [
        run.size
        for run in runs[1:]
        if run.size > _MIN_TEASER_SIZE and (run.under_linked_heading or run.size < MAX_TEASER_SIZE)
    ]
    return len(teasers) >= _MIN_TEASERS and sum(teasers) > _TEASER_SHARE * size


def _opens_teaser(block: Block, metadata: Metadata, has_headline: bool, is_marked: bool) -> bool:
    """The more a page looks like an article, the more a block has to look like a teaser."""
    is_heading = block.tag in HEADINGS
    leads_on = bool(block.link) and leads_within_site(metadata.url, block.link)
    if has_headline:
        return leads_on and block.is_link and (is_heading or not is_marked)
    return leads_on or (is_heading and not is_marked and block.tag != "h1")


@dataclass
class _Run:
    """The text from the opening of one possible teaser to that of the next."""

    under_linked_heading: bool
    size: int = 0


def _runs(blocks: list[Block], opens_run: Callable[[Block], bool]) -> list[_Run]:
    runs = [_Run(under_linked_heading=False)]
    for block in blocks:
        if opens_run(block):
            runs.append(_Run(block.is_link and block.tag in HEADINGS))
        if not block.is_link:
            runs[-1].size += text_size(block.text)
    return runs
