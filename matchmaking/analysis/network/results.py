"""The network of a games file, with no database."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from league.names import name_key
from league.results import GameResult
from matchmaking.analysis.network.graph import RatedLineup
from matchmaking.analysis.network.report import NetworkReport, analyse_network
from ratings.systems.base import Match, RatingSystem, Side
from ratings.systems.matches import day_number


class _Numbers(dict[str, int]):
    """Numbers players as they appear, working out each spelling only once."""

    def __init__(self) -> None:
        self.names: list[str] = []
        self._by_key: dict[str, int] = {}

    def __missing__(self, name: str) -> int:
        number = self[name] = self._by_key.setdefault(name_key(name), len(self.names))
        if number == len(self.names):
            self.names.append(name)
        return number


def network_of_results(
    games: Sequence[GameResult], system: RatingSystem[Any], *, seed: int = 0
) -> tuple[list[str], NetworkReport]:
    """The players' names, and the report, whose player numbers index them.

    Where the games have a `rating` stat, each counts with the ratings on its own rows; a blank takes the
    player's previous rating, or else their first, or else the mean of everyone's first. Otherwise `system`,
    which must be new, replays the games.
    """
    numbers = _Numbers()
    has_ratings = any("rating" in line for game in games for team in game.teams for line in team.stats)
    rated = _as_written(games, numbers) if has_ratings else _replayed(games, numbers, system)
    return numbers.names, analyse_network(rated, seed=seed)


def _as_written(games: Sequence[GameResult], numbers: _Numbers) -> Iterator[RatedLineup]:
    latest: dict[int, float] = {}
    usual = None
    for game in games:
        lineup, ratings = [], []
        for team in game.teams:
            players = [numbers[name] for name in team.players]
            try:
                values = [line["rating"] for line in team.stats or [{}]]
            except KeyError:
                if usual is None:
                    first = _first_ratings(games, numbers)
                    latest, usual = first | latest, sum(first.values()) / len(first)
                lines: Sequence[Mapping[str, float]] = team.stats or [{}] * len(players)
                values = [
                    line.get("rating", latest.get(p, usual)) for p, line in zip(players, lines, strict=True)
                ]
            latest.update(zip(players, values, strict=True))
            lineup.append(players)
            ratings.append(values)
        yield lineup, ratings


def _first_ratings(games: Sequence[GameResult], numbers: _Numbers) -> dict[int, float]:
    return {
        numbers[name]: line["rating"]
        for game in reversed(games)
        for team in game.teams
        for name, line in zip(team.players, team.stats, strict=False)
        if "rating" in line
    }


def _replayed(
    games: Sequence[GameResult], numbers: _Numbers, system: RatingSystem[Any]
) -> Iterator[RatedLineup]:
    for game in games:
        lineup = [tuple(numbers[name] for name in team.players) for team in game.teams]
        yield lineup, [[system.skill(player).mean for player in team] for team in lineup]
        if game.rated:
            sides = (
                Side(p, team.rank or 1, team.score, team.stats)
                for p, team in zip(lineup, game.teams, strict=True)
            )
            system.update(Match(tuple(sides), day_number(game.played_at)))
