"""Finding a page's running text.

The core is the element with the most prose directly inside it. The text is read from the core or
from an element around it, leaving out furniture and the teasers of other pages.
"""

from typing import NamedTuple

from selectolax.lexbor import LexborHTMLParser, LexborNode

from crawler.pages.furniture import Furniture, furniture, is_inside_sentence
from crawler.pages.markup import Block, read_blocks
from crawler.pages.regions import Region, find_regions

# How much prose counts inside furniture: enough to win only where the page has little else.
_WEIGHTS = {Furniture.NO: 1.0, Furniture.LIKELY: 0.3, Furniture.CERTAIN: 0.02}
# The text is read from the deepest element that has this share of the article's prose.
_CONTAINER_SHARE = 0.8


class Body(NamedTuple):
    blocks: list[Block]
    # The smallest element around both the headline and the text.
    scope: LexborNode
    # What the text was found inside, for want of anything better.
    furniture: Furniture
    is_teaser: bool
    teasers: int
    in_article: bool

    def surroundings(self) -> list[Block]:
        """All the text near the article, furniture included."""
        return read_blocks(self.scope, lambda element: element.tag == "nav")


def find_body(tree: LexborHTMLParser, headline: LexborNode | None, url: str) -> Body | None:
    regions = find_regions(tree, headline, url)
    if not regions:
        return None
    core = max(regions, key=lambda region: region.density * _WEIGHTS[region.enclosed_by])
    path = core.path()
    for region in path:
        region.furniture = Furniture.NO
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
        in_article=any(r.has_headline and r.element.tag == "article" for r in path),
    )


def _read(container: Region, regions: list[Region]) -> list[Block]:
    judged = {region.element.mem_id: region.furniture for region in regions}

    def leave_out(element: LexborNode) -> bool:
        verdict = judged.get(element.mem_id)
        if verdict is None:
            verdict = furniture(element)
        return verdict is not Furniture.NO and not is_inside_sentence(element)

    return read_blocks(container.element, leave_out)
