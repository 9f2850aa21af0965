"""Puts a sheet's games in the order in which they were played."""

from collections.abc import Sequence
from datetime import UTC, date, datetime, time
from itertools import pairwise


def runs_backwards(dates: Sequence[date | None]) -> bool:
    """Whether the sheet has its newest game first: its dates step back more often than forward."""
    known = [moment for when, moment in zip(dates, _moments(dates), strict=True) if when]
    steps = sum((later < earlier) - (later > earlier) for earlier, later in pairwise(known))
    return steps > 0 and known[0] > known[-1]


def played_order(dates: Sequence[date | None]) -> list[int]:
    """The games' indexes by date. Ties keep their order, and an undated game follows the one before it."""
    return sorted(range(len(dates)), key=_moments(dates).__getitem__)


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
