"""One address for each web article, however it was linked to."""

import re
from functools import lru_cache
from hashlib import blake2b
from urllib.parse import SplitResult, unquote, urljoin, urlsplit, urlunsplit

from pipeline.records.topic import is_web_url

# Parameters that say how a reader arrived or ask for the AMP form. A name is listed only if no
# site would tell articles apart by it: a wrong entry loses articles, a missing one makes a copy.
_NOT_OF_THE_ARTICLE = re.compile(
    r"""(?: (?:utm|itm|mtm|hsa|guce)_\w+ | mc_[ce]id
          | (?:at|ns|pk)_(?:campaign|m?channel|medium|source|kwd|fee|custom\d|link\w+)
          | (?:fb|g|d|ms|y|tw|tt)clid | [gw]braid | gad_source | srsltid | igshid | mkt_tok
          | _ga | _gl | _hsenc | _hsmi | guccounter | ref_src | ref_url | wt[._]mc(?:_id)? | xtor
          | cmp | cmpid | ocid | ncid | icid | ito | smid | smtyp | mbid | ftag | taid
          | phpsessid | jsessionid | _?amp | amp_js_v | amp_gsa | usqp
        )(?:=.*)?
        | (?:output(?:_?type)?|format|view|mode|type)=amp
        | (?:ref|source|src|from|via|partner|mod)=
          (?:rss|atom|feed|home|twitter|facebook|fb|social|share|newsletter|email)[\w.-]*""",
    re.VERBOSE | re.IGNORECASE,
)
_AMP_CACHE = re.compile(
    r"https?://(?:[\w-]+\.cdn\.ampproject\.org/[cv]|(?:www\.)?google(?:\.[a-z]{2,3}){1,2}/amp)"
    r"/(?P<secure>s/)?(?P<rest>[^/.]+\..+)"
)
_AMP_IN_PATH = re.compile(r"^/amp(?=/.)|(?<=.)/amp(?:\.html)?(?=/?$)|[._]amp(?=(?:\.html?)?$)")
_SESSION_IN_PATH = re.compile(r";jsessionid=[^/]*", re.IGNORECASE)
_AMP_HOST = re.compile(r"^amp\.(?=.+\.)")
_EDITION_HOST = re.compile(r"^(?:www\d?|m|mobile|amp)\.(?=.+\.)")
_ORIGIN = re.compile(r"https?://[^/?#]*", re.IGNORECASE)
_DEFAULT_PORTS = {"http": 80, "https": 443}


# A page asks about its own address again for each of its links.
@lru_cache(maxsize=64)
def canonical_url(url: str) -> str:
    """The link to show: no tracking, AMP form, fragment or credentials.

    Fetch the URL as it was given, since a site need not answer at this one.
    """
    url = url.strip()
    if cached := _AMP_CACHE.match(url):
        url = ("https://" if cached["secure"] else "http://") + cached["rest"]
    if not is_web_url(url):
        return url
    parts = urlsplit(url)
    path = _AMP_IN_PATH.sub("", _SESSION_IN_PATH.sub("", parts.path)) or "/"
    kept = (pair for pair in parts.query.split("&") if not _NOT_OF_THE_ARTICLE.fullmatch(pair))
    # Single-page sites name the article after #! or #/.
    route = parts.fragment if parts.fragment.startswith(("!", "/")) else ""
    host = _AMP_HOST.sub("", _host_and_port(parts))
    return urlunsplit((parts.scheme, host, path, "&".join(filter(None, kept)), route))


def article_id(url: str) -> str:
    """Also blind to http or https, www, a closing slash, escapes and the order of parameters."""
    address = canonical_url(url)
    if is_web_url(address):
        parts = urlsplit(address)
        page = _EDITION_HOST.sub("", parts.netloc) + unquote(parts.path).rstrip("/")
        parameters = sorted(map(unquote, parts.query.split("&")))
        address = "\n".join((page, *parameters, parts.fragment))
    return content_id(address)


def content_id(*parts: str) -> str:
    """An id that depends on the parts alone. At 64 bits, a million articles do not collide."""
    return blake2b("\0".join(parts).encode(errors="replace"), digest_size=8).hexdigest()


def outlet(url: str) -> str | None:
    """The domain, without www and the like. None for anything but a web URL."""
    origin = _ORIGIN.match(url.strip())
    if origin is None:
        return None
    return _domain(url if _AMP_CACHE.match(url) else origin.group())


@lru_cache(maxsize=4096)
def _domain(url: str) -> str | None:
    address = canonical_url(url)
    return _EDITION_HOST.sub("", urlsplit(address).hostname or "") if is_web_url(address) else None


def public_url(url: str) -> str:
    """Without credentials, query or fragment, any of which may hold a secret."""
    if not is_web_url(url):
        return re.sub(r"(?<=//)[^/]*@|[?#].*", "", url)
    parts = urlsplit(url)
    return urlunsplit((parts.scheme, _host_and_port(parts), parts.path, "", ""))


def resolve_link(base: str, link: str | None) -> str | None:
    """The web URL that a link on the page at `base` leads to, if it leads to one."""
    try:
        url = urljoin(base, link.strip()) if link and link.strip() else ""
    except ValueError:
        return None
    return url if is_web_url(url) else None


def leads_within_site(base: str, link: str | None) -> bool:
    """Whether a link on the page at `base` leads to another page of the same outlet."""
    base = base or "http://unknown/page"
    target = resolve_link(base, link)
    return bool(
        target and outlet(target) == outlet(base) and article_id(target) != article_id(base)
    )


def _host_and_port(parts: SplitResult) -> str:
    host = (parts.hostname or "").rstrip(".")
    if ":" in host:
        host = f"[{host}]"
    return host if parts.port in (None, _DEFAULT_PORTS[parts.scheme]) else f"{host}:{parts.port}"
