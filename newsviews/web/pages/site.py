"""What belongs to no topic: the stylesheet, signing in, and health."""

from typing import Annotated

from fastapi import APIRouter, Form, Request, Response

from newsviews.web.access import COOKIE, SIGN_IN_PATH, Access
from newsviews.web.parameters import Client
from newsviews.web.rendering import TEMPLATES, go_to, render, render_page
from store.status import system_status
from workers.curation import replay_quarantined

router = APIRouter()

_SIGNED_IN_SECONDS = 30 * 86_400


@router.get("/static/style.css")
def stylesheet() -> Response:
    return Response(TEMPLATES.get_template("style.css").render(), media_type="text/css")


@router.get(SIGN_IN_PATH)
def sign_in_form(request: Request, back: str = "/") -> Response:
    return render(request, "sign_in.html", back=back, error=None)


@router.post(SIGN_IN_PATH)
def sign_in(
    request: Request, token: Annotated[str, Form()] = "", back: Annotated[str, Form()] = "/"
) -> Response:
    access: Access = request.app.state.access
    if not access.is_token(token.strip()):
        return render(request, "sign_in.html", 403, back=back, error="that is not the token")
    response = go_to(back)
    over_https = request.headers.get("origin", "").startswith("https:")
    response.set_cookie(
        COOKIE, access.cookie, _SIGNED_IN_SECONDS, secure=over_https, httponly=True, samesite="lax"
    )
    return response


@router.post("/sign-out")
def sign_out() -> Response:
    response = go_to(SIGN_IN_PATH)
    response.delete_cookie(COOKIE)
    return response


@router.get("/health")
def health(request: Request, redis: Client) -> Response:
    return render_page(request, "health.html", health=system_status(redis))


@router.post("/topics/{name}/replay")
def replay(redis: Client, name: str, article: Annotated[str, Form()]) -> Response:
    replay_quarantined(redis, name, [article])
    return go_to("/health#quarantine")
