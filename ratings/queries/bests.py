"""A player's records over their whole history. Of equal figures, the first keeps the record."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime
from functools import lru_cache
from operator import itemgetter
from typing import Any

from league.models import Mode, Player
from ratings.models import Checkpoint, Ladder
from ratings.queries.history import OwnForecast, own_forecasts
from ratings.queries.results import Result, counted_seats, results_in
from ratings.queries.streaks import Run, longest_run

# A win is an upset below this much of an even chance: 45% between two teams, and 22.5% among four.
UPSET = 0.9


@dataclass(frozen=True)
class Best:
    value: float
    game: int
    day: date


@dataclass(frozen=True)
class StatBest:
    """Nothing says whether a stat is good or bad to have, so both ends are kept."""

    stat: str
    highest: Best
    lowest: Best


@dataclass(frozen=True)
class Bests:
    winning_run: Run | None
    unbeaten_run: Run | None
    highest_rating: Best | None
    biggest_win: Best | None
    biggest_upset: Best | None
    best_score: Best | None
    stats: list[StatBest]

    @property
    def games(self) -> set[int]:
        """Those that hold a record of a single game."""
        ends = [end for stat in self.stats for end in (stat.highest, stat.lowest)]
        bests = [self.highest_rating, self.biggest_win, self.biggest_upset, self.best_score, *ends]
        return {best.game for best in bests if best}


def bests_of(mode: Mode, ladder: Ladder, player: Player, results: Sequence[Result]) -> Bests:
    """`results` are all of theirs, newest first."""
    games: Iterable[Any] = counted_seats(mode, player).values("game")
    candidates = results
    if checkpoint := ladder.checkpoints.only("last_time", "last_game_id", "ladder").order_by("games").last():
        # A mode can start or stop counting unrated games without a replay.
        counting = (sum(not each.is_rated for each in results), *mode.stat_names)
        settled, holders = _holders(checkpoint, mode, player, counting, mode.league.created_at)
        candidates = [
            each for age, each in enumerate(results) if age < len(results) - settled or each.game in holders
        ]
        games = [each.game for each in candidates]
    return replace(
        _of_single_games(mode, ladder, player, candidates, games),
        winning_run=longest_run(results, {"won"}),
        unbeaten_run=longest_run(results, {"won", "drew"}),
    )


# Any change to the games before a checkpoint deletes it, so a long history is searched once for each.
# A league made again under old ids has a new birth time.
@lru_cache(maxsize=1024)
def _holders(
    checkpoint: Checkpoint, mode: Mode, player: Player, counting: tuple[object, ...], born: datetime
) -> tuple[int, set[int]]:
    """How many games they had played by then, and which of those held a record."""
    assert checkpoint.position
    time, last_game = checkpoint.position
    seats = counted_seats(mode, player).filter(game__sort_time__lte=time)
    seats = seats.exclude(game__sort_time=time, game__gt=last_game)
    results = results_in(seats)
    return len(results), _of_single_games(
        mode, checkpoint.ladder, player, results, seats.values("game")
    ).games


def _of_single_games(
    mode: Mode, ladder: Ladder, player: Player, results: Sequence[Result], games: Iterable[Any]
) -> Bests:
    """Without the runs. `games` are those of the results: their ids, or a query for them."""
    in_order = results[::-1]
    wins = [result for result in in_order if result.outcome == "won"]
    forecasts = own_forecasts(ladder.rated_games.filter(game__in=games), player)
    ratings = [(forecasts[each.game].change.rating, each) for each in in_order if each.game in forecasts]
    scores = [(result.score, result) for result in in_order if result.score is not None]
    seats = player.participations.filter(game__in=games, stats__isnull=False).order_by()
    return Bests(
        winning_run=None,
        unbeaten_run=None,
        highest_rating=_highest(ratings),
        biggest_win=_highest(_margins(wins)),
        biggest_upset=_biggest_upset(wins, forecasts),
        best_score=_highest(scores) if mode.high_score_wins else _lowest(scores),
        stats=list(_stat_bests(mode, in_order, dict(seats.values_list("game", "stats")))),
    )


def _highest(figures: Iterable[tuple[float, Result]]) -> Best | None:
    return _as_best(max(figures, key=itemgetter(0), default=None))


def _lowest(figures: Iterable[tuple[float, Result]]) -> Best | None:
    return _as_best(min(figures, key=itemgetter(0), default=None))


def _as_best(figure: tuple[float, Result] | None) -> Best | None:
    return Best(figure[0], figure[1].game, figure[1].day) if figure else None


def _margins(wins: Iterable[Result]) -> Iterator[tuple[float, Result]]:
    """Over the runner-up. A win on a tie-break has none."""
    for win in wins:
        if win.score is not None and win.rival_score is not None and win.score != win.rival_score:
            # Rounded, because 10.3 - 10.1 is not 0.2 to a computer.
            yield round(abs(win.score - win.rival_score), 6), win


def _biggest_upset(wins: Iterable[Result], forecasts: dict[int, OwnForecast]) -> Best | None:
    """Chances are measured against an even share, since 20% is a long shot only among few teams."""
    best, lowest_share = None, UPSET
    for win in wins:
        chances = forecasts[win.game].chances if win.game in forecasts else []
        # A game that was just edited may have more teams than its forecast.
        if win.team_number <= len(chances):
            chance = chances[win.team_number - 1]
            if chance * len(chances) < lowest_share:
                best, lowest_share = Best(chance, win.game, win.day), chance * len(chances)
    return best


def _stat_bests(mode: Mode, results: Sequence[Result], lines: dict[int, Any]) -> Iterator[StatBest]:
    with_lines = [(line, result) for result in results if (line := lines.get(result.game))]
    for stat in mode.stat_names:
        figures = [(line[stat], result) for line, result in with_lines if stat in line]
        highest, lowest = _highest(figures), _lowest(figures)
        if highest and lowest:
            yield StatBest(stat, highest, lowest)
