"""Reading the files that a command names, and saying what was skipped."""

from collections.abc import Sequence

from crawler.files import FileContents, read_files
from newsviews.cli.terminal import tell
from pipeline.records.columns import FileOptions

_SHOWN_REMARKS = 20


def read_and_tell(
    paths: Sequence[str], options: FileOptions, group_by: str | None = None
) -> FileContents:
    contents = read_files(paths, options, group_by=group_by)
    for kind, remarks in (("Skipped", contents.skipped), ("Note on", contents.notes)):
        for remark in remarks[:_SHOWN_REMARKS]:
            tell(f"{kind} {remark}")
        if rest := remarks[_SHOWN_REMARKS:]:
            lines = ", ".join(str(remark.line) for remark in rest[:100] if remark.line)
            tell(f"...and {len(rest):,} more" + (f", from lines {lines}" if lines else ""))
    return contents
