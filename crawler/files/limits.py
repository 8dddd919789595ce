"""How much a file may hold. Each limit is well above what people bring."""

MEGABYTE = 1 << 20

# A file is read into memory whole; a million abstracts take 1.5 GB. WARC files are streamed.
MAX_FILE_BYTES = 2048 * MEGABYTE
# An upload is unpacked inside the web server. Four times the largest that it accepts.
MAX_UPLOAD_BYTES = 200 * MEGABYTE
# Text packs about fourfold. Past this size, a file that swells this much more is a bomb or a fault.
MAX_SWELLING = 200
SWELLING_ALLOWANCE_BYTES = 64 * MEGABYTE
MAX_ROWS = 2_000_000
# Lines are counted before any is read, so that a runaway file is refused at once.
MAX_LINES = 20_000_000
MAX_COLUMNS = 2_000
# Three times War and Peace.
MAX_TEXT_LENGTH = 10_000_000
MAX_ID_LENGTH = 1_000
# A sheet is held as a full rectangle, at 32 bytes a cell, however few cells are filled.
MAX_SHEET_CELLS = 30_000_000
