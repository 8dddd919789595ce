"""The Jinja set-up that pages and briefings share. Every value is escaped for its format."""

import re
from urllib.parse import quote

from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from newsviews import wording
from pipeline.records.topic import is_web_url

_MARKDOWN_MARKS = re.compile(r"[\\`*_\[\]|~#]|^[-+=]")
_LIST_NUMBER = re.compile(r"^\d+(?=[.)] )")
_ENTITY_START = re.compile(r"&(?=#?\w+;)")
_FILTERS = (
    wording.attribution,
    wording.counted,
    wording.day_name,
    wording.days_name,
    wording.first_sighting,
    wording.gaps,
    wording.losses,
    wording.percent,
    wording.row_name,
    wording.scope,
    wording.subject,
    wording.support,
)


def html_templates(*packages: str) -> Environment:
    """The templates of the packages, and then the shared ones."""
    environment = _environment(*packages)
    environment.autoescape = True
    environment.finalize = lambda value: (
        wording.without_controls(value) if type(value) is str else value
    )
    return environment


def markdown_templates() -> Environment:
    environment = _environment()
    environment.finalize = lambda value: _markdown_text(value) if type(value) is str else value
    # Brackets and spaces would end the link early. Markup is left as it is.
    environment.filters["link_target"] = lambda url: Markup(quote(url, safe="%/:?#@!$&+,;=~"))
    return environment


def _environment(*packages: str) -> Environment:
    environment = Environment(
        loader=ChoiceLoader([PackageLoader(name) for name in (*packages, "newsviews.exports")]),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        auto_reload=False,
    )
    environment.filters.update({function.__name__: function for function in _FILTERS})
    environment.tests["web_url"] = lambda url: bool(url) and is_web_url(url)
    return environment


def _markdown_text(text: str) -> str:
    # Entities, because not every Markdown reader lets a backslash escape an angle bracket.
    marked = _MARKDOWN_MARKS.sub(r"\\\g<0>", _ENTITY_START.sub("&amp;", wording.one_line(text)))
    return _LIST_NUMBER.sub(r"\g<0>\\", marked).replace("<", "&lt;").replace(">", "&gt;")
