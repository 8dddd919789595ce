"""Who may ask: the checks of Host, Origin and token that every request passes."""

import hmac
from base64 import b64decode
from ipaddress import ip_address
from urllib.parse import urlsplit

from msgspec import Struct
from starlette.exceptions import HTTPException
from starlette.requests import Request

COOKIE = "newsviews"
SIGN_IN_PATH = "/sign-in"
# These tell nothing about any topic, and a health check or a visitor has no token yet.
_OPEN_PATHS = ("/healthz", SIGN_IN_PATH, "/static/style.css", "/static/icon.svg")


class Access(Struct, frozen=True, kw_only=True):
    loopback: bool
    token: str | None
    # Where people reach the dashboard, when that is through a proxy.
    web_url: str | None

    def check(self, request: Request) -> None:
        if self.loopback and not self._is_our_host(request.headers.get("host", "")):
            raise HTTPException(
                403, "this Host is not the dashboard's: behind a proxy, set NEWSVIEWS_WEB_URL"
            )
        if self._is_from_another_site(request):
            raise HTTPException(403, "requests from other websites are refused")
        if self.token and request.scope["path"] not in _OPEN_PATHS and not self._admits(request):
            raise HTTPException(401, "send the token as Authorization: Bearer TOKEN")

    def is_token(self, offered: str) -> bool:
        return self.token is not None and _same(offered, self.token)

    @property
    def cookie(self) -> str:
        """Stands for the token in a browser, so that the token itself is not kept there."""
        return hmac.new((self.token or "").encode(), b"signed in", "sha256").hexdigest()

    def _is_our_host(self, host: str) -> bool:
        """Another website can point its own name at 127.0.0.1, but cannot send one of ours."""
        try:
            name = urlsplit(f"//{host}").hostname or ""
        except ValueError:
            return False
        return is_loopback(name) or name == urlsplit(self.web_url or "").hostname

    def _is_from_another_site(self, request: Request) -> bool:
        headers = request.headers
        if origin := headers.get("origin"):
            ours = (headers.get("host"), urlsplit(self.web_url or "").netloc or None)
            return origin.partition("://")[2] not in ours
        # Following a link is harmless: no GET changes anything, and the other site sees nothing.
        followed_link = request.method == "GET" and headers.get("sec-fetch-dest") == "document"
        return headers.get("sec-fetch-site") in ("cross-site", "same-site") and not followed_link

    def _admits(self, request: Request) -> bool:
        scheme, _, offered = request.headers.get("authorization", "").partition(" ")
        if scheme.lower() == "basic":
            offered = _basic_password(offered)
        return self.is_token(offered) or _same(request.cookies.get(COOKIE, ""), self.cookie)


def is_loopback(host: str) -> bool:
    try:
        return host == "localhost" or ip_address(host).is_loopback
    except ValueError:
        return False


def _basic_password(credentials: str) -> str:
    """Feed readers can send a password, but no bearer token."""
    try:
        return b64decode(credentials).decode().partition(":")[2]
    except ValueError:
        return ""


def _same(offered: str, secret: str) -> bool:
    return hmac.compare_digest(offered.encode(), secret.encode())
