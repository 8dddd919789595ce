"""Reading files, folders, standard input and uploads."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from crawler.files.contents import FileContents, Reading
from crawler.files.formats import format_by_name, read_data
from crawler.files.identity import settle_ids, with_one_spelling
from crawler.files.limits import MAX_UPLOAD_BYTES
from crawler.files.unpack import check_size, read_whole
from pipeline.errors import InputError
from pipeline.records.columns import FileOptions

STANDARD_INPUT = "-"
_RECOGNISED = FileOptions()


def read_articles(path: str | Path, options: FileOptions = _RECOGNISED) -> FileContents:
    """From a file, a folder or "-". Raises InputError if it cannot be read at all."""
    return read_files([path], options)


def read_files(
    paths: Iterable[str | Path], options: FileOptions = _RECOGNISED, *, group_by: str | None = None
) -> FileContents:
    """Ids are distinct over all the paths, or within each value of the column `group_by`."""
    return _gather([reading for path in paths for reading in _read_path(path, options)], group_by)


def read_upload(name: str, data: bytes, options: FileOptions = _RECOGNISED) -> FileContents:
    """The name only hints at the format: nothing is read from disk."""
    reading = Reading(name, MAX_UPLOAD_BYTES)
    with _naming(name):
        read_data(name, data, options, reading)
    return _gather([reading], None)


def _read_path(path: str | Path, options: FileOptions) -> Iterator[Reading]:
    if str(path) == STANDARD_INPUT:
        reading = Reading("standard input")
        with _naming(reading.file):
            read_data("", read_whole(sys.stdin.buffer, reading.max_bytes), options, reading)
        yield reading
    elif Path(path).is_dir():
        yield from _read_folder(Path(path), options)
    else:
        with _naming(str(path)):
            yield _read_file(Path(path), Path(path).name, options)


def _read_folder(folder: Path, options: FileOptions) -> Iterator[Reading]:
    """One bad file does not cost the others."""
    for path in sorted(folder.rglob("*")):
        inside = path.relative_to(folder)
        # Hidden files, Office's lock files, and what a browser saves beside a page.
        if not path.is_file() or any(part.startswith((".", "~$")) for part in inside.parts):
            continue
        if inside.parent.name.endswith("_files") and _has_saved_page(path.parent):
            continue
        reading = Reading(str(path))
        try:
            if format_by_name(path.name) is None and path.suffix:
                raise InputError("not a kind of file that holds articles")
            reading = _read_file(path, inside.as_posix(), options)
        except (InputError, OSError) as error:
            reading.skip(None, getattr(error, "strerror", None) or str(error))
        yield reading


def _has_saved_page(folder: Path) -> bool:
    stem = folder.name.removesuffix("_files")
    return any((folder.parent / f"{stem}{suffix}").exists() for suffix in (".html", ".htm"))


def _read_file(path: Path, name: str, options: FileOptions) -> Reading:
    reading = Reading(str(path))
    with path.open("rb") as stream:
        if format_by_name(name) == "warc":
            from crawler.files.warc import read_warc

            read_warc(stream, reading)
        else:
            check_size(path.stat().st_size, reading.max_bytes)
            read_data(name, read_whole(stream, reading.max_bytes), options, reading)
    return reading


@contextmanager
def _naming(file: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"{file}: {error}") from error
    except OSError as error:
        raise InputError(f"{file}: {error.strerror or error}") from error


def _gather(readings: list[Reading], group_by: str | None) -> FileContents:
    contents = settle_ids((found for reading in readings for found in reading.found), group_by)
    contents.articles = with_one_spelling(contents.articles)
    for reading in readings:
        contents.skipped += reading.skipped
        contents.notes += reading.notes
    contents.skipped.sort(key=lambda remark: (remark.file, remark.line or 0))
    return contents
