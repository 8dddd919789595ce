"""Turning a template into a page."""

import re
from datetime import UTC, datetime
from urllib.parse import urlencode

from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse

from newsviews.exports import FORMATS
from newsviews.exports.templating import html_templates
from newsviews.wording import counted
from store.agenda import STAGES
from store.heartbeats import SCHEDULER, live_roles

_UNITS = (("day", 86_400), ("hour", 3600), ("minute", 60))


def _from_now(timestamp: str) -> str:
    """Such as "5 minutes ago" or "in 2 hours"."""
    seconds = (datetime.fromisoformat(timestamp) - datetime.now(UTC)).total_seconds()
    for unit, length in _UNITS:
        if abs(seconds) >= length:
            span = counted(round(abs(seconds) / length), unit)
            return f"in {span}" if seconds > 0 else f"{span} ago"
    return "in a moment" if seconds > 0 else "just now"


def _link_with(request: Request, **changes: object) -> str:
    """This page, with some of its parameters changed."""
    return "?" + urlencode({**request.query_params, **changes})


TEMPLATES = html_templates("newsviews.web")
TEMPLATES.filters.update(from_now=_from_now, link_with=_link_with)
TEMPLATES.globals.update(formats=FORMATS)


def render(
    request: Request, template: str, status_code: int = 200, /, **shown: object
) -> HTMLResponse:
    return HTMLResponse(
        TEMPLATES.get_template(template).render(shown, request=request), status_code
    )


def render_page(
    request: Request, template: str, status_code: int = 200, /, **shown: object
) -> HTMLResponse:
    """With a notice of any process that the dashboard needs and that is not running."""
    roles = live_roles(request.app.state.store.redis)
    unstaffed = [stage for stage in STAGES if stage not in roles]
    return render(
        request,
        template,
        status_code,
        unstaffed=unstaffed,
        unscheduled=SCHEDULER not in roles,
        **shown,
    )


def go_to(path: str) -> RedirectResponse:
    """After a form. `path` may come from the request, so it is kept on this site."""
    is_local = re.fullmatch(r"/(?![/\\])[!-~]*", path)
    return RedirectResponse(path if is_local else "/", 303)
