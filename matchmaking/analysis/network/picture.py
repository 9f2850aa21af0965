"""Where to draw the most active players, and the links between them."""

from dataclasses import dataclass

import numpy as np
import scipy

from matchmaking.analysis.network.graph import Seats

# More dots than this cannot be told apart on a phone.
MOST_NODES = 60
# Drawing each player's few commonest links shows the circles; drawing all shows a hairball.
STRONG_LINKS = 3
# The rarest link is this many times as long as the commonest, which keeps close friends from overlapping.
LONGEST_LINK = 3.0
LAYOUT_ROUNDS = 150


@dataclass(frozen=True, slots=True)
class Node:
    player: int
    # From -1 to 1. Only nearness means anything.
    x: float
    y: float
    rating: float
    games: int
    group: int


@dataclass(frozen=True, slots=True)
class Link:
    first: int
    second: int
    together: int
    against: int
    # Worth drawing before a player is selected.
    strong: bool


@dataclass(frozen=True, slots=True)
class Picture:
    nodes: tuple[Node, ...] = ()
    links: tuple[Link, ...] = ()


def draw_picture(seats: Seats, meetings: "scipy.sparse.csr_array", groups: np.ndarray) -> Picture:
    games = np.bincount(seats.node)
    shown = np.sort(np.argsort(-games, kind="stable")[:MOST_NODES])
    teams = seats.by_team(seats.node, len(games))[:, shown]
    together = (teams.T @ teams).toarray()
    np.fill_diagonal(together, 0)
    against = meetings[shown][:, shown].toarray()
    against = against + against.T
    shared = together + against
    strong = np.zeros(shared.shape, bool)
    np.put_along_axis(strong, np.argsort(-shared, kind="stable")[:, :STRONG_LINKS], True, axis=1)
    strong |= strong.T
    players, ratings = seats.players[shown].tolist(), seats.latest_ratings()
    nodes = tuple(
        Node(player, x, y, float(ratings[node]), int(games[node]), int(groups[node]))
        for player, node, (x, y) in zip(players, shown, _layout(shared).round(3).tolist(), strict=True)
    )
    links = tuple(
        Link(players[a], players[b], int(together[a, b]), int(against[a, b]), bool(strong[a, b]))
        for a, b in np.argwhere(np.triu(shared))
    )
    return Picture(nodes, links)


def _layout(shared: np.ndarray) -> np.ndarray:
    """Stress majorisation: those who share many games end up close.

    1. Give each link a length that falls with the share of the two players' games that it holds.
    2. Want every pair as far apart as the shortest path between them; separate groups, a little farther.
    3. Start from a sunflower spiral, so that the same games give the same picture, and relax.
    """
    activity = np.maximum(shared.sum(axis=1), 1)
    closeness = shared / np.sqrt(np.outer(activity, activity))
    lengths = LONGEST_LINK - (LONGEST_LINK - 1) * closeness / (closeness.max() or 1)
    wanted = scipy.sparse.csgraph.shortest_path(np.where(shared > 0, lengths, 0))
    apart = np.isinf(wanted)
    wanted[apart] = wanted[~apart].max() + LONGEST_LINK
    # Near pairs weigh most, or distant groups would squash each other into dots.
    weights = np.divide(1, wanted**2, out=np.zeros_like(wanted), where=wanted > 0)
    solve = np.linalg.pinv(scipy.sparse.csgraph.laplacian(weights), rcond=1e-10)
    turn = np.arange(len(shared))
    spiral = np.sqrt(turn + 1) * np.exp(1j * turn * np.pi * (3 - np.sqrt(5)))
    points = np.c_[spiral.real, spiral.imag]
    for _ in range(LAYOUT_ROUNDS):
        pull = weights * wanted / np.maximum(scipy.spatial.distance.cdist(points, points), 1e-9)
        points = solve @ scipy.sparse.csgraph.laplacian(pull) @ points
    points -= (points.max(axis=0) + points.min(axis=0)) / 2
    return points / np.abs(points).max()
