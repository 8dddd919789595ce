import click

from newsviews.cli.options import json_option
from newsviews.cli.stored import users_store
from newsviews.cli.terminal import show, show_json
from newsviews.wording import one_line
from pipeline.errors import InputError
from pipeline.records.topic import is_web_url
from store.coverage import explain_url


@click.command()
@click.argument("url")
@json_option
def command(url: str, as_json: bool) -> None:
    """It answers for every topic whose collectors came upon the URL."""
    if not is_web_url(url):
        raise InputError(f"{url!r} is not an http or https URL")
    with users_store() as store:
        fates = explain_url(store.redis, url)
    if as_json:
        show_json(fates)
        return
    for fate in fates:
        outcome = ": ".join(filter(None, [fate.outcome.replace("_", " "), fate.reason]))
        show(one_line(f"{fate.topic}: {outcome}"))
        dated = f"; published {fate.published}, from {fate.date_origin}" if fate.published else ""
        show(f"    found by {one_line(fate.collector)}, recorded {fate.time}{dated}", dim=True)
    if not fates:
        show("No topic's collectors have come upon that URL.")
