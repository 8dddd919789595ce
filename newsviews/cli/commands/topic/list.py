import click

from newsviews.cli.commands.topic.summary import show_summaries, summarize
from newsviews.cli.options import json_option
from newsviews.cli.stored import users_store
from newsviews.cli.terminal import show, show_json
from store.topics import list_topics


@click.command()
@json_option
def command(as_json: bool) -> None:
    with users_store() as store:
        summaries = [summarize(store.redis, topic) for topic in list_topics(store.redis)]
    if as_json:
        show_json(summaries)
    elif summaries:
        show_summaries(summaries)
    else:
        show("There are no topics yet. Add one with: newsviews topic add QUERY")
