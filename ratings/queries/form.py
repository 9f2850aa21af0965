"""How a player has been doing lately."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from league.models import Mode
from league.results import ResultWord
from ratings.models import Ladder
from ratings.queries.earlier import ratings_before
from ratings.queries.leaderboard import Row
from ratings.queries.results import Result
from ratings.queries.streaks import Streak, current_streak
from ratings.queries.tables import current_table
from ratings.tables.tallies import FORM_GAMES


@dataclass(frozen=True)
class RecentResult:
    game: int
    outcome: ResultWord


@dataclass(frozen=True)
class Form:
    # Oldest first, as a form guide is read.
    results: tuple[RecentResult, ...]
    streak: Streak
    rating: float
    provisional: bool
    # In the table of the running season, whose name this is, or else in that of all time.
    season: str | None
    # None with too few games in it.
    place: int | None
    headcount: int
    # Up is positive, since that table's latest day of play began.
    places_moved: int | None
    # Their latest day of play, and what their rating has done since it began, where that is known.
    day: date
    gain: float | None


def form_of(mode: Mode, ladder: Ladder, row: Row, results: Sequence[Result]) -> Form | None:
    """From their row of the leaderboard and their results. None until they have a game that counts."""
    if not results:
        return None
    (scope, table), day = current_table(mode.league, mode), results[0].day
    placed, old_rating = table.by_player.get(row.id), (ratings_before(ladder, day) or {}).get(row.id)
    return Form(
        results=tuple(RecentResult(each.game, each.outcome) for each in reversed(results[:FORM_GAMES])),
        streak=current_streak(results),
        rating=row.rating,
        provisional=row.provisional,
        season=scope.season.name if scope.season else None,
        place=placed.place if placed else None,
        headcount=table.headcount,
        places_moved=placed.moved if placed else None,
        day=day,
        gain=None if old_rating is None else row.rating - old_rating,
    )
