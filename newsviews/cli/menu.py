"""A group of commands, each imported only when it is the one asked for."""

import inspect
from importlib import import_module
from typing import Any

import click


class Menu(click.Group):
    """Command `name` is `command` in the module `package.name`.

    Summaries are given here, under their section titles, so that `--help` imports no command.
    """

    def __init__(self, package: str, sections: dict[str, dict[str, str]], **options: Any) -> None:
        super().__init__(**options)
        self._package, self._sections = package, sections
        self._summaries = {name: text for one in sections.values() for name, text in one.items()}

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self._summaries)

    def get_command(self, ctx: click.Context, name: str) -> click.Command | None:
        if name not in self._summaries:
            return None
        command: click.Command = import_module(f"{self._package}.{name}").command
        command.help = f"{self._summaries[name]}\n\n{inspect.cleandoc(command.help or '')}"
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for title, summaries in self._sections.items():
            with formatter.section(title):
                formatter.write_dl(list(summaries.items()))
