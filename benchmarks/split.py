"""One lobby: the splitter's time beside trying every split, and its odds beside `greedy` and chance."""

import random
import time
from collections.abc import Callable, Iterator
from functools import partial
from itertools import combinations
from statistics import fmean, median
from typing import Any

from matchmaking.algorithms.puzzle import edge
from matchmaking.algorithms.teams import TeamRequest, even_sizes, propose
from matchmaking.algorithms.wishes import Apart, Pin, Roles, Spread, Together
from ratings.systems.registry import create_system

DRAWS = 9
MUSTS = [
    Together((0, 1, 2), must=True),
    Apart((3, 4), must=True),
    Pin(5, 0, must=True),
    Spread((6, 7, 8, 9, 10), must=True),
    Roles({"keeper": 1}, {player: ["keeper"] for player in (11, 12, 13)}, must=True),
]


def lobby(count: int, teams: int, seed: int, deviation: float = 5, **options: Any) -> TeamRequest:
    """TrueSkill players whose skill is well known."""
    system, rng = create_system("trueskill"), random.Random(seed)
    for player in range(count):
        system.start(player, rng.gauss(25, deviation), 2)
    return TeamRequest(
        ratings={player: system.skill(player).mean for player in range(count)},
        names={player: str(player) for player in range(count)},
        sizes=even_sizes(count, teams),
        team_terms=system.team_terms,
        win_chances=system.win_chances,
        **options,
    )


def timed(work: Callable[[], Any]) -> tuple[float, Any]:
    start = time.process_time()
    result = work()
    return time.process_time() - start, result


def try_each(ratings: list[float]) -> float:
    total = sum(ratings)
    return min(abs(total - 2 * sum(team)) for team in combinations(ratings, len(ratings) // 2))


def against_itertools() -> Iterator[str]:
    yield "| 24 players | Time | Gap in total rating |\n|---|---|---|"
    request = lobby(24, 2, seed=0)
    plain, gap = timed(partial(try_each, list(request.ratings.values())))
    ours = median(timed(partial(propose, request))[0] for _ in range(DRAWS))
    one, other = (sum(request.ratings[player] for player in team) for team in propose(request)[0].teams)
    yield f"| itertools, the best split | {plain * 1000:.0f} ms | {gap:.9f} |"
    yield f"| Ours, four explained proposals | {ours * 1000:.1f} ms | {abs(one - other):.9f} |"
    yield f"| Times as fast | {plain / ours:.0f} | |"


def by_size() -> Iterator[str]:
    yield (
        "| Lobby | Median time | Slowest | Proven | Points from level: ours | `greedy` | Random |\n"
        "|---|---|---|---|---|---|---|"
    )
    for label, make in {
        "5v5": partial(lobby, 10, 2),
        "16v16": partial(lobby, 32, 2),
        "16v16, five musts": partial(lobby, 32, 2, wishes=MUSTS),
        "16v16, all equal": partial(lobby, 32, 2, deviation=0),
        "10v10 by SBATR": partial(lobby, 20, 2, objective="sbatr"),
        "3 teams of 4": partial(lobby, 12, 3),
        "20 teams of 10": partial(lobby, 200, 20),
    }.items():
        # The first call pays for imports.
        propose(make(0))
        seconds, results = zip(*(timed(partial(propose, make(seed))) for seed in range(DRAWS)), strict=True)
        best = [proposals[0] for proposals in results]
        odds = [(one.chances, one.explanation.greedy_chances, one.explanation.random_chances) for one in best]
        cells = [label, f"{median(seconds) * 1000:.0f} ms", f"{max(seconds) * 1000:.0f} ms"]
        cells.append(f"{sum(one.proven for one in best)} of {DRAWS}")
        cells += [f"{100 * fmean(map(edge, column)):.2f}" for column in zip(*odds, strict=True)]
        yield f"| {' | '.join(cells)} |"


if __name__ == "__main__":
    for table in (against_itertools(), by_size()):
        print(*table, "", sep="\n", flush=True)
