"""What the user says about a file, where its own header and values are not enough."""

from typing import Literal

from msgspec import Struct


class FileOptions(Struct, frozen=True, kw_only=True, omit_defaults=True):
    # From an article's field, such as "text", to the column that holds it.
    columns: dict[str, str] = {}
    # How to read 01/02/2024 when no other row settles it.
    date_order: Literal["dmy", "mdy"] | None = None
    encoding: str | None = None
    sheet: str | None = None
