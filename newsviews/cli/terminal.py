"""Writing to the terminal: results to standard output, everything else to standard error."""

import shutil
import textwrap
from collections.abc import Iterable, Sequence
from pathlib import Path

import click
import msgspec

from newsviews.wording import one_line, without_controls
from pipeline.errors import InputError

# Longer lines are tiring to read, however wide the window.
_WIDEST = 100


def show(text: str = "", *, bold: bool = False, dim: bool = False) -> None:
    """One line, never wrapped. Text from the web cannot drive the terminal."""
    click.secho(without_controls(text), bold=bold or None, dim=dim or None)


def show_paragraph(text: str, indent: str = "") -> None:
    width = min(shutil.get_terminal_size().columns, _WIDEST)
    lines = textwrap.wrap(one_line(text), max(width - len(indent), 20), break_long_words=False)
    for line in lines:
        show(indent + line)


def show_heading(text: str) -> None:
    show()
    show(one_line(text), bold=True)


def show_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    table = [header, *([one_line(_cell(value)) for value in row] for row in rows)]
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    for cells in table:
        show("  ".join(map(str.ljust, cells, widths)).rstrip(), dim=cells is header)


def show_json(value: object) -> None:
    # Apart from its line end, which would cost a second copy of a large report.
    click.echo(msgspec.json.encode(value), nl=False)
    click.echo()


def write_file(pieces: Iterable[str], path: str) -> None:
    """To standard output if the path is "-". A file is replaced only once it is whole."""
    if path == "-" or (Path(path).exists() and not Path(path).is_file()):
        with click.open_file(path, "wb") as stream:
            stream.writelines(piece.encode() for piece in pieces)
        return
    partial = Path(f"{path}.partial")
    try:
        with partial.open("w", encoding="utf-8", newline="") as file:
            file.writelines(pieces)
        partial.replace(path)
    except OSError as error:
        raise InputError(f"{path} cannot be written: {error.strerror}") from error
    finally:
        partial.unlink(missing_ok=True)


def tell(message: str) -> None:
    """Progress, warnings and errors."""
    click.echo(without_controls(message), err=True)


def _cell(value: object) -> str:
    return "-" if value in (None, "") else str(value)
