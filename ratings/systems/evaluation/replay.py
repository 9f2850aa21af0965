"""Replay a history, forecasting each game from the earlier ones only."""

import math
from collections.abc import Callable, Container, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Protocol

from ratings.systems.base import Lineup, Match

# Called with the games done and the games in all.
Progress = Callable[[int, int], None]

# Every pair of up to 25 teams. A larger game is judged on an even sample of its pairs.
MOST_PAIRS = 300


class Forecaster(Protocol):
    """The part of a rating system that a replay needs."""

    def win_chances(self, lineup: Lineup) -> list[float]: ...
    def update(self, match: Match) -> object: ...


@dataclass(frozen=True, slots=True)
class Forecast:
    """For one pair of teams: the chance that the first listed beats the other, given that one does."""

    # The game's index in the history.
    game: int
    chance: float
    # None for a draw.
    won: bool | None


def two_team_forecasts(
    system: Forecaster,
    matches: Sequence[Match],
    progress: Progress | None = None,
    unrated: Container[int] = (),
) -> list[Forecast]:
    """One forecast for each game of two teams. Every game is learned from, unless its index is `unrated`."""
    return _replay({"": system}, matches, lambda game: len(matches[game].sides) == 2, progress, unrated)[""]


def scored_forecasts(
    systems: Mapping[str, Forecaster], matches: Sequence[Match], progress: Progress | None = None
) -> dict[str, list[Forecast]]:
    """Each system's forecasts for the pairs of teams in the second half, the first being for learning.

    All forecast a game before any learns from it, and they learn in the order given.
    """
    return _replay(systems, matches, lambda game: game >= len(matches) // 2, progress)


def _replay(
    systems: Mapping[str, Forecaster],
    matches: Sequence[Match],
    wanted: Callable[[int], bool],
    progress: Progress | None,
    unrated: Container[int] = (),
) -> dict[str, list[Forecast]]:
    forecasts: dict[str, list[Forecast]] = {name: [] for name in systems}
    for game, match in enumerate(matches):
        pairs = list(combinations(match.sides, 2)) if wanted(game) else []
        for first, second in pairs[:: math.ceil(len(pairs) / MOST_PAIRS) or 1]:
            won = None if first.rank == second.rank else first.rank < second.rank
            for name, system in systems.items():
                chance = system.win_chances([first.players, second.players])[0]
                forecasts[name].append(Forecast(game, chance, won))
        for system in () if game in unrated else systems.values():
            system.update(match)
        if progress:
            progress(game + 1, len(matches))
    return forecasts
