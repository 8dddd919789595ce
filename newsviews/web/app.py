"""The application: pages, API and monitoring behind one gate."""

from importlib.metadata import version

from fastapi import FastAPI
from fastapi.staticfiles import StaticFiles

from newsviews.web import api, monitoring, pages
from newsviews.web.access import Access
from newsviews.web.api.routing import add_schemas
from newsviews.web.failures import HANDLED, failure_response
from newsviews.web.gate import Gate
from pipeline.errors import InputError
from store.connection import Store


def create_app(store: Store, *, loopback: bool = True) -> FastAPI:
    """`loopback` says whether only this machine can connect."""
    settings = store.settings
    if not loopback and not settings.web_token:
        raise InputError(
            "to listen on an address that other machines can reach, "
            "set NEWSVIEWS_WEB_TOKEN to a long random secret"
        )
    # FastAPI's documentation pages load their scripts from another host.
    app = FastAPI(title="newsviews", version=version("newsviews"), docs_url=None, redoc_url=None)
    app.state.store = store
    app.state.access = Access(loopback=loopback, token=settings.web_token, web_url=settings.web_url)
    app.add_middleware(Gate, access=app.state.access)
    for kind in HANDLED:
        app.add_exception_handler(kind, failure_response)
    for router in (*api.ROUTERS, monitoring.router):
        app.include_router(router)
    for router in pages.ROUTERS:
        app.include_router(router, include_in_schema=False)
    app.mount("/static", StaticFiles(packages=[("newsviews.web", "static")]))
    app.openapi = lambda: add_schemas(FastAPI.openapi(app), api.ROUTERS)  # type: ignore[method-assign]
    return app
