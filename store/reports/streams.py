"""The flat rows from which Grafana makes tables and charts."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date

from msgspec import json
from redis.client import Pipeline

from pipeline.records.view import View
from store.keys import public_topic_key

_EPOCH = date(1970, 1, 1)
_DAY_MILLISECONDS = 86_400_000

# A long topic has tens of thousands of rows, and sending a command for each takes ten times longer.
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
    rows = defaultdict[str, list[tuple[str, str]]](list)
    for view in views:
        for day, articles in view.history.volume.items():
            rows[day].append((view.id, str(articles)))
    midnights = {day: (date.fromisoformat(day) - _EPOCH).days * _DAY_MILLISECONDS for day in rows}
    # A stream's ids cannot reach back to 1970.
    days = [(str(midnights[day]), day, rows[day]) for day in sorted(rows) if midnights[day] > 0]
    transaction.eval(_WRITE_VOLUME, 1, public_topic_key(name, "volume"), json.encode(days))
