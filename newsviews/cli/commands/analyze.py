from datetime import UTC, datetime
from typing import Any, get_args

import click

from newsviews.cli.files import read_and_tell
from newsviews.cli.options import (
    file_options,
    json_option,
    method_options,
    views_option,
    window_options,
    with_options,
)
from newsviews.cli.report import show_report
from newsviews.cli.terminal import show, show_json, write_file
from newsviews.exports import FORMATS, FormatName, export
from newsviews.offline import report_on_files
from pipeline.errors import InputError
from pipeline.records.topic import Topic


@click.command()
@click.argument("paths", nargs=-1, required=True, metavar="PATH...")
@click.option("--query", help="Keep only the articles that match.")
@window_options
@method_options
@file_options
@click.option("--group-by", metavar="COLUMN", help="One report for each of the column's values.")
@click.option("--html", metavar="FILE", help="Also write a self-contained page.")
@click.option("--format", type=click.Choice(get_args(FormatName)), help="Write this export.")
@click.option("-o", "--output", metavar="FILE", help="Where the export goes.")
@views_option
@json_option
def command(
    paths: tuple[str, ...],
    group_by: str | None,
    html: str | None,
    format: FormatName | None,
    output: str | None,
    view_count: int,
    as_json: bool,
    **options: Any,
) -> None:
    """A path is a CSV, TSV, XLSX, JSON, JSON Lines or WARC file, gzipped or not, a folder of text
    or HTML, or - for standard input.
    """
    format = format or ("json" if as_json and output else None)
    if output and not format:
        raise InputError("--output needs --format")
    if as_json and format not in (None, "json") and not output:
        raise InputError(
            f"--json and --format {format} both write to standard output: add --output"
        )
    if group_by and (html or format):
        raise InputError("--group-by makes several reports, and an export holds one: use --json")
    topic = with_options(Topic(name="files"), options)
    contents = read_and_tell(paths, topic.files, group_by)
    exported = bool(html or (format and FORMATS[format].needs_articles))
    now = datetime.now(UTC)
    reports = report_on_files(topic, paths, contents, group_by, now, with_articles=exported)
    for number, (report, articles) in enumerate(reports):
        if html:
            write_file(export(report, articles, "html"), html)
        if format:
            write_file(export(report, articles, format), output or "-")
        if format and not output:
            continue
        if as_json:
            show_json(report)
        else:
            if number:
                show()
            show_report(report, view_count)
