"""What a simulated season shows that a real one cannot: how the games and ratings stood to the truth."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Any

import numpy as np

from matchmaking.analysis.fairness.series import EVEN_UP_TO
from matchmaking.analysis.records import favourite_chance
from matchmaking.analysis.simulator.season import Scenario, play_season
from matchmaking.analysis.world import World
from ratings.systems.base import RatingSystem
from ratings.systems.transfer import NEWCOMER_GAMES

# At this correlation, ratings put about four pairs of players in five in their true order.
SETTLED = 0.8
# Fine enough to say when the ratings settled, and few enough for a chart.
MOST_STAGES = 40
GAMES_IN_A_STAGE = 10


@dataclass(frozen=True, slots=True)
class Unfairness:
    """The favourite's mean chance, and the share of games within 45 to 55%: truly, and by the ratings."""

    true_favourite: float
    true_even_share: float
    shown_favourite: float
    shown_even_share: float
    # How far a team's shown chance was from its true one, on average.
    odds_error: float


@dataclass(frozen=True, slots=True)
class Stage:
    games: int
    # Over the games since the stage before.
    unfairness: Unfairness
    # Of rating with true skill, over those who have played. None while the ratings are all equal.
    correlation: float | None


@dataclass(frozen=True, slots=True)
class NewcomerGame:
    """The first, second or later game of the players who joined during the season."""

    number: int
    players: int
    true_chance: float
    true_favourite: float
    win_rate: float


@dataclass(frozen=True, slots=True)
class Simulation:
    sentences: tuple[str, ...]
    whole_season: Unfairness
    second_half: Unfairness
    # The first stage at which the correlation reached 0.8, in games.
    settled_after: int | None
    stages: tuple[Stage, ...]
    newcomers: tuple[NewcomerGame, ...]


def simulate(
    scenario: Scenario, system: RatingSystem[Any], progress: Callable[[int, int], None] | None = None
) -> Simulation:
    """`system` must be new. `progress` hears the games played and their total, at every stage."""
    world, games = scenario.create_world(), scenario.games
    count = min(max(games // GAMES_IN_A_STAGE, 1), MOST_STAGES)
    stage_ends = {games * (index + 1) // count for index in range(count)}
    odds: list[tuple[Sequence[float], Sequence[float]]] = []
    stages: list[Stage] = []
    firsts: list[list[tuple[float, float, bool]]] = [[] for _ in range(NEWCOMER_GAMES)]
    for record, truth in play_season(scenario, world, system):
        odds.append((truth, record.chances))
        for team, chance, rank in zip(record.teams, truth, record.ranks, strict=True):
            for player in team:
                if player >= world.founders and (played := world.games_played[player]) <= NEWCOMER_GAMES:
                    firsts[played - 1].append((chance, favourite_chance(truth), rank == 1))
        if len(odds) in stage_ends:
            since = stages[-1].games if stages else 0
            stages.append(Stage(len(odds), _unfairness(odds[since:]), _correlation(world, system)))
            if progress:
                progress(len(odds), games)
    second_half = _unfairness(odds[games // 2 :])
    settled = next((stage.games for stage in stages if (stage.correlation or 0) >= SETTLED), None)
    newcomers = tuple(
        NewcomerGame(number, len(rows), *np.mean(rows, axis=0).tolist())
        for number, rows in enumerate(firsts, 1)
        if rows
    )
    sentences = tuple(_sentences(second_half, settled, newcomers, scenario))
    return Simulation(sentences, _unfairness(odds), second_half, settled, tuple(stages), newcomers)


def _unfairness(odds: Sequence[tuple[Sequence[float], Sequence[float]]]) -> Unfairness:
    true, shown = np.array([[favourite_chance(chances) for chances in game] for game in odds]).T
    return Unfairness(
        true_favourite=fmean(true),
        true_even_share=fmean(true <= EVEN_UP_TO),
        shown_favourite=fmean(shown),
        shown_even_share=fmean(shown <= EVEN_UP_TO),
        odds_error=float(np.abs(np.diff(np.array(odds), axis=1)).mean()),
    )


def _correlation(world: World, system: RatingSystem[Any]) -> float | None:
    seen = [player for player, games in enumerate(world.games_played) if games]
    means = [system.skill(player).mean for player in seen]
    return (
        float(np.corrcoef(means, [world.skill(player) for player in seen])[0, 1]) if np.ptp(means) else None
    )


def _sentences(
    late: Unfairness, settled: int | None, newcomers: Sequence[NewcomerGame], scenario: Scenario
) -> Iterator[str]:
    against = " against the weakest" if scenario.team_count > 2 else ""
    yield (
        f"In the second half of the season {late.true_even_share:.0%} of games were truly within 45 to 55%, "
        f"and the strongest side's true chance{against} averaged {late.true_favourite:.0%}."
    )
    yield f"By the ratings, {late.shown_even_share:.0%} of those games looked even."
    if settled is None:
        yield "The season was too short for the ratings to put the players in roughly their true order."
    else:
        yield f"The ratings had the players in roughly their true order after {settled:,} games."
    if newcomers:
        yield (
            f"Newcomers had a true chance of {newcomers[0].true_chance:.0%} in their first game, "
            f"where {1 / scenario.team_count:.0%} is fair."
        )
