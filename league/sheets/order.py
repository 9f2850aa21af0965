"""Puts a sheet's games in the order in which they were played."""

from collections.abc import Sequence
from datetime import UTC, date, datetime, time, timedelta
from itertools import pairwise

# How far a league's clock may be from UTC.
_MOST_BEHIND, _MOST_AHEAD = timedelta(hours=12), timedelta(hours=14)


def runs_backwards(dates: Sequence[date | None]) -> bool:
    """Whether the sheet has its newest game first: its dates step back more often than forward."""
    if _may_be_in_order(dates):
        return False
    known = [moment for when, moment in zip(dates, _moments(dates), strict=True) if when]
    steps = sum((later < earlier) - (later > earlier) for earlier, later in pairwise(known))
    return steps > 0 and known[0] > known[-1]


def played_order(dates: Sequence[date | None]) -> list[int]:
    """The games' indexes by date. Ties keep their order, and an undated game follows the one before it."""
    if _may_be_in_order(dates):
        return list(range(len(dates)))
    return sorted(range(len(dates)), key=_moments(dates).__getitem__)


def _may_be_in_order(dates: Sequence[date | None]) -> bool:
    """Days and clock times are in the league's zone, so only the league can place an instant among them."""
    instants = [when for when in dates if isinstance(when, datetime) and when.tzinfo]
    local = _moments([None if isinstance(when, datetime) and when.tzinfo else when for when in dates])
    if instants != sorted(instants) or local != sorted(local):
        return False
    earliest = datetime.combine(date.min, time())
    for when, moment in zip(dates, local, strict=True):
        if isinstance(when, datetime) and when.tzinfo:
            utc = when.astimezone(UTC).replace(tzinfo=None)
            start, end = utc - _MOST_BEHIND, utc + _MOST_AHEAD
        elif when:
            start, end = moment, when if isinstance(when, datetime) else datetime.combine(when, time.max)
        else:
            continue
        if end < earliest:
            return False
        earliest = max(earliest, start)
    return True


def _moments(dates: Sequence[date | None]) -> list[datetime]:
    moments = []
    last = datetime.combine(date.min, time())
    for when in dates:
        if isinstance(when, datetime):
            last = when.astimezone(UTC).replace(tzinfo=None) if when.tzinfo else when
        elif when and when != last.date():
            last = datetime.combine(when, time())
        moments.append(last)
    return moments
