"""Every player of a mode, best first."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Any

from django.db.models import DateField, Value

from league.models import Mode, Season
from league.queries.leagues import revision_of
from league.queries.remembering import remembered
from league.work.jobs import Progress
from ratings.models import Ladder, LadderState, RatingSettings
from ratings.queries.ladders import freshness, load_forecaster, official_ladder, replay_from_scratch
from ratings.systems.base import RatingSystem
from ratings.tables.ranking import shared_places, tidy

# Those of a stored rating or standing, in the order in which a row has them.
FIGURES = ("rating", "mean", "uncertainty", "games", "wins", "draws")
_COLUMNS = ("player", "player__name", "player__is_guest", *FIGURES)
_DATA_FIELDS = ("id", "name", *FIGURES, "provisional", "active")


@dataclass(slots=True)
class Row:
    id: int
    name: str
    is_guest: bool
    rating: float
    mean: float
    uncertainty: float
    games: int = 0
    wins: int = 0
    draws: int = 0
    last_played: date | None = None
    # In a season's standings: the rating before their first game in it.
    first_rating: float | None = None
    provisional: bool = False
    active: bool = True

    @property
    def gain(self) -> float | None:
        return None if self.first_rating is None else self.rating - self.first_rating

    def as_data(self) -> dict[str, Any]:
        """As the API and the command give it."""
        return {name: getattr(self, name) for name in _DATA_FIELDS}


@dataclass(frozen=True)
class Leaderboard:
    system: str
    # Shared between requests: read them, never change them.
    rows: list[Row]
    decimals: int
    up_to_date: bool

    def row_of(self, player_id: int) -> Row:
        return next(row for row in self.rows if row.id == player_id)

    @property
    def places(self) -> dict[int, int]:
        """By player, among those who have a rated game."""
        return shared_places({row.id: -tidy(row.rating) for row in self.rows if row.games})


def leaderboard(
    mode: Mode, ladder: Ladder | None = None, season: Season | None = None, *, with_unrated: bool = True
) -> Leaderboard:
    """As published; by the official system unless a ladder is given. A season has nobody unrated."""
    fresh = freshness(mode, official_only=ladder is None)
    ladder = ladder or official_ladder(mode)
    if with_unrated and not season:
        rows = remembered(mode.league, fresh.revision, _everyone, ladder)
    else:
        rows = remembered(mode.league, fresh.revision, _rated, ladder, season)
    return Leaderboard(ladder.system, rows, ladder.decimals, fresh.up_to_date)


def replayed_leaderboard(
    mode: Mode, system_name: str, progress: Progress = lambda share: None
) -> Leaderboard:
    """By any system, tracked or not, at the cost of a replay."""
    replay = replay_from_scratch(mode, system_name, progress)
    players = list(mode.league.players.values_list("pk", "name", "is_guest"))
    replay.starter(replay.system, [player[0] for player in players if player[0] not in replay.careers], None)
    rows = _rows_from(replay.system, players)
    for row in rows:
        if career := replay.careers.get(row.id):
            row.games, row.wins, row.draws = career.games, career.wins, career.draws
            row.last_played = career.last_played
    return Leaderboard(system_name, _ranked(mode, rows), replay.system.decimals, up_to_date=True)


def _rated(ladder: Ladder, season: Season | None) -> list[Row]:
    if not season:
        rows = [Row(*values) for values in ladder.ratings.values_list(*_COLUMNS, "last_played")]
        return _ranked(ladder.mode, rows)
    standings = ladder.standings.filter(season=season)
    columns = standings.values_list(*_COLUMNS, Value(None, DateField()), "first_rating")
    rows = [Row(*values) for values in columns]
    is_closed = LadderState.objects.filter(ladder=ladder, last_day__gt=season.ends_on).exists
    if not (season.keeps_last_ratings or is_closed()):
        _bring_up_to_date(ladder, rows)
    return _ranked(ladder.mode, rows)


def _everyone(ladder: Ladder) -> list[Row]:
    league = ladder.mode.league
    rows = remembered(league, revision_of(league), _rated, ladder, None)
    rated = {row.id for row in rows}
    everyone = league.players.order_by().values_list("pk", "name", "is_guest")
    if not (unrated := [player for player in everyone if player[0] not in rated]):
        return rows
    system = load_forecaster(ladder, [player[0] for player in unrated]).system
    return sorted(rows + _ranked(ladder.mode, _rows_from(system, unrated)), key=_best_first)


def _bring_up_to_date(ladder: Ladder, rows: list[Row]) -> None:
    """Others' games can move a rating, so a running season has today's, as all time does."""
    skills = {player: skill for player, *skill in ladder.ratings.values_list("player", *FIGURES[:3])}
    for row in rows:
        row.rating, row.mean, row.uncertainty = skills.get(row.id, (row.rating, row.mean, row.uncertainty))


def _rows_from(system: RatingSystem[Any], players: Iterable[tuple[int, str, bool]]) -> list[Row]:
    skills = ((player, system.skill(player[0])) for player in players)
    return [Row(*player, skill.rating, skill.mean, skill.uncertainty) for player, skill in skills]


def _ranked(mode: Mode, rows: list[Row]) -> list[Row]:
    settings = RatingSettings.objects.get(mode=mode)
    # Counted back from the latest game, so that a league on a break keeps its leaderboard.
    latest = max((row.last_played for row in rows if row.last_played), default=date.max)
    active_since = latest - timedelta(days=settings.inactive_days)
    for row in rows:
        row.provisional = row.games < settings.provisional_games
        row.active = row.last_played is None or row.last_played >= active_since
    return sorted(rows, key=_best_first)


def _best_first(row: Row) -> tuple[float, str]:
    return -row.rating, row.name
