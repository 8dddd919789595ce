"""When a schedule next comes round. It is handed the time, and does no I/O."""

from datetime import UTC, datetime
from zoneinfo import ZoneInfo

from cronsim import CronSim, CronSimError

from pipeline.errors import InputError
from pipeline.records.window import parse_duration

DEFAULT_SCHEDULE = "1h"
_CRON_FIELDS = 5


def following_run(schedule: str, timezone: str, due: datetime, now: datetime) -> datetime:
    """The first time after `now`, so missed runs collapse. An interval keeps the phase of `due`."""
    if len(schedule.split()) < _CRON_FIELDS:
        try:
            interval = parse_duration(schedule)
        except InputError as error:
            raise InputError(
                f"{schedule!r} is neither an interval like 30m nor a cron line like '0 7 * * 1-5'"
            ) from error
        return due + interval * ((now - due) // interval + 1)
    try:
        for moment in CronSim(schedule, now.astimezone(ZoneInfo(timezone))):
            # In the hour that repeats when clocks go back, a local time may already have passed.
            if moment.astimezone(UTC) > now:
                return moment.astimezone(UTC)
    except CronSimError as error:
        raise InputError(f"{schedule!r} is not a cron line: {str(error).lower()}") from error
    raise InputError(f"the cron line {schedule!r} never comes round")
