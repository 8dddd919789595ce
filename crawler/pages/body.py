"""Finding the element that holds a page's running text, and reading that text."""

from dataclasses import dataclass, field

from selectolax.lexbor import LexborHTMLParser, LexborNode

from crawler.pages.furniture import Furniture, furniture
from crawler.pages.markup import NOT_TEXT, Block, read_blocks

_HOLDS_TEXT = "p, div, td, li, span, font, section, article, blockquote, pre, body"
# Shorter runs of text are mostly labels, and this much of each longer one does not count.
_MIN_PROSE_LENGTH = 40
# The article is the deepest element with this share of the page's prose.
_CONTAINER_SHARE = 0.7
# How much prose counts inside furniture: enough to win only where the page has no other.
_WEIGHTS = {Furniture.NO: 1.0, Furniture.LIKELY: 0.2, Furniture.CERTAIN: 0.02}


@dataclass(slots=True)
class _Region:
    """An element with prose somewhere inside it."""

    element: LexborNode
    furniture: Furniture
    own_prose: float = 0.0
    prose: float = 0.0
    children: list["_Region"] = field(default_factory=list)


def find_container(tree: LexborHTMLParser) -> LexborNode | None:
    """Scripts and the like are removed from the tree on the way."""
    tree.strip_tags(list(NOT_TEXT))
    if tree.body is None:
        return None
    region = _weigh(tree.body)
    total = region.prose
    while region.children:
        heaviest = max(region.children, key=lambda child: child.prose)
        is_paragraph = heaviest.element.tag in ("p", "li", "ul", "ol", "blockquote", "span")
        if is_paragraph or heaviest.prose < _CONTAINER_SHARE * region.prose:
            break
        region = heaviest
    return region.element


def read_body(container: LexborNode) -> list[Block]:
    return read_blocks(container, lambda element: furniture(element) is not Furniture.NO)


def _weigh(body: LexborNode) -> _Region:
    root = _Region(body, Furniture.NO)
    regions = {body.mem_id: root}
    headline = body.css_first("h1")
    around_headline = set()
    while headline is not None:
        around_headline.add(headline.mem_id)
        headline = headline.parent
    for element in body.css(_HOLDS_TEXT):
        if (length := _prose_length(element)) <= 0:
            continue
        unseen = []
        node: LexborNode | None = element
        while node is not None and node.mem_id not in regions:
            unseen.append(node)
            node = node.parent
        region = regions[node.mem_id] if node else root
        for node in reversed(unseen):
            kind = Furniture.NO if node.mem_id in around_headline else furniture(node)
            regions[node.mem_id] = child = _Region(node, kind)
            region.children.append(child)
            region = child
        region.own_prose = length
    # Parents were added before their children.
    for region in reversed(regions.values()):
        inside = region.own_prose + sum(child.prose for child in region.children)
        region.prose = inside * _WEIGHTS[region.furniture]
    return root


def _prose_length(element: LexborNode) -> int:
    text = element.text(deep=False, strip=True)
    if len(text) <= _MIN_PROSE_LENGTH and element.tag == "p":
        text = element.text(strip=True)
    return len(text) - _MIN_PROSE_LENGTH
