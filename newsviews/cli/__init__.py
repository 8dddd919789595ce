"""The `newsviews` command: finds the subcommand, and turns failures into one line."""

import os
import sys

import click

from newsviews.cli.menu import Menu
from newsviews.cli.terminal import tell
from pipeline.errors import InputError, NewsviewsError

_COMMANDS = {
    "Get a report": {
        "run": "Collect articles on a query, keep the topic and print its report.",
        "analyze": "Report on articles in files, with no Redis.",
        "extract": "Show the articles as they are read from files.",
        "demo": "Monitor a small fictional news site and serve the dashboard.",
    },
    "Follow topics": {
        "topic": "Add, show, edit, refresh, pause and remove topics.",
        "changes": "Say what is new in a topic.",
        "search": "Find a topic's stories and themes by word.",
        "export": "Write a topic's briefing, JSON or tables.",
        "why": "Say what became of the article at a URL.",
        "forget": "Delete an article from a topic, and keep it out.",
    },
    "Operate": {
        "up": "Run the scheduler, workers and dashboard in one terminal.",
        "scheduler": "Start each topic's runs when they are due.",
        "worker": "Work through one queue.",
        "web": "Serve the dashboard and the HTTP API.",
        "redis": "Hold the embedded Redis open and print its URL.",
        "status": "Show queues, workers, sources and memory.",
        "quarantine": "List or replay the articles that made a step fail.",
        "backup": "Write everything stored to a file.",
        "restore": "Load a backup.",
    },
}
_INTERRUPTED = 130


@click.group(
    cls=Menu,
    package="newsviews.cli.commands",
    sections=_COMMANDS,
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="newsviews")
def newsviews() -> None:
    """What is being said about a subject: the distinct issues, in cited sentences."""


def main() -> None:
    # Idle BLAS threads spin, which doubles the cost of a small report. Large ones use processes.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    try:
        sys.exit(newsviews.main(prog_name="newsviews", standalone_mode=False))
    except click.exceptions.NoArgsIsHelpError as error:
        error.show()
        sys.exit(error.exit_code)
    except click.ClickException as error:
        tell(f"newsviews: {error.format_message()}")
        sys.exit(error.exit_code)
    except NewsviewsError as error:
        tell(f"newsviews: {error}")
        sys.exit(2 if isinstance(error, InputError) else 1)
    except OSError as error:
        tell(f"newsviews: {error.filename}: {error.strerror}" if error.filename else str(error))
        sys.exit(2 if error.filename else 1)
    except click.Abort:
        sys.exit(_INTERRUPTED)
