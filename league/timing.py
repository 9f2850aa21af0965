"""Where a game falls in played order, given a time that may be exact, vague or missing."""

from datetime import UTC, date, datetime, time, timedelta
from typing import TypedDict

from django.utils import timezone

from league.errors import Refusal
from league.models import Game, League

EARLIEST_DAY = date(1800, 1, 1)
# A bot's clock may run a little ahead of ours.
CLOCK_SKEW = timedelta(minutes=5)


class Timing(TypedDict):
    """The fields of a Game that say when it was played."""

    sort_time: datetime
    precision: str
    day: date
    clock: time | None


def timing_of(league: League, played_at: date | datetime) -> Timing:
    day = played_at.date() if isinstance(played_at, datetime) else played_at
    if day < EARLIEST_DAY:
        raise Refusal(f"{day} is too long ago. Is the year right?", code="bad_date", field="played_at")
    # Checked before converting, which overflows at the end of the calendar.
    if day.year > timezone.now().year + 1:
        raise _in_the_future(league, played_at)
    clock = None
    if not isinstance(played_at, datetime):
        moment, precision = datetime.combine(day, time(), league.zone), Game.Precision.DAY
    elif played_at.tzinfo is None:
        moment, precision, clock = (
            played_at.replace(tzinfo=league.zone),
            Game.Precision.CLOCK,
            played_at.time(),
        )
    else:
        moment, precision = played_at, Game.Precision.INSTANT
        day = played_at.astimezone(league.zone).date()
    if moment > timezone.now() + CLOCK_SKEW:
        raise _in_the_future(league, played_at)
    return Timing(sort_time=moment.astimezone(UTC), precision=precision, day=day, clock=clock)


def undated_beside(neighbour: Timing) -> Timing:
    """Sharing its neighbour's sort time, the game keeps its place by id."""
    return {**neighbour, "precision": Game.Precision.UNDATED, "clock": None}


def after_others_that_day(timing: Timing, latest_that_day: datetime | None) -> Timing:
    """A game known only by its day follows those already known for that day."""
    if timing["precision"] != Game.Precision.DAY or latest_that_day is None:
        return timing
    return {**timing, "sort_time": max(timing["sort_time"], latest_that_day)}


def _in_the_future(league: League, played_at: date | datetime) -> Refusal:
    message = f"{played_at} is in the future (this league's time zone is {league.time_zone})."
    return Refusal(message, code="future_date", field="played_at")


def before_day(day: date, days_later: int = 0) -> datetime:
    """Before a day begins in any time zone. Games are indexed by their time, and not by their day."""
    return datetime.combine(day, time(), UTC) + timedelta(days=days_later, hours=-15)
