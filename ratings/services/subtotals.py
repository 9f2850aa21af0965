"""Keeping each table's subtotal close behind its latest game."""

from collections.abc import Callable, Collection
from typing import Any

from django.db.models import Q

from league.models import League, Mode
from league.queries.games import Position, games_after
from league.services.changes import writing
from ratings.models import Subtotal
from ratings.queries.tallies import Scope, count, subtotal_of

# A subtotal stays this many games back, since the latest are the ones that get corrected.
FEWEST_BEHIND, MOST_BEHIND = 40, 100


def drop_subtotals(*, league: League, mode: Mode | None, since: Position | None, **_: Any) -> None:
    outdated = Subtotal.objects.filter(league=league)
    if mode:
        outdated = outdated.filter(Q(mode=mode) | Q(mode=None))
    if since:
        outdated = outdated.filter(last_time__gte=since[0]).exclude(
            last_time=since[0], last_game_id__lt=since[1]
        )
    outdated.delete()


def renew_subtotals(league: League, modes: Collection[Mode], keep_alive: Callable[[], None]) -> None:
    """Of these modes, and of all together where there are several."""
    for mode in [*modes, None] if league.modes.count() > 1 else modes:
        # No season can have fallen behind unless all time has.
        if _renew(Scope(league, mode), keep_alive):
            for season in league.seasons.all():
                _renew(Scope(league, mode, season), keep_alive)


def _renew(scope: Scope, keep_alive: Callable[[], None]) -> bool:
    counted = scope.subtotals.filter(tallies__isnull=False).values_list("last_time", "last_game_id")
    if not games_after(scope.games, counted.order_by("pk").last())[MOST_BEHIND:].exists():
        return False
    # The row comes first, so that a change made during the count finds it and deletes it.
    with writing(scope.league):
        season = scope.season and scope.league.seasons.filter(pk=scope.season.pk).first()
        scope, is_gone = Scope(scope.league, scope.mode, season), season != scope.season
        last = None if is_gone else scope.games[FEWEST_BEHIND:].first()
        if last is None:
            return False
        row = Subtotal.objects.create(
            league=scope.league,
            mode=scope.mode,
            season=season,
            last_time=last.sort_time,
            last_game_id=last.pk,
        )
    games = scope.games.filter(sort_time__lte=last.sort_time).exclude(
        sort_time=last.sort_time, pk__gt=last.pk
    )
    tallies = count(scope, games, subtotal_of(scope), keep_alive)
    scope.subtotals.filter(pk=row.pk).update(tallies={pk: tally.as_json() for pk, tally in tallies.items()})
    scope.subtotals.filter(pk__lt=row.pk).delete()
    return True
