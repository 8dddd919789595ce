"""An alert as a message for Slack's incoming webhooks, and those of Mattermost and others."""

from html import escape

from pipeline.records.event import CollectorData, Event, ViewData
from pipeline.records.quote import Quote

_HEADINGS = {"view.new": "New view", "view.growing": "Surge"}


def slack_message(event: Event, quote: Quote | None, web_url: str | None) -> dict[str, object]:
    """Markup is off and the three control characters are escaped, so a headline pings nobody."""
    data, page = event.data, f"/topics/{event.topic}"
    lines = []
    if isinstance(data, CollectorData):
        lines.append(f"{event.topic}: {data.collector} has failed {data.failures} runs in a row")
        lines.append(data.error)
    elif isinstance(data, ViewData):
        page += f"/views/{data.view}"
        outlets = f"{data.outlets} outlet{'' if data.outlets == 1 else 's'}"
        lines.append(f"{_HEADINGS[event.type]} in {event.topic}: {data.label}")
        lines.append(f"{data.reports} independent reports, {outlets}")
    if quote:
        lines.append(f"“{quote.text}”" + (f" ({quote.source})" if quote.source else ""))
    if web_url:
        lines.append(web_url.rstrip("/") + page)
    # Mattermost reads a bare @channel as a mention. A space of no width breaks it.
    text = escape("\n".join(lines), quote=False).replace("@", "@\u200b")
    return {"text": text, "mrkdwn": False, "unfurl_links": False}
