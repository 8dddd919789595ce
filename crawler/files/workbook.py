"""Excel workbooks."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator

from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from crawler.files.contents import Reading, Row
from crawler.files.limits import MAX_SHEET_CELLS
from crawler.files.table import HEADER_SEARCH_ROWS, find_header, name_cells
from crawler.files.unpack import check_size
from pipeline.errors import InputError
from pipeline.records.columns import FileOptions

_DAMAGE = (CalamineError, zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError)
_FILLED_CELL = re.compile(rb'<c r="([A-Z]{1,3})(\d{1,7})"[^>/]*>')


def workbook_rows(data: bytes, options: FileOptions, reading: Reading) -> Iterator[Row]:
    """Those of the named sheet, or else of the visible one whose header is the likeliest."""
    try:
        if zipfile.is_zipfile(io.BytesIO(data)):
            _check_limits(data, reading.max_bytes)
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = [
            workbook.get_sheet_by_name(name, load_merged_cells=False)
            for name in _sheet_names(workbook, options.sheet)
        ]
    except _DAMAGE as error:
        raise InputError(f"it is not a workbook that can be read: {error}") from error
    headers = [
        find_header(sheet.to_python(False, HEADER_SEARCH_ROWS), options.columns) for sheet in sheets
    ]
    header, sheet = max(zip(headers, sheets, strict=True), key=lambda pair: pair[0][:2])
    for other_header, other in zip(headers, sheets, strict=True):
        if other_header.has_text and other is not sheet:
            reading.note(None, f"sheet {other.name!r} was not read: choose it with --sheet")
    rows = list(enumerate(sheet.to_python(skip_empty_area=False), 1))
    return name_cells(header, rows[header.position + 1 :], reading)


def _sheet_names(workbook: CalamineWorkbook, wanted: str | None) -> list[str]:
    sheets = [sheet for sheet in workbook.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    if wanted is None:
        names = [sheet.name for sheet in sheets if sheet.visible == SheetVisibleEnum.Visible]
    else:
        names = [sheet.name for sheet in sheets if sheet.name.casefold() == wanted.casefold()]
    if not names:
        present = ", ".join(repr(sheet.name) for sheet in sheets)
        raise InputError(f"there is no sheet {wanted or 'to read'!r} among {present}")
    return names


def _check_limits(data: bytes, max_bytes: int) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        check_size(sum(member.file_size for member in archive.infolist()), max_bytes, len(data))
        for name in archive.namelist():
            if name.startswith("xl/worksheets/") and name.endswith(".xml"):
                _check_extent(archive.read(name))


def _check_extent(sheet: bytes) -> None:
    cells = _FILLED_CELL.findall(sheet)
    if not cells:
        return
    letters = max({column for column, _ in cells}, key=lambda column: (len(column), column))
    width = sum((letter - ord("@")) * 26**place for place, letter in enumerate(letters[::-1]))
    height = int(cells[-1][1])
    if width * height > MAX_SHEET_CELLS:
        raise InputError(
            f"a sheet reaches to column {letters.decode()} and row {height}, "
            f"over the limit of {MAX_SHEET_CELLS:,} cells: delete any stray cell"
        )
