"""Ratings as a past day began."""

from datetime import date

from league.queries.leagues import revision_of
from league.queries.remembering import remembered
from league.timing import before_day
from ratings.models import Change, Ladder

# A day with more games than this in and after it is not looked up, which bounds what a page costs.
MAX_GAMES_SINCE = 2000


def ratings_before(ladder: Ladder, day: date) -> dict[int, float] | None:
    """Of those who have played since: what they took into their next game. None if that was too long ago.

    That is exact where only a player's own games move their rating. Where others' games or a season's fresh
    start move it too, what they did to someone who was waiting for that next game counts as already done.
    """
    league = ladder.mode.league
    return remembered(league, revision_of(league), _ratings_before, ladder, day)


def _ratings_before(ladder: Ladder, day: date) -> dict[int, float] | None:
    since = ladder.rated_games.filter(sort_time__gte=before_day(day), game__day__gte=day)
    if since[MAX_GAMES_SINCE:].exists():
        return None
    ratings: dict[int, float] = {}
    for teams in since.order_by("sort_time", "game_id").values_list("teams", flat=True).iterator():
        for team in teams:
            for change in map(Change._make, team):
                ratings.setdefault(change.player, change.rating_before)
    return ratings
