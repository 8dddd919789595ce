"""Telling a file's format, by its content where that is sure and otherwise by its name."""

import io
import json
import re
from pathlib import PurePath

from crawler.files.contents import Reading
from crawler.files.delimited import delimited_rows, find_layout, looks_like_table
from crawler.files.json_rows import json_rows
from crawler.files.rows import read_rows
from crawler.files.unpack import GZIP_MARK, gunzip, text_lines
from pipeline.errors import InputError
from pipeline.records.article import Article
from pipeline.records.columns import FileOptions

_FORMATS = {
    **dict.fromkeys((".csv", ".tsv", ".tab"), "table"),
    **dict.fromkeys((".json", ".jsonl", ".ndjson"), "json"),
    **dict.fromkeys((".html", ".htm", ".xhtml"), "page"),
    **dict.fromkeys((".txt", ".text", ".md"), "text"),
    **dict.fromkeys((".xlsx", ".xlsm", ".xls"), "workbook"),
    ".warc": "warc",
}
_MARKS = {b"PK\x03\x04": "workbook", b"\xd0\xcf\x11\xe0": "workbook", b"WARC/": "warc"}
_OPENS_AS_JSON = re.compile(rb'\{\s*["}]|\[\s*[{"\]]')
_OPENS_AS_PAGE = re.compile(rb"<(?:!doctype html|html|head|body|!--|meta|article)", re.IGNORECASE)
_UNREAD = re.compile(rb"%PDF-|\{\\rtf|<\?xml|<rss|\x89PNG|\xff\xd8\xff|PAR1|BZh\d|\xfd7zXZ")
_FORMAT_NAMES = "CSV, TSV, XLSX, JSON, JSON Lines, WARC, HTML or text"


def format_by_name(name: str) -> str | None:
    return _FORMATS.get(PurePath(name.lower().removesuffix(".gz")).suffix)


def read_data(name: str, data: bytes, options: FileOptions, reading: Reading) -> None:
    """`name` is the id of a file that is one article. Readers are imported as they are needed."""
    if data.startswith(GZIP_MARK):
        data = gunzip(data, reading.max_bytes)
    name = name.removesuffix(".gz")
    match _format(name, data):
        case "workbook":
            from crawler.files.workbook import workbook_rows

            read_rows(workbook_rows(data, options, reading), options, reading)
        case "warc":
            from crawler.files.warc import read_warc

            read_warc(io.BytesIO(data), reading)
        case "page":
            from crawler.files.pages import read_page

            read_page(data, name, options.encoding, reading)
        case "json":
            lines = text_lines(data, options.encoding or json.detect_encoding(data), reading)
            del data
            _blank_fence(lines)
            read_rows(json_rows(lines, options.columns, reading), options, reading)
        case kind:
            _read_table_or_text(
                name, text_lines(data, options.encoding, reading), kind, options, reading
            )


def _format(name: str, data: bytes) -> str | None:
    for mark, kind in _MARKS.items():
        if data.startswith(mark):
            return kind
    named = format_by_name(name)
    # Without the marks of UTF-8 and UTF-16.
    opening = data[:1000].replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n")
    if named in ("json", "page"):
        return named
    if _OPENS_AS_JSON.match(opening):
        return "json"
    if _UNREAD.match(opening):
        raise InputError(f"it is not {_FORMAT_NAMES}")
    if named is None and _OPENS_AS_PAGE.match(opening):
        return "page"
    # Some programs export CSV under the name of a workbook.
    return "table" if named == "workbook" else named


def _read_table_or_text(
    name: str, lines: list[str], kind: str | None, options: FileOptions, reading: Reading
) -> None:
    layout = find_layout(lines, options.columns)
    opens_with_header = kind is None and layout.header.has_text and layout.header.position == 0
    if kind == "table" or opens_with_header or looks_like_table(lines, layout):
        _blank_fence(lines)
        read_rows(delimited_rows(lines, layout, reading), options, reading)
    elif (text := "".join(lines)).strip():
        reading.keep(None, Article(id=name, text=text))
    else:
        reading.skip(None, "no text")


def _blank_fence(lines: list[str]) -> None:
    """Data pasted from a chat or a README comes inside a Markdown code fence."""
    if lines and lines[0].startswith("```") and lines[-1].strip() == "```":
        lines[0] = lines[-1] = "\n"
