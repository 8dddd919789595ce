"""Settings, read once from the environment. Field `redis_url` is `NEWSVIEWS_REDIS_URL`."""

import os
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct, field
from platformdirs import user_data_dir

from pipeline.errors import InputError

_PREFIX = "NEWSVIEWS_"
# A comma inside a URL, as in `?ids=1,2`, separates nothing.
_LIST_ITEM = r"https?://\S+?(?=,https?://|,?\s|,?$)|[^\s,]+"


class Settings(Struct, frozen=True, kw_only=True):
    # Unset, an embedded server keeps its data under `home`.
    redis_url: str | None = None
    home: str = field(default_factory=lambda: user_data_dir("newsviews"))
    # How long a dead process keeps its claim on work.
    lease_seconds: float = 30.0
    # How long one step may spend on one article before it is quarantined.
    step_seconds: float = 60.0

    gdelt_url: str = "https://api.gdeltproject.org"
    bing_news_url: str = "https://www.bing.com"
    google_news_url: str = "https://news.google.com"
    arxiv_url: str = "https://export.arxiv.org"
    europepmc_url: str = "https://www.ebi.ac.uk"
    openalex_url: str = "https://api.openalex.org"
    openalex_key: str | None = None
    # In place of the built-in list of major news feeds.
    default_feeds: tuple[str, ...] | None = None
    # Private `host:port` pairs that may be fetched.
    allowed_hosts: tuple[str, ...] = ()
    # The language that GDELT is asked for, or "any".
    gdelt_language: str = "english"
    # The longest wait for one download.
    fetch_seconds: float = 20.0
    # The size of the page cache that topics share.
    page_cache_megabytes: float = 32.0
    user_agent: str = "newsviews/0.1"
    # Scales the pauses that services ask for. Only loopback stand-ins may run below 1.
    pause_scale: float = 1.0

    webhook_urls: tuple[str, ...] = ()
    slack_webhook_urls: tuple[str, ...] = ()
    webhook_secret: str | None = None
    # Password of the read-only Redis account.
    reader_password: str | None = None
    web_token: str | None = None
    # Where people reach the dashboard, for links in alerts and feeds.
    web_url: str | None = None

    @property
    def home_folder(self) -> Path:
        return Path(self.home).expanduser().absolute()

    def as_environment(self) -> dict[str, str]:
        """The variables that give a child process these same settings."""
        return {
            _PREFIX + name.upper(): " ".join(value) if isinstance(value, tuple) else str(value)
            for name, value in msgspec.structs.asdict(self).items()
            if value is not None
        }


def read_settings(environment: Mapping[str, str] = os.environ) -> Settings:
    """Lists are separated by spaces or commas."""
    values: dict[str, Any] = {}
    for setting in msgspec.structs.fields(Settings):
        variable = _PREFIX + setting.name.upper()
        text = environment.get(variable)
        if text is not None and "tuple" in str(setting.type):
            values[setting.name] = tuple(re.findall(_LIST_ITEM, text))
        elif text:
            values[setting.name] = _convert(text, setting.type, variable)
    return Settings(**values)


def _convert(text: str, kind: type, variable: str) -> Any:
    try:
        return msgspec.convert(text, kind, strict=False)
    except msgspec.ValidationError as error:
        raise InputError(f"{variable} must be a number, not {text!r}") from error
