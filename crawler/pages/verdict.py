"""Telling articles from consent walls, paywall stubs, error pages and section pages.

Articles can be about cookies or paywalls, so the phrases here are those that address the reader,
and they count only outside quotations and where there is little other text.
"""

import re

from crawler.pages.body import Body
from crawler.pages.furniture import Furniture
from crawler.pages.markup import HEADINGS, Block, text_size
from crawler.pages.metadata import Metadata
from crawler.pages.regions import MAX_TEASER_SIZE
from crawler.pages.schema_org import text_of, types_of
from pipeline.urls import leads_within_site

_CONSENT = re.compile(
    r"""\b(?:we|our\ partners|(?:this|our)\ (?:web)?site|wir|diese\ (?:web)?se?ite|nous|ce\ site
            |nosotros|este\ sitio|questo\ sito|wij)\b[^.]{0,80}
        \b(?:cookies?|personal\ data|on\ (?:a|your)\ device)\b
      | \b(?:utilizamos|usamos|utilizziamo)\ cookie
      | \b(?:accept|reject|allow)\ (?:all\b(?!\ \w)|(?:all\ |our\ )?cookies)
      | \balle\ akzeptieren | \btout\ accepter | \baceptar\ tod
      | \bwe\ (?:value|respect|care\ about)\ your\ privacy | \bbefore\ you\ continue\ to
      | \byour\ (?:consent|(?:cookie|privacy)\ (?:settings|choices|preferences))\b""",
    re.VERBOSE,
)
_PAYWALL = re.compile(
    r"""\b(?:subscribe|subscription|subscriber|(?:sign|log)\ ?(?:in|up)|register|account|member)\b
        [^.]{0,60}\bto\ (?:continue|keep\ reading|unlock|(?:read|access|view)\ (?:on|th|more|it))
      | \b(?:to\ (?:continue|keep)\ reading|(?:continue|keep)\ reading\ (?:with|by|for)
            |(?:to\ read|unlock)\ (?:the\ (?:full|rest)|this\ (?:article|story)))\b
      | \balready\ (?:a\ (?:\w+\ )?(?:subscriber|member)|have\ an?\ (?:account|subscription)
                     |subscribed)\?
      | \bthis\ (?:\w+\ )?(?:article|story|content|post)\ is\ [^.]{0,40}(?:subscribers|members)
      | ^(?:for\ )?subscribers?[\ -]only
      | \byou(?:['’]ve|\ have)\ [^.]{0,40}(?:free\ (?:articles?|stories)|(?:article|monthly)\ limit)
      | \bweiterlesen\ mit | \bjetzt\ weiterlesen | \bum\ weiterzulesen | \bbereits\ abonnent
      | \bréservée?\ (?:aux|à\ nos)\ abonnés | \bdéjà\ abonné | \bpour\ lire\ la\ suite
      | \bpara\ (?:seguir|continuar)\ leyendo | \bexclusivo\ para\ suscriptores
      | \bya\ eres\ suscriptor | \briservato\ agli\ abbonati""",
    re.VERBOSE,
)
_REFUSAL = re.compile(
    r"""\b(?:enable|turn\ on|requires?)\ (?:javascript|js)\b | \bjavascript\ is\ (?:disabled|required)
      | \b(?:verify(?:ing)?|confirm|prove)\ (?:that\ )?you(?:['’]re|\ are)\ (?:a\ |not\ a\ )?
        (?:human|robot) | \bchecking\ (?:your\ browser|if\ the\ site)
      | \bpage\ (?:that\ )?you(?:['’]re|\ are|\ were)?\ (?:looking\ for|requested)
      | \byou\ (?:do\ not|don['’]t)\ have\ permission\ to\ access | \bdisable\ your\ ad\ ?blocker
      | \bnot\ available\ in\ your\ (?:country|region)""",
    re.VERBOSE,
)
_ERROR_TITLE = re.compile(
    r"(?:error\W*)?(?:[45]\d\d\W*)?(?:error|(?:page )?not found|forbidden|access denied"
    r"|just a moment|attention required|service unavailable|(?:error )?[45]\d\d)\W*(?:[|–-].*)?"
)
_REPORTED = re.compile(r"""^["“„«]|\b(?:said|says|told|wrote|sagte)\b""")
_CONSENT_HOST = re.compile(r"https?://(?:consent|guce)\.")

# Sizes are in bytes of UTF-8. A page with more text than this is no wall, whatever it says.
_MAX_WALL_SIZE = 4000
# A paywall shows a paragraph or three.
_MAX_STUB_SIZE = 1200
# A one-sentence news flash, on a page that is marked up as an article; and on any other page.
_MIN_MARKED_SIZE = 40
_MIN_UNMARKED_SIZE = 100
_MIN_TEASERS = 3
_TEASER_SHARE = 0.7
# A block that is this much link is a headline or a menu item.
LINK_SHARE = 0.8


def is_notice(block: Block) -> bool:
    """A line about cookies or subscribing that stands among an article's own paragraphs."""
    text = block.text.lower()
    return _addresses_reader(_PAYWALL, text) or (
        "cookie" in text and _addresses_reader(_CONSENT, text)
    )


def find_fault(body: Body, paragraphs: list[Block], metadata: Metadata, dated: bool) -> str | None:
    """Why the page is no article, if it is none. `paragraphs` would be its text."""
    size = _size(paragraphs)
    is_marked = metadata.declares_article or (dated and bool(metadata.title))
    if _CONSENT_HOST.match(metadata.url) or (size < _MAX_WALL_SIZE and _is_consent(paragraphs)):
        return "consent wall"
    if size < _MAX_WALL_SIZE and _ERROR_TITLE.fullmatch(metadata.title.lower()):
        return "error page"
    if size < _MAX_STUB_SIZE:
        if _is_stub(body, paragraphs, metadata):
            return "paywall stub"
        if 2 * _size(_saying(_REFUSAL, paragraphs)) > size / 2:
            return "error page"
    if _is_section(body, size, metadata, dated):
        return "section page"
    too_short = size < (_MIN_MARKED_SIZE if is_marked else _MIN_UNMARKED_SIZE)
    in_furniture = body.furniture is Furniture.CERTAIN or (
        body.furniture and size < MAX_TEASER_SIZE and not is_marked
    )
    return "no article text" if too_short or in_furniture else None


def _is_consent(paragraphs: list[Block]) -> bool:
    return 4 * _size(_saying(_CONSENT, paragraphs)) > _size(paragraphs)


def _is_stub(body: Body, paragraphs: list[Block], metadata: Metadata) -> bool:
    if _saying(_PAYWALL, body.surroundings()):
        return True
    is_paid = text_of(metadata.article, "isAccessibleForFree").lower() == "false"
    is_paid = is_paid or metadata.tags.get("article:content_tier") == "locked"
    is_cut = bool(paragraphs) and paragraphs[-1].text.rstrip("]").endswith(("…", "..."))
    has_barrier = body.scope.css_first("[class*=paywall i], [id*=paywall i]") is not None
    return (is_paid or has_barrier) and (is_cut or _size(paragraphs) < MAX_TEASER_SIZE)


def _is_section(body: Body, size: int, metadata: Metadata, dated: bool) -> bool:
    if body.teasers >= _MIN_TEASERS and body.is_teaser:
        return True
    if metadata.declares_article:
        return False
    # The sizes of the runs of text between links to other pages, and whether those are headings.
    runs, headed = [0], [False]
    for block in body.blocks:
        if _is_headline(block, metadata.url):
            runs.append(0)
            headed.append(block.tag in HEADINGS)
        else:
            runs[-1] += text_size(block.text)
    if size < MAX_TEASER_SIZE and not body.in_article and not dated:
        is_listing = any("CollectionPage" in types_of(item) for item in metadata.items)
        if is_listing or max(body.teasers, len(runs) - 1) >= _MIN_TEASERS:
            return True
    teasers = [
        run
        for run, is_headed in zip(runs[1:], headed[1:], strict=True)
        if run > _MIN_MARKED_SIZE and (is_headed or run < MAX_TEASER_SIZE)
    ]
    return len(teasers) >= _MIN_TEASERS and sum(teasers) > _TEASER_SHARE * sum(runs)


def _is_headline(block: Block, url: str) -> bool:
    return block.linked >= LINK_SHARE and leads_within_site(url, block.link)


def _saying(phrases: re.Pattern[str], blocks: list[Block]) -> list[Block]:
    return [block for block in blocks if _addresses_reader(phrases, block.text.lower())]


def _addresses_reader(phrases: re.Pattern[str], text: str) -> bool:
    return bool(phrases.search(text)) and not _REPORTED.search(text)


def _size(blocks: list[Block]) -> int:
    return sum(text_size(block.text) for block in blocks)
