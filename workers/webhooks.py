"""Sends alerts to webhooks. An alert is acknowledged only after its receiver has accepted it."""

import hmac
import logging
import time
from contextlib import suppress
from datetime import timedelta
from http import HTTPStatus
from http.client import HTTPException
from typing import NamedTuple
from urllib import request
from urllib.error import HTTPError
from urllib.parse import urlsplit

from msgspec import json
from redis import Redis

from pipeline.errors import InputError, NotFoundError
from pipeline.records.event import Event, ViewData, decode_event
from pipeline.records.topic import is_web_url
from pipeline.slack import slack_message
from pipeline.urls import content_id
from store import alerts
from store.reports import load_view_card
from store.settings import Settings

_log = logging.getLogger(__name__)

_TIMEOUT_SECONDS = 10
# One slow receiver keeps the others waiting for no longer than this and one request.
_TURN_SECONDS = 10
# Pauses after failures double from a second up to this.
_LONGEST_PAUSE_SECONDS = 600
_GIVE_UP_AFTER = timedelta(days=7)
# Replies that fault one message. After any other failure, the next would fare no better.
_BAD_MESSAGE = (
    HTTPStatus.BAD_REQUEST,
    HTTPStatus.REQUEST_ENTITY_TOO_LARGE,
    HTTPStatus.UNPROCESSABLE_ENTITY,
)


class _Receiver(NamedTuple):
    url: str
    slack: bool

    @property
    def id(self) -> str:
        return content_id(self.url, str(self.slack))

    @property
    def host(self) -> str | None:
        """All that may be logged: a webhook's path is its password."""
        return urlsplit(self.url).hostname


def check_webhooks(settings: Settings) -> None:
    if settings.webhook_urls and not settings.webhook_secret:
        raise InputError("NEWSVIEWS_WEBHOOK_URLS needs NEWSVIEWS_WEBHOOK_SECRET, to sign alerts")
    for url, _ in _receivers(settings):
        if not (is_web_url(url) and url.isascii()) or urlsplit(url).username:
            raise InputError("a webhook must be a plain http or https URL, with no user name")


def deliver_pending(redis: Redis, settings: Settings) -> int:
    """How many alerts were delivered. The rest wait for a later call, from any process."""
    delivered = 0
    for receiver in _receivers(settings):
        with alerts.turn_to_send(redis, receiver.id, _TURN_SECONDS + 2 * _TIMEOUT_SECONDS) as ours:
            delivered += _take_turn(redis, settings, receiver) if ours else 0
    return delivered


def _receivers(settings: Settings) -> list[_Receiver]:
    signed = [_Receiver(url, slack=False) for url in settings.webhook_urls]
    return signed + [_Receiver(url, slack=True) for url in settings.slack_webhook_urls]


def _take_turn(redis: Redis, settings: Settings, receiver: _Receiver) -> int:
    deadline = time.monotonic() + _TURN_SECONDS
    delivered, failure = 0, None
    for alert in alerts.waiting_alerts(redis, receiver.id):
        if time.monotonic() > deadline:
            break
        if alert.body is None or alert.age > _GIVE_UP_AFTER:
            _log.warning("gave up on an old alert for the webhook at %s", receiver.host)
            alerts.acknowledge(redis, receiver.id, alert)
            continue
        event = decode_event(alert.body)
        body = _slack_body(redis, event, settings) if receiver.slack else alert.body
        try:
            _post(receiver.url, event, body, settings)
        except (OSError, HTTPException) as error:
            failure = error
            if not (isinstance(error, HTTPError) and error.code in _BAD_MESSAGE):
                break
        else:
            alerts.acknowledge(redis, receiver.id, alert)
            delivered += 1
    if failure:
        _back_off(redis, receiver, failure)
    elif delivered:
        alerts.forget_failures(redis, receiver.id)
    return delivered


def _back_off(redis: Redis, receiver: _Receiver, failure: Exception) -> None:
    asked = failure.headers.get("Retry-After", "") if isinstance(failure, HTTPError) else ""
    doubled = 2 ** (alerts.count_failure(redis, receiver.id) - 1)
    pause = min(max(doubled, int(asked[:9]) if asked.isdecimal() else 0), _LONGEST_PAUSE_SECONDS)
    _log.warning("the webhook at %s failed (%s): next try in %d s", receiver.host, failure, pause)
    alerts.pause_receiver(redis, receiver.id, pause)


def _slack_body(redis: Redis, event: Event, settings: Settings) -> bytes:
    quotes = []
    if isinstance(event.data, ViewData):
        with suppress(NotFoundError):
            quotes = load_view_card(redis, event.topic, event.data.view).quotes
    return json.encode(slack_message(event, next(iter(quotes), None), settings.web_url))


def _post(url: str, event: Event, body: bytes, settings: Settings) -> None:
    headers = {
        "Content-Type": "application/json",
        "User-Agent": settings.user_agent,
        "X-Newsviews-Id": event.id,
        "X-Newsviews-Event": event.type,
    }
    if settings.webhook_secret:
        signature = hmac.new(settings.webhook_secret.encode(), body, "sha256").hexdigest()
        headers["X-Newsviews-Signature"] = f"sha256={signature}"
    opener = request.build_opener(_NoRedirects)
    opener.open(request.Request(url, body, headers), timeout=_TIMEOUT_SECONDS).close()


class _NoRedirects(request.HTTPRedirectHandler):
    """A redirected POST loses its body, and would then pass for delivered."""

    def redirect_request(self, *_: object, **__: object) -> None:
        return None
