"""Which games a report is about."""

from dataclasses import dataclass
from datetime import date
from typing import Any

from league.errors import Refusal
from league.models import Job, Mode
from league.models.games import GameQuerySet
from league.work.kept import mode_of


@dataclass(frozen=True)
class Scope:
    """A mode's rated games from `since` to `until`, both included."""

    mode: Mode
    since: date | None = None
    until: date | None = None
    # False for dates that someone typed. There is no end of those, whereas a league has few seasons.
    is_standard: bool = True

    @property
    def games(self) -> GameQuerySet:
        games = self.mode.games.counted().order_by("sort_time", "id")
        games = games.filter(day__gte=self.since) if self.since else games
        return games.filter(day__lte=self.until) if self.until else games

    @property
    def params(self) -> dict[str, Any]:
        days = {"since": self.since, "until": self.until}
        return {"mode": self.mode.pk} | {name: day.isoformat() for name, day in days.items() if day}


def find_scope(
    mode: Mode, season: int | None = None, since: date | None = None, until: date | None = None
) -> Scope:
    """Dates narrow a season."""
    if since and until and since > until:
        raise Refusal("The first day is after the last.", code="bad_dates", field="until")
    is_standard = not (since or until)
    if season is not None:
        found = mode.league.seasons.filter(pk=season).first()
        if found is None:
            raise Refusal("This league has no season with that id.", code="unknown_season", field="season")
        since, until = max(since or date.min, found.starts_on), min(until or date.max, found.ends_on)
    return Scope(mode, since, until, is_standard)


def scope_of(job: Job) -> Scope:
    days = {name: date.fromisoformat(day) for name, day in job.params.items() if name != "mode"}
    return Scope(mode_of(job), days.get("since"), days.get("until"))
