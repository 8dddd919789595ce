"""The operator's own lists of feeds and pages."""

from pathlib import Path

from crawler.network.limits import MEGABYTE
from pipeline.errors import InputError

# Some 100,000 addresses.
MAX_LIST_BYTES = 10 * MEGABYTE


def read_list_file(path: str) -> bytes:
    """Errors leave the folder out, since they are published in the receipt."""
    try:
        with Path(path).open("rb") as file:
            content = file.read(MAX_LIST_BYTES + 1)
    except OSError as error:
        raise InputError(f"the file cannot be read: {error.strerror}") from error
    if len(content) > MAX_LIST_BYTES:
        raise InputError(f"the list is larger than {MAX_LIST_BYTES // MEGABYTE} MB")
    return content
