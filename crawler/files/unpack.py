"""The bytes of a file, unpacked and within the limits, and those bytes as text."""

import gzip
import io
import zlib
from collections.abc import Iterable
from itertools import islice
from typing import IO, TypeVar

from frostwork.encoding import autodetect_encoding, bom_encoding, codec_name

from crawler.files.contents import Reading
from crawler.files.limits import (
    MAX_LINES,
    MAX_ROWS,
    MAX_SWELLING,
    MEGABYTE,
    SWELLING_ALLOWANCE_BYTES,
)
from pipeline.errors import InputError

T = TypeVar("T")

GZIP_MARK = b"\x1f\x8b"
_NAME_THE_ENCODING = "save it as UTF-8, or name its encoding with --encoding"
# The detector takes its prior from a domain. With none, it reads a lone £ as a Polish Ł.
_WESTERN = "http://example.uk/"


def read_whole(
    stream: IO[bytes] | gzip.GzipFile, max_bytes: int, packed: IO[bytes] | None = None
) -> bytes:
    """`packed` is the stream that `stream` unpacks, if it is one that does."""
    whole = io.BytesIO()
    while chunk := stream.read(MEGABYTE):
        whole.write(chunk)
        check_size(whole.tell(), max_bytes, packed.tell() if packed else None)
    return whole.getvalue()


def gunzip(data: bytes, max_bytes: int) -> bytes:
    packed = io.BytesIO(data)
    try:
        return read_whole(gzip.GzipFile(fileobj=packed), max_bytes, packed)
    except (OSError, EOFError, zlib.error) as error:
        raise InputError(f"the gzip data is damaged or cut short: {error}") from error


def check_size(size: int, max_bytes: int, packed_size: int | None = None) -> None:
    if size > max_bytes:
        raise InputError(f"it is over the limit of {max_bytes // MEGABYTE:,} MB: split it")
    if packed_size and size > max(SWELLING_ALLOWANCE_BYTES, MAX_SWELLING * packed_size):
        raise InputError(f"it unpacks to over the limit of {MAX_SWELLING} times its own size")


def limited_rows(rows: Iterable[T]) -> list[T]:
    """Readers also pass their rawest rows through this, so that a refusal comes quickly."""
    taken = list(islice(rows, MAX_ROWS + 1))
    if len(taken) > MAX_ROWS:
        raise InputError(f"it is over the limit of {MAX_ROWS:,} rows: split it")
    return taken


def text_lines(data: bytes, encoding: str | None, reading: Reading) -> list[str]:
    """With their line ends as they are in the file."""
    if max(data.count(b"\n"), data.count(b"\r")) > MAX_LINES:
        raise InputError(f"it is over the limit of {MAX_LINES:,} lines: split it")
    if encoding is None:
        marked, _ = bom_encoding(data) or (None, 0)
        encoding = codec_name(marked or autodetect_encoding(data, url=_WESTERN)) or "utf-8"
        if not encoding.startswith("utf"):
            reading.note(None, f"read as {encoding}: if letters look wrong, {_NAME_THE_ENCODING}")
    try:
        lines = io.TextIOWrapper(io.BytesIO(data), encoding, newline="").readlines()
    except LookupError as error:
        raise InputError(f"{encoding!r} is not an encoding like utf-8 or cp1250") from error
    except UnicodeError as error:
        raise InputError(f"it is not valid {encoding}: {_NAME_THE_ENCODING}") from error
    if lines:
        lines[0] = lines[0].removeprefix("\ufeff")
    if lines and "\0" in lines[0]:
        raise InputError(f"it is not {encoding} text: {_NAME_THE_ENCODING}")
    return lines
