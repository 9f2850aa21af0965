"""Everyone's totals in a season or in all time: a stored subtotal, and the games since."""

import threading
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, reduce
from operator import or_

from django.db.models import Q, QuerySet

from league.models import Game, League, Mode, Season
from league.models.games import GameQuerySet
from league.queries.games import Position, read_history
from league.queries.remembering import remembered
from league.right_of_way import giving_way
from league.timing import before_day
from league.work.kept import history_version
from league.work.waiting import among_those_waiting
from ratings.models import Subtotal
from ratings.queries.table_rules import counted_games, rules_in_force
from ratings.tables.rules import OF_ONE_MODE, Rules
from ratings.tables.tallies import Tallies, Tally, count_game

# After an old game is edited there is no subtotal for a moment. One reader counts, and the others wait.
_counting = defaultdict[int, threading.Lock](threading.Lock)
USUAL_COUNT_SECONDS = 1

# The tallies up to a game, and that game's place.
Start = tuple[Tallies, Position | None]


@dataclass(frozen=True)
class Scope:
    """Whose games a table counts. With no mode, those of all modes; with no season, those of all time."""

    league: League
    mode: Mode | None = None
    season: Season | None = None

    @cached_property
    def modes(self) -> list[Mode]:
        """The default one first."""
        return [self.mode] if self.mode else list(self.league.modes.all())

    @cached_property
    def rules(self) -> dict[int, Rules]:
        """By mode. Each game earns the points of its own."""
        return rules_in_force(self.modes, self.season)

    @property
    def ranking(self) -> Rules:
        """All modes together are ranked as the default one is."""
        rules = self.rules[self.modes[0].pk]
        return rules if self.mode else rules.without(OF_ONE_MODE)

    @property
    def has_same_points(self) -> bool:
        """In all its modes."""
        points = {
            (each.win_points, each.draw_points, each.loss_points, each.place_points)
            for each in self.rules.values()
        }
        return len(points) == 1

    @property
    def games(self) -> GameQuerySet:
        of_modes = (Q(mode=mode) & counted_games(rules.counts_unrated) for mode, rules in self.rules.items())
        games = Game.objects.confirmed().filter(reduce(or_, of_modes))
        if season := self.season:
            start, end = before_day(season.starts_on), before_day(min(season.ends_on, self.league.today()), 3)
            games = games.filter(day__range=(season.starts_on, season.ends_on), sort_time__range=(start, end))
        return games

    @property
    def subtotals(self) -> QuerySet[Subtotal]:
        return Subtotal.objects.filter(league=self.league, mode=self.mode, season=self.season)

    @property
    def counted_subtotals(self) -> QuerySet[Subtotal]:
        """The latest first."""
        return self.subtotals.filter(tallies__isnull=False).order_by("-pk")


def tallies_in(scope: Scope) -> Tallies:
    """Shared between requests: read them, never change them."""
    league, season, version = scope.league, scope.season, history_version(scope.league)
    # These were read apart from the version, and so may be older or newer than it.
    settings = (*scope.rules.items(), season and (season.starts_on, season.ends_on))
    counting = _counting[league.pk]
    if not counting.acquire(timeout=USUAL_COUNT_SECONDS):
        with among_those_waiting(league.pk):
            counting.acquire()
    try:
        return remembered(league, (version, settings), _from_subtotal, scope)
    finally:
        counting.release()


def _from_subtotal(scope: Scope) -> Tallies:
    # Parsing a large league's subtotal takes longer than counting the games since.
    latest = scope.counted_subtotals.values_list("pk", flat=True).first()
    return count(scope, scope.games, remembered(scope.league, latest, subtotal_of, scope))


def count(
    scope: Scope,
    games: GameQuerySet,
    start: Start = ({}, None),
    keep_alive: Callable[[], None] = lambda: None,
) -> Tallies:
    """It leaves the `start` as it was."""
    earlier, after = start
    tallies = dict(earlier)
    for chunk in read_history(games.only("mode", "day", "sort_time"), after):
        keep_alive()
        for game, teams in giving_way(chunk):
            for player in (player for team in teams for player in team.players if player in earlier):
                if tallies[player] is earlier[player]:
                    tallies[player] = earlier[player].copy()
            count_game(tallies, scope.rules[game.mode_id], game.pk, game.day, teams)
    return tallies


def subtotal_of(scope: Scope) -> Start:
    stored = scope.counted_subtotals.first()
    if stored is None or stored.tallies is None:
        return {}, None
    tallies = {int(player): Tally.from_json(tally) for player, tally in stored.tallies.items()}
    return tallies, (stored.last_time, stored.last_game_id)
