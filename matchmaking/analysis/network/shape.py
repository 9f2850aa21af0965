"""How closely knit a network is: its groups, and the steps between its players."""

from dataclasses import dataclass

import numpy as np
import scipy

# The searches for the mean distance visit about this many players and links in all: under a second.
SEARCH_BUDGET = 40_000_000
# Players differ little in their mean distance to the rest, so a few starts give a fair estimate.
FEWEST_STARTS = 8
MOST_STARTS = 500


@dataclass(frozen=True, slots=True)
class Shape:
    """A step is a game between opponents. Distances are within the largest group."""

    mean_degree: float
    mean_distance: float
    distance_is_sampled: bool
    pseudo_diameter: int


def undirected(meetings: "scipy.sparse.csr_array") -> "scipy.sparse.csr_array":
    """Who has met whom, without the counts."""
    met = scipy.sparse.csr_array(
        (np.ones(meetings.nnz, bool), meetings.indices, meetings.indptr), meetings.shape
    )
    both = met + met.T
    # csgraph copies any weights that are not floats. One shared 1.0 takes no memory at all.
    both.data = np.broadcast_to(1.0, both.nnz)
    return both


def group_of(opponents: "scipy.sparse.csr_array") -> np.ndarray:
    """Each player's group, numbered from the largest. No chain of games joins two groups."""
    # On a symmetric matrix the strong components are the plain ones, and need no transposed copy.
    _, labels = scipy.sparse.csgraph.connected_components(opponents, connection="strong")
    largest_first = np.argsort(-np.bincount(labels), kind="stable")
    return np.argsort(largest_first)[labels]


def measure_shape(graph: "scipy.sparse.csr_array", groups: np.ndarray, rng: np.random.Generator) -> Shape:
    members = np.flatnonzero(groups == 0)
    affordable = int(np.clip(SEARCH_BUDGET // (graph.nnz + 20 * len(groups)), FEWEST_STARTS, MOST_STARTS))
    starts = rng.permutation(members)[:affordable]
    total, diameter, far_end = 0, 0, 0
    for start in starts:
        order, steps = _steps_from(graph, start)
        total += int(steps.sum())
        if steps[-1] > diameter:
            diameter, far_end = int(steps[-1]), order[-1]
    # The pseudo-diameter: search again from the farthest player until that finds nobody farther.
    while True:
        order, steps = _steps_from(graph, far_end)
        if steps[-1] <= diameter:
            break
        diameter, far_end = int(steps[-1]), order[-1]
    return Shape(
        mean_degree=graph.nnz / len(groups),
        mean_distance=total / (len(starts) * (len(members) - 1)),
        distance_is_sampled=len(starts) < len(members),
        pseudo_diameter=diameter,
    )


def _steps_from(graph: "scipy.sparse.csr_array", start: int) -> tuple[np.ndarray, np.ndarray]:
    """Everyone reachable, nearest first, and their distances. Several times faster than `shortest_path`."""
    order, ancestor = scipy.sparse.csgraph.breadth_first_order(graph, start)
    steps = (ancestor >= 0).astype(np.int64)
    ancestor[ancestor < 0] = start
    # Each round doubles how far back `ancestor` points, so a long chain costs only its logarithm.
    while ancestor[order[-1]] != start:
        steps += steps[ancestor]
        ancestor = ancestor[ancestor]
    return order, steps[order]
