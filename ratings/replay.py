"""Playing a mode's games through a rating system, in memory."""

from collections import deque
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from functools import cached_property
from typing import Any, NamedTuple

from league.models import Game, Mode, Season
from league.queries.games import Position, StoredTeam, position_of
from league.results import outcome
from ratings.change import Change
from ratings.queries.consensus import News, news_after
from ratings.systems.base import Match, RatingSystem, Side
from ratings.systems.matches import day_number, oriented

# Sets where players begin, just before their first game.
Starter = Callable[[RatingSystem[Any], Collection[int], Position | None], None]


@dataclass(slots=True, kw_only=True)
class Tally:
    games: int = 0
    wins: int = 0
    draws: int = 0

    def count(self, rank: int, ranks: Sequence[int]) -> None:
        self.games += 1
        self.wins += outcome(rank, ranks) == "won"
        self.draws += outcome(rank, ranks) == "drew"


@dataclass(slots=True, kw_only=True)
class Career(Tally):
    last_played: date


@dataclass(slots=True, kw_only=True)
class SeasonTally(Tally):
    first_rating: float
    rating: float = 0
    mean: float = 0
    uncertainty: float = 0


class Step(NamedTuple):
    chances: list[float]
    expectation: dict[str, float]
    teams: list[list[Change]]


def to_match(mode: Mode, game: Game, teams: Sequence[StoredTeam]) -> Match:
    sides = tuple(
        Side(team.players, team.rank, oriented(team.score, mode.high_score_wins), team.stats)
        for team in teams
    )
    return Match(sides, day_number(game.played_at))


class Replay:
    def __init__(
        self, mode: Mode, system: RatingSystem[Any], seasons: Sequence[Season], starter: Starter
    ) -> None:
        self.mode = mode
        self.system = system
        self.seasons = seasons
        self.starter = starter
        self.games = 0
        self.position: Position | None = None
        self.last_day: date | None = None
        self.heard_until: datetime | None = None
        self.careers: dict[int, Career] = {}
        # By (season id, player id).
        self.standings: dict[tuple[int, int], SeasonTally] = {}
        # Whose stored rating, and which standings, are out of date.
        self.changed: set[int] = set()
        self.changed_standings: set[tuple[int, int]] = set()

    def widenings_by(self, day: date) -> list[float]:
        """Of the seasons that start after the last game played and by this day."""
        if self.last_day is None:
            return []
        return [
            season.widening
            for season in self.seasons
            if season.widening and self.last_day < season.starts_on <= day
        ]

    def closing_by(self, day: date) -> set[int]:
        """The ids of the seasons that this day is the first to follow."""
        return {
            season.pk
            for season in self.seasons
            if self.last_day and self.last_day <= season.ends_on < day and not season.keeps_last_ratings
        }

    def season_on(self, day: date) -> Season | None:
        return next((season for season in self.seasons if season.starts_on <= day <= season.ends_on), None)

    @cached_property
    def unheard(self) -> deque[News]:
        """The group's consensus since the point at which the replay was resumed."""
        return deque(news_after(self.mode, self.heard_until))

    def news_by(self, moment: datetime | None) -> Iterator[News]:
        """Each is given once. None takes all that are left."""
        while self.unheard and (moment is None or self.unheard[0].at <= moment):
            yield self.unheard.popleft()

    def hear(self, until: datetime | None = None) -> None:
        """Take in the consensus up to a game's time, or else all that follows the last game."""
        for at, day, scores in self.news_by(until):
            self.heard_until = at
            # A season that has ended keeps the ratings that it had.
            if self.last_day:
                self._turn_to(day)
            # Anyone else is started from it before their first game.
            known = {player: score for player, score in scores.items() if player in self.careers}
            self.changed.update(self.system.hear(known))

    def play(self, game: Game, teams: Sequence[StoredTeam]) -> Step:
        system, match = self.system, to_match(self.mode, game, teams)
        self.hear(game.sort_time)
        self._turn_to(game.day)
        players = [player for team in teams for player in team.players]
        if newcomers := [player for player in players if player not in self.careers]:
            self.starter(system, newcomers, position_of(game))

        chances, expectation = system.win_chances(match.lineup), system.expectation(match.lineup)
        before = {player: system.skill(player) for player in players}
        self.changed.update(system.update(match), players)

        def change(player: int) -> Change:
            old, new = before[player], system.skill(player)
            return Change(player, old.rating, old.mean, new.rating, new.mean, new.uncertainty)

        changes = [[change(player) for player in team.players] for team in teams]
        self._count(game, [team.rank for team in teams], changes)
        return Step(chances, expectation, changes)

    def _turn_to(self, day: date) -> None:
        if closing := self.closing_by(day):
            self._close(closing)
        for widening in self.widenings_by(day):
            self.system.widen(widening)
            self.changed.update(self.careers)
        self.last_day = max(day, self.last_day or day)

    def _close(self, seasons: set[int]) -> None:
        """Others' games may have moved a rating since its player's last, so all are taken at one moment."""
        for (season, player), tally in self.standings.items():
            if season in seasons:
                skill = self.system.skill(player)
                tally.rating, tally.mean, tally.uncertainty = skill.rating, skill.mean, skill.uncertainty
                self.changed_standings.add((season, player))

    def _count(self, game: Game, ranks: list[int], changes: list[list[Change]]) -> None:
        self.games += 1
        self.position = position_of(game)
        season = self.season_on(game.day)
        for rank, team in zip(ranks, changes, strict=True):
            for change in team:
                career = self.careers.setdefault(change.player, Career(last_played=game.day))
                career.count(rank, ranks)
                career.last_played = game.day
                if season:
                    key = (season.pk, change.player)
                    tally = self.standings.setdefault(key, SeasonTally(first_rating=change.rating_before))
                    tally.count(rank, ranks)
                    tally.rating, tally.mean, tally.uncertainty = (
                        change.rating,
                        change.mean,
                        change.uncertainty,
                    )
                    self.changed_standings.add(key)
