"""The demo's invented articles, dated back from today."""

import tomllib
from datetime import date, timedelta
from importlib.resources import files

from pipeline.records.article import Article
from pipeline.records.window import Window

NAME = "ferry-fiction"
QUERY = "ferry"
WINDOW = Window(last="14d")
NOTICE = "Fiction: every outlet, person, place and event on this site is invented."


def fictional_articles(today: date) -> list[Article]:
    source = files("newsviews.demo").joinpath("fiction.toml").read_text(encoding="utf-8")
    return [
        Article(
            id=str(number),
            title=entry["title"],
            text=entry["text"].replace("\n", "\n\n"),
            source=entry["source"],
            published=(today - timedelta(days=entry["age"])).isoformat(),
        )
        for number, entry in enumerate(tomllib.loads(source)["article"])
    ]
