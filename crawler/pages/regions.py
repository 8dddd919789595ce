"""The elements of a page that have prose inside them, and how much."""

from collections import defaultdict
from dataclasses import dataclass

from selectolax.lexbor import LexborHTMLParser, LexborNode

from crawler.pages.furniture import Furniture, furniture
from crawler.pages.markup import text_size
from pipeline.urls import leads_within_site

_HOLDS_TEXT = "p, div, td, li, span, font, section, article, blockquote, pre"
_PARAGRAPHS = ("p", "li", "span", "font", "blockquote", "pre")
_EMPHASIS = ("b", "strong", "i", "em", "q", "small")
_LINKED_HEADINGS = "h1 a, h2 a, h3 a, h4 a, h5 a, a h2, a h3, a h4, li > a:has(+ p)"
# Shorter runs of text are mostly labels, and this much of each longer one does not count.
_LABEL_SIZE = 30
# More prose than this under a linked heading is no teaser.
MAX_TEASER_SIZE = 600
_USUAL_TEASER_SIZE = 200
# Articles follow their headline. Prose counts half once this much other prose has come between.
_HALF_WEIGHT_DISTANCE = 3000
_WEIGHT_BEFORE_HEADLINE = 0.3


@dataclass(slots=True, eq=False)
class Region:
    element: LexborNode
    parent: "Region | None"
    has_headline: bool
    furniture: Furniture
    # The surest furniture among this element and those around it.
    enclosed_by: Furniture = Furniture.NO
    # Inside an <article> element that also holds the headline.
    in_article: bool = False
    is_teaser: bool = False
    # Its own prose, weighted by place, until `find_body` adds that of its children.
    prose: float = 0.0
    # The prose in its paragraphs, and half of that one level further down.
    density: float = 0.0
    # All the prose inside it, unweighted.
    size: int = 0

    def path(self) -> list["Region"]:
        """From here up to the page's body."""
        path = [self]
        while parent := path[-1].parent:
            path.append(parent)
        return path


def find_regions(tree: LexborHTMLParser, headline: LexborNode | None, url: str) -> list[Region]:
    """Parents before their children."""
    # A page of frames has no body.
    regions = _Regions(tree.body or tree.create_node("body"), headline)
    distance = None if headline else 0
    selector = f"body, {_HOLDS_TEXT}, h1, h2, h3" if headline else f"body, {_HOLDS_TEXT}"
    for element in tree.css(selector):
        if headline and element.mem_id == headline.mem_id:
            distance = 0
        elif (size := _prose_size(element)) > 0:
            region = regions.of(element)
            region.size = size
            if distance is None and region.parent:
                region.prose = size * _WEIGHT_BEFORE_HEADLINE
            else:
                region.prose = size / (1 + (distance or 0) / _HALF_WEIGHT_DISTANCE)
            if headline and distance is not None and region.enclosed_by is Furniture.NO:
                distance += size
    found = list(regions.by_element.values())
    _add_up(found)
    regions.mark_teasers(tree.css(_LINKED_HEADINGS), url)
    for region in found:
        if region.parent:
            region.enclosed_by = max(region.furniture, region.parent.enclosed_by)
    return found


class _Regions:
    def __init__(self, body: LexborNode, headline: LexborNode | None) -> None:
        self._root = Region(body, None, has_headline=True, furniture=Furniture.NO)
        self.by_element = {body.mem_id: self._root}
        self._around_headline = set()
        while headline is not None:
            self._around_headline.add(headline.mem_id)
            headline = headline.parent

    def of(self, element: LexborNode) -> Region:
        region, unseen = self._nearest(element)
        for node in reversed(unseen):
            has_headline = node.mem_id in self._around_headline
            kind = Furniture.NO if has_headline else furniture(node)
            if node.tag == "a" and not has_headline and "href" in node.attrs:
                kind = Furniture.CERTAIN
            in_article = region.in_article or (has_headline and node.tag == "article")
            enclosed_by = max(kind, region.enclosed_by)
            region = Region(node, region, has_headline, kind, enclosed_by, in_article)
            self.by_element[node.mem_id] = region
        return region

    def mark_teasers(self, headings: list[LexborNode], url: str) -> None:
        """Regions with only a little prose for each heading that leads to another page."""
        links: dict[Region, list[str | None]] = defaultdict(list)
        for heading in headings:
            region, between = self._nearest(heading)
            link = next((node for node in (*between, region.element) if node.tag == "a"), None)
            if link and not region.has_headline:
                links[region].append(link.attrs.get("href"))
        for region, targets in links.items():
            # An article's own text may have such headings between its paragraphs.
            listed = 0 if region.in_article else len(targets)
            is_slight = region.size <= max(MAX_TEASER_SIZE, _USUAL_TEASER_SIZE * listed)
            if is_slight and leads_within_site(url, targets[0]):
                region.is_teaser = True
                region.furniture = max(region.furniture, Furniture.LIKELY)

    def _nearest(self, element: LexborNode) -> tuple[Region, list[LexborNode]]:
        between = []
        node: LexborNode | None = element
        while node is not None and node.mem_id not in self.by_element:
            between.append(node)
            node = node.parent
        return self.by_element[node.mem_id] if node else self._root, between


def _add_up(regions: list[Region]) -> None:
    for region in reversed(regions):
        parent = region.parent
        if parent:
            parent.size += region.size
        if not region.prose:
            continue
        tag = region.element.tag
        is_paragraph = tag in _PARAGRAPHS or (tag == "div" and region.size < MAX_TEASER_SIZE)
        holder = parent if parent and is_paragraph else region
        # A paragraph that is furniture itself adds nothing to the element around it.
        if holder is region or region.furniture is Furniture.NO:
            holder.density += region.prose
            if holder.parent and holder.furniture is Furniture.NO:
                holder.parent.density += region.prose / 2


def _prose_size(element: LexborNode) -> int:
    """Its own text, not that of the links or other elements in it."""
    text = element.text(deep=False, strip=True)
    if len(text) <= _LABEL_SIZE and element.tag == "p":
        emphasised = (child for child in element.iter() if child.tag in _EMPHASIS)
        text += "".join(child.text(strip=True) for child in emphasised)
    size = text_size(text)
    # A paragraph counts however short it is, or a page of short ones would have no prose.
    return max(size - _LABEL_SIZE, 1) if size and element.tag == "p" else size - _LABEL_SIZE
