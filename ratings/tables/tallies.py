"""Counting games, in played order, into each player's totals."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from typing import Any, NamedTuple, Protocol

from league.results import ResultWord, outcome
from ratings.tables.rules import Rules

FORM_GAMES = 5


class CountedTeam(Protocol):
    @property
    def players(self) -> Sequence[int]: ...
    @property
    def rank(self) -> int: ...
    @property
    def score(self) -> float | None: ...
    @property
    def stats(self) -> Sequence[Mapping[str, float]]: ...
    @property
    def sets(self) -> Sequence[int]: ...


class RecentResult(NamedTuple):
    game: int
    outcome: ResultWord


@dataclass(slots=True)
class Totals:
    played: int = 0
    won: int = 0
    drawn: int = 0
    points: float = 0
    scored: float = 0
    conceded: float = 0
    # Those in which their team had a score.
    scored_games: int = 0
    set_difference: int = 0
    stats: dict[str, float] = field(default_factory=dict)

    @property
    def lost(self) -> int:
        return self.played - self.won - self.drawn

    @property
    def win_rate(self) -> float | None:
        return self.won / self.played if self.played else None

    @property
    def difference(self) -> float:
        return self.scored - self.conceded

    @property
    def points_per_game(self) -> float:
        return self.points / self.played if self.played else 0

    @property
    def scored_per_game(self) -> float:
        return self.scored / self.scored_games if self.scored_games else 0

    @property
    def difference_per_game(self) -> float:
        return self.difference / self.scored_games if self.scored_games else 0

    @property
    def set_difference_per_game(self) -> float:
        return self.set_difference / self.played if self.played else 0


@dataclass(slots=True)
class Tally:
    totals: Totals = field(default_factory=Totals)
    # As their latest day of play began.
    earlier: Totals = field(default_factory=Totals)
    last_day: date = date.min
    days: int = 0
    # Oldest first, as a form guide is read.
    form: tuple[RecentResult, ...] = ()

    def as_json(self) -> dict[str, Any]:
        # Not `asdict`, whose deep copies would be half of a subtotal's time.
        totals = {name: _fields_of(getattr(self, name)) for name in ("totals", "earlier")}
        return _fields_of(self) | totals | {"last_day": self.last_day.isoformat()}

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> "Tally":
        totals, earlier = Totals(**stored["totals"]), Totals(**stored["earlier"])
        form = tuple(map(RecentResult._make, stored["form"]))
        return cls(totals, earlier, date.fromisoformat(stored["last_day"]), stored["days"], form)

    def copy(self) -> "Tally":
        """To count on. Its `earlier` is only ever replaced."""
        return replace(self, totals=replace(self.totals, stats=dict(self.totals.stats)))

    def reach(self, day: date) -> None:
        if day > self.last_day:
            self.earlier = replace(self.totals, stats=dict(self.totals.stats))
            self.last_day, self.days = day, self.days + 1


def _fields_of(record: Totals | Tally) -> dict[str, Any]:
    return {name: getattr(record, name) for name in record.__dataclass_fields__}


# By player.
Tallies = dict[int, Tally]


def count_game(tallies: Tallies, rules: Rules, game: int, day: date, teams: Sequence[CountedTeam]) -> None:
    """What a team concedes is the score of the best placed among the others."""
    ranks, by_place = [team.rank for team in teams], sorted(teams, key=lambda team: team.rank)
    for team in teams:
        rival = next((other for other in by_place if other is not team), None)
        result, points = RecentResult(game, outcome(team.rank, ranks)), rules.points_for(team.rank, ranks)
        conceded, set_difference = (rival.score or 0, sum(team.sets) - sum(rival.sets)) if rival else (0, 0)
        for seat, player in enumerate(team.players):
            tally = tallies.get(player) or tallies.setdefault(player, Tally())
            tally.reach(day)
            tally.form = (*tally.form[1 - FORM_GAMES :], result)
            totals = tally.totals
            totals.played += 1
            totals.won += result.outcome == "won"
            totals.drawn += result.outcome == "drew"
            totals.points += points
            totals.scored += team.score or 0
            totals.conceded += conceded
            totals.scored_games += team.score is not None
            totals.set_difference += set_difference
            for stat, value in team.stats[seat].items() if team.stats else ():
                totals.stats[stat] = totals.stats.get(stat, 0) + value
