"""Why a fetch gave nothing. Messages are shown to people, so they hold no path or query."""

from http.client import responses

from pipeline.errors import InputError
from store.page_cache import Reply


class FetchError(Exception):
    """A failure that may well be over by the next run."""


class SilenceError(FetchError):
    """The host took the request but gave no whole answer. Worth one more try."""


class LastingError(FetchError):
    """Asking again will probably give the same answer."""


class BlockedError(FetchError):
    """robots.txt or a guard forbids the fetch."""


class ThrottledError(FetchError):
    """The host asks for a longer pause than this run may wait."""


# How a listing fails that is absent, forbidden or malformed.
UNREADABLE = (FetchError, InputError)


def require_success(reply: Reply) -> Reply:
    if 200 <= reply.status < 300:
        return reply
    status = f"HTTP {reply.status} {responses.get(reply.status, '')}".strip()
    passing = reply.status >= 500 or reply.status == 408
    raise (FetchError if passing else LastingError)(f"the server answered {status}")
