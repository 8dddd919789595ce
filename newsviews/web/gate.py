"""What happens around every request: access, limits on size, headers and ETags."""

from zlib import crc32

from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from newsviews.web.access import Access
from newsviews.web.failures import failure_response

MAX_REQUEST_MEGABYTES = 1
MAX_UPLOAD_MEGABYTES = 50

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; style-src 'self'; script-src 'self'; img-src 'self'; "
        "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    # A publisher is not told which topic linked to it.
    "Referrer-Policy": "same-origin",
    "Cache-Control": "private, no-cache",
}


class Gate:
    def __init__(self, app: ASGIApp, access: Access) -> None:
        self._app = app
        self._access = access

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        request = Request(scope)
        app = self._app
        try:
            self._access.check(request)
        except HTTPException as refusal:
            app = failure_response(request, refusal)
        # The server drops the body of a reply to HEAD, so every GET route can answer it.
        routed = {**scope, "method": "GET"} if request.method == "HEAD" else scope
        return await app(routed, _limited(request, receive), _finished(request, send))


def _limited(request: Request, receive: Receive) -> Receive:
    """Starlette's own limit cannot say how much is allowed."""
    is_upload = request.scope["path"].endswith("/uploads")
    megabytes = MAX_UPLOAD_MEGABYTES if is_upload else MAX_REQUEST_MEGABYTES
    declared = int(request.headers.get("content-length", 0))
    received = 0

    async def receive_within_limit() -> Message:
        nonlocal received
        message = await receive()
        received += len(message.get("body", b""))
        if max(declared, received) > megabytes * 2**20:
            what = "an upload" if is_upload else "a request"
            raise HTTPException(413, f"{what} may hold at most {megabytes} MB")
        return message

    return receive_within_limit


def _finished(request: Request, send: Send) -> Send:
    """Holds a reply's head back until its body shows what the ETag is."""
    head: Message | None = None

    async def send_finished(message: Message) -> None:
        nonlocal head
        if message["type"] == "http.response.start":
            head = message
            return
        if head:
            headers = MutableHeaders(scope=head)
            headers.update(_HEADERS)
            is_read = request.method in ("GET", "HEAD") and head["status"] == 200
            if is_read and not message.get("more_body"):
                headers["ETag"] = f'"{len(message["body"]):x}-{crc32(message["body"]):x}"'
                if headers["ETag"] in request.headers.get("if-none-match", ""):
                    head["status"], message["body"] = 304, b""
                    del headers["Content-Length"]
            await send(head)
            head = None
        await send(message)

    return send_finished
