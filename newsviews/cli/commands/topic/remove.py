import click

from newsviews.cli.options import json_option
from newsviews.cli.stored import users_store
from newsviews.cli.terminal import show, show_json
from workers.topics import remove_topic


@click.command()
@click.argument("name")
@click.option("--purge", is_flag=True, help="Also delete its articles and feedback, for good.")
@json_option
def command(name: str, purge: bool, as_json: bool) -> None:
    with users_store() as store:
        remove_topic(store.redis, name, purge=purge)
    if as_json:
        show_json({"removed": name, "purged": purge})
    elif purge:
        show(f"Removed {name}, with its articles and feedback.")
    else:
        show(f"Removed {name}. Its articles and feedback are kept; --purge deletes them.")
