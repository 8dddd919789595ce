"""An export as a download."""

from itertools import chain

from redis import Redis
from starlette.responses import StreamingResponse

from newsviews.exports import FORMATS, FormatName, export
from store.articles import load_some
from store.reports import load_report


def download(redis: Redis, name: str, format: FormatName, opening: str = "") -> StreamingResponse:
    report, chosen = load_report(redis, name), FORMATS[format]
    ids = [article.id for article in report.articles] if chosen.needs_articles else []
    articles = list(load_some(redis, name, ids).values())
    return StreamingResponse(
        chain([opening], export(report, articles, format)),
        media_type=chosen.media_type,
        headers={"Content-Disposition": f'attachment; filename="{name}{chosen.suffix}"'},
    )
