"""The flat rows from which Grafana makes tables and charts."""

from collections.abc import Sequence
from datetime import date

from msgspec import json
from redis.client import Pipeline

from pipeline.records.view import View
from store.keys import public_topic_key

# The latest days that fit: at least 200 of fifty views. Redis does nothing else while it adds them.
MAX_VOLUME_ROWS = 10_000

_EPOCH = date(1970, 1, 1)
_DAY_MILLISECONDS = 86_400_000

# Sending a command for each row would take several times longer.
_WRITE_VOLUME = """
redis.call('UNLINK', KEYS[1])
for _, day in ipairs(cjson.decode(ARGV[1])) do
  for n, row in ipairs(day[3]) do
    redis.call('XADD', KEYS[1], day[1] .. '-' .. (n - 1),
      'day', day[2], 'view', row[1], 'articles', row[2])
  end
end
"""


def write_view_rows(transaction: Pipeline, name: str, views: Sequence[View]) -> None:
    key = public_topic_key(name, "views")
    transaction.unlink(key)
    for view in views:
        transaction.xadd(
            key,
            {
                "id": view.id,
                "rank": view.rank,
                "label": view.label,
                "reports": view.reports,
                "outlets": view.outlets,
                "tone": view.tone,
            },
        )


def write_volume_rows(transaction: Pipeline, name: str, views: Sequence[View]) -> None:
    days = []
    room = MAX_VOLUME_ROWS
    for day in sorted({day for view in views for day in view.history.volume}, reverse=True):
        rows = [(view.id, str(n)) for view in views if (n := view.history.volume.get(day))]
        midnight = (date.fromisoformat(day) - _EPOCH).days * _DAY_MILLISECONDS
        room -= len(rows)
        # A stream's ids cannot reach back to 1970.
        if room < 0 or midnight <= 0:
            break
        days.append((str(midnight), day, rows))
    transaction.eval(_WRITE_VOLUME, 1, public_topic_key(name, "volume"), json.encode(days[::-1]))
