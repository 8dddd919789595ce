"""Adding to a topic's record of feedback, and taking back from it."""

import re
from datetime import datetime

from msgspec.structs import replace

from pipeline.errors import InputError, NotFoundError
from pipeline.records.feedback import Action, Entry, Ledger
from pipeline.records.history import timestamp

# Every action reads and writes the whole ledger.
MAX_ENTRIES = 10_000
# A tab left open is not reading.
_MAX_AMOUNT = {"click": 1, "read": 300}
# A label is one line, with nothing in it that a terminal would obey.
_BLANKS = re.compile(r"[\s\x00-\x1f\x7f-\x9f]+")


def record(ledger: Ledger, action: Action, now: datetime) -> tuple[Ledger, Entry]:
    """A view's clicks add up in one entry, as does its reading. It is hidden or pinned once."""
    if action.kind == "merge" and action.view == action.into:
        raise InputError("a view cannot be merged into itself")
    if action.label:
        action = replace(action, label=_BLANKS.sub(" ", action.label).strip())
    same = (entry for entry in ledger.entries if entry.action.view == action.view)
    earlier = next((entry for entry in same if entry.action.kind == action.kind), None)
    if earlier and action.kind in ("hide", "pin"):
        return ledger, earlier
    if action.kind in _MAX_AMOUNT:
        so_far = earlier.action.amount if earlier else 0
        action = replace(action, amount=so_far + min(action.amount, _MAX_AMOUNT[action.kind]))
        if earlier:
            entry = replace(earlier, time=timestamp(now), action=action)
            return replace(ledger, entries=[*undo(ledger, entry.id)[0].entries, entry]), entry
    if len(ledger.entries) >= MAX_ENTRIES:
        raise InputError(f"a topic keeps at most {MAX_ENTRIES:,} pieces of feedback: undo some")
    entry = Entry(id=f"f{ledger.issued + 1}", time=timestamp(now), action=action)
    return Ledger(entries=[*ledger.entries, entry], issued=ledger.issued + 1), entry


def undo(ledger: Ledger, entry_id: str) -> tuple[Ledger, Entry]:
    entry = next((entry for entry in ledger.entries if entry.id == entry_id), None)
    if entry is None:
        raise NotFoundError(f"there is no feedback {entry_id!r} to undo")
    return replace(ledger, entries=[kept for kept in ledger.entries if kept is not entry]), entry
