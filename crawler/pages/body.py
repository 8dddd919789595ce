"""Finding a page's running text.

The core is the element with the most prose directly inside it. The text is read from the core or
from an element around it, leaving out furniture and the teasers of other pages.
"""

from collections.abc import Iterator
from itertools import dropwhile
from typing import NamedTuple

from selectolax.lexbor import LexborHTMLParser, LexborNode

from crawler.pages.furniture import Furniture, furniture, furniture_word, is_inside_sentence
from crawler.pages.markup import Block, read_blocks
from crawler.pages.regions import Region, find_regions

# How much prose counts inside furniture: enough to win only where the page has little else.
_WEIGHTS = {Furniture.NO: 1.0, Furniture.LIKELY: 0.3, Furniture.CERTAIN: 0.02}
# How much more it counts in the <article> of the headline, which sometimes has only the summary.
_IN_ARTICLE = 5
# The text is read from the deepest element that has this share of the article's prose.
_CONTAINER_SHARE = 0.8
_SITE_WIDE = ("nav", "footer")
_FOLLOWING_BLOCKS = 8


class Body(NamedTuple):
    blocks: list[Block]
    # The smallest element around both the headline and the text.
    scope: LexborNode
    # What the text was found inside, for want of anything better.
    furniture: Furniture
    is_teaser: bool
    teasers: int
    in_article: bool

    def surroundings(self) -> Iterator[Block]:
        """All the text near the article, furniture included."""
        return read_blocks(self.scope, lambda element: element.tag == "nav")

    def with_following(self) -> Iterator[Block]:
        """The article's text and what closely follows it, which is where a paywall speaks."""
        around = self.scope.parent if self.scope.tag != "body" else None
        blocks = read_blocks(around or self.scope, lambda element: element.tag in _SITE_WIDE)
        own = {block.text for block in self.blocks}
        since_own = 0
        for block in dropwhile(lambda block: bool(own) and block.text not in own, blocks):
            since_own = 0 if block.text in own else since_own + 1
            if since_own > _FOLLOWING_BLOCKS:
                return
            yield block


def find_body(tree: LexborHTMLParser, headline: LexborNode | None, url: str) -> Body:
    regions = find_regions(tree, headline, url)
    core = max(regions, key=_claim)
    path = core.path()
    _clear_names(path, regions)
    # Parents come before their children.
    for region in reversed(regions):
        if region.parent and region.furniture is Furniture.NO:
            region.parent.prose += region.prose
    scope = next((region for region in path if region.has_headline), path[-1])
    container = next(region for region in path if region.prose >= _CONTAINER_SHARE * scope.prose)
    return Body(
        blocks=_read(container, regions),
        scope=scope.element,
        furniture=core.enclosed_by,
        is_teaser=any(region.is_teaser for region in path),
        teasers=sum(region.is_teaser for region in regions),
        in_article=core.in_article,
    )


def _claim(region: Region) -> float:
    return region.density * _WEIGHTS[region.enclosed_by] * (_IN_ARTICLE if region.in_article else 1)


def _clear_names(path: list[Region], regions: list[Region]) -> None:
    """What holds the core is no furniture, and nor is what is named like it.

    Page builders call every part of an article a widget.
    """
    misleading = {furniture_word(region.element) for region in path if region.furniture} - {""}
    for region in path:
        region.furniture = Furniture.NO
    for region in regions if misleading else ():
        is_by_name = region.furniture is Furniture.LIKELY and not region.is_teaser
        if is_by_name and furniture_word(region.element) in misleading:
            region.furniture = Furniture.NO


def _read(container: Region, regions: list[Region]) -> list[Block]:
    judged = {region.element.mem_id: region.furniture for region in regions}

    def leave_out(element: LexborNode) -> bool:
        verdict = judged.get(element.mem_id)
        if verdict is None or element.tag == "a":
            verdict = furniture(element)
        return verdict is not Furniture.NO and not is_inside_sentence(element)

    return list(read_blocks(container.element, leave_out))
