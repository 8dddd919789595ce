"""A failure as one plain line: a page for people, JSON for programs."""

from urllib.parse import urlencode

from fastapi.exceptions import RequestValidationError
from redis.exceptions import RedisError
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, RedirectResponse, Response

from newsviews.web.access import SIGN_IN_PATH
from newsviews.web.rendering import render
from pipeline.errors import InputError, NewsviewsError, NotFoundError
from store.connection import describe_failure

# Only an error of the last kind is a fault of ours, and is also logged.
HANDLED = (HTTPException, RequestValidationError, NewsviewsError, RedisError, Exception)


def failure_response(request: Request, error: Exception) -> Response:
    status, message = _explain(request, error)
    path = request.scope["path"]
    if path.startswith("/api/") or "text/html" not in request.headers.get("accept", ""):
        # Basic is offered only to feed readers: a browser would answer it with its own dialog.
        scheme = "Basic" if path.endswith(".atom") else "Bearer"
        challenge = {"WWW-Authenticate": f'{scheme} realm="newsviews"'} if status == 401 else None
        return JSONResponse({"error": message}, status, challenge)
    if status == 401:
        wanted = path if request.method == "GET" else "/"
        return RedirectResponse(f"{SIGN_IN_PATH}?{urlencode({'back': wanted})}", 303)
    return render(request, "failure.html", status, code=status, message=message)


def _explain(request: Request, error: Exception) -> tuple[int, str]:
    match error:
        case HTTPException(status_code=404):
            return 404, "there is nothing at this address"
        case HTTPException():
            return error.status_code, error.detail
        case RequestValidationError():
            first = error.errors()[0]
            return 400, f"{first['loc'][-1]}: {first['msg']}"
        case NotFoundError():
            return 404, str(error)
        case InputError():
            return 400, str(error)
        case RedisError():
            return 503, describe_failure(error, request.app.state.store.url)
        case NewsviewsError():
            return 503, str(error)
    return 500, "something went wrong here: the server's log has the details"
