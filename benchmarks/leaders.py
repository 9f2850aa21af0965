"""LOM's experiment: mean association degree and time for 100 to 500 players in groups of ten."""

from collections.abc import Iterator
from functools import partial
from statistics import fmean, median

import numpy as np

from benchmarks.split import timed
from matchmaking.algorithms.association import Weights, weighted_association
from matchmaking.algorithms.leaders import METHODS, group_around_leaders

GROUP_SIZE, DRAWS = 10, 20


def mixed(leaders: range, members: range, names: dict[int, str], rng: np.random.Generator) -> np.ndarray:
    """Normal ratings. Each member has played with three leaders, and every third asks for one."""
    ratings = dict(enumerate(rng.normal(25, 5, len(names))))
    games = {(leader, member): rng.integers(1, 20) for member in members for leader in rng.choice(leaders, 3)}
    preferences = {member: [rng.choice(leaders)] for member in members[::3]}
    return weighted_association(leaders, members, names, ratings, games, preferences, Weights())


def uniform(leaders: range, members: range, names: dict[int, str], rng: np.random.Generator) -> np.ndarray:
    return rng.random((len(leaders), len(members)))


def comparison() -> Iterator[str]:
    yield f"| Degrees | Players | {' | '.join(f'`{method}`' for method in METHODS)} |"
    yield "|---" * (2 + len(METHODS)) + "|"
    for label, draw in {"Uniform": uniform, "Weighted mix": mixed}.items():
        for count in range(100, 501, 100):
            leaders, members = range(count // GROUP_SIZE), range(count // GROUP_SIZE, count)
            names = {player: str(player) for player in range(count)}
            matrices = [draw(leaders, members, names, np.random.default_rng(seed)) for seed in range(DRAWS)]
            cells = [label, str(count)]
            for method in METHODS:
                group = partial(group_around_leaders, leaders, members, names, method=method)
                runs = [timed(partial(group, matrix, group_size=GROUP_SIZE)) for matrix in matrices]
                degree = fmean(result.mean_degree for _, result in runs)
                cells.append(f"{degree:.3f} in {median(seconds for seconds, _ in runs) * 1000:.1f} ms")
            yield f"| {' | '.join(cells)} |"


if __name__ == "__main__":
    print(*comparison(), sep="\n")
