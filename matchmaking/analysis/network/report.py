"""Everything measured on a league's network, as plain data of bounded size."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from matchmaking.analysis.network.graph import RatedLineup, Seats, assortativity, collect_seats
from matchmaking.analysis.network.model import FittedModel, fit_model
from matchmaking.analysis.network.picture import Picture, draw_picture
from matchmaking.analysis.network.shape import Shape, group_of, measure_shape, undirected
from matchmaking.analysis.records import FEWEST_GAMES

# On lichess's scale this gives the study's bins, 50 wide.
MOST_RATING_BINS = 50
MOST_GROUPS = 20
GROUP_EXAMPLES = 5
# The usual marks of a strong and of a weak correlation.
STRONG, WEAK = 0.5, 0.2


@dataclass(frozen=True, slots=True)
class RatingBin:
    """`players` counts each once, at their latest rating; `games` counts each seat at its own."""

    low: float
    high: float
    players: int
    games: int


@dataclass(frozen=True, slots=True)
class Bar:
    """How many players have a count from `low` to `high`, both included."""

    low: int
    high: int
    players: int


@dataclass(frozen=True, slots=True)
class Group:
    players: int
    most_active: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class NetworkReport:
    summary: str = "It is too early to say who tends to meet whom."
    # Empty unless some groups never meet.
    warning: str = ""
    games: int = 0
    players: int = 0
    # A link runs from a player to an opponent on a later side; its weight is their number of meetings.
    links: int = 0
    meetings: int = 0
    assortativity: float | None = None
    shape: Shape | None = None
    group_count: int = 0
    groups: tuple[Group, ...] = ()
    rating_bins: tuple[RatingBin, ...] = ()
    # Meetings between two bins, whichever side each was on: symmetric, with self-loops on the diagonal.
    bin_graph: tuple[tuple[int, ...], ...] = ()
    games_played: tuple[Bar, ...] = ()
    # Distinct opponents.
    degrees: tuple[Bar, ...] = ()
    model: FittedModel | None = None
    picture: Picture = field(default_factory=Picture)


def analyse_network(games: Iterable[RatedLineup], *, seed: int = 0) -> NetworkReport:
    """`games` is read once, in played order, and may be a generator."""
    return analyse_seats(collect_seats(games), seed=seed)


def analyse_seats(seats: Seats, *, seed: int = 0) -> NetworkReport:
    if not seats.games:
        return NetworkReport()
    directed = seats.meetings(seats.node, len(seats.players))
    links, meetings, opponents = directed.nnz, int(directed.sum()), undirected(directed)
    groups, played, ratings = group_of(opponents), np.bincount(seats.node), seats.latest_ratings()
    sizes = np.bincount(groups)
    correlation = assortativity(seats)
    telling = correlation if seats.games >= FEWEST_GAMES else None
    bins, bin_graph = _rating_bins(seats, ratings)
    return NetworkReport(
        summary=NetworkReport().summary if telling is None else _summary(telling),
        warning=_warning(sizes),
        games=seats.games,
        players=len(seats.players),
        links=links,
        meetings=meetings,
        assortativity=correlation,
        shape=measure_shape(opponents, groups, np.random.default_rng(seed)),
        group_count=len(sizes),
        groups=tuple(
            _group(seats.players[groups == n], played[groups == n]) for n in range(len(sizes))[:MOST_GROUPS]
        ),
        rating_bins=bins,
        bin_graph=bin_graph,
        games_played=_doubling_bars(played),
        degrees=_doubling_bars(np.diff(opponents.indptr)),
        model=None if telling is None else fit_model(ratings, meetings, telling, seed),
        picture=draw_picture(seats, directed, groups),
    )


def with_names(report: dict[str, Any], names: Mapping[int, str] | Sequence[str]) -> dict[str, Any]:
    """A report that is already plain data, with names beside its players' numbers."""
    picture = report["picture"]
    return report | {
        "groups": [
            group | {"names": [names[player] for player in group["most_active"]]}
            for group in report["groups"]
        ],
        "picture": picture | {"nodes": [{"name": names[node["player"]]} | node for node in picture["nodes"]]},
    }


def _summary(correlation: float) -> str:
    if correlation >= STRONG:
        return "Players mostly meet opponents of their own level."
    if correlation >= WEAK:
        return "Players lean towards opponents of their own level, but the levels do mix."
    if correlation > -WEAK:
        return "All levels mix: a player's rating says little about whom they meet."
    return "Strong players tend to face weak ones."


def _warning(sizes: np.ndarray) -> str:
    if len(sizes) == 1:
        return ""
    return (
        f"The players fall into {len(sizes):,} groups that never meet, even through other players. The "
        f"largest has {sizes[0]:,} of the {sizes.sum():,}. Ratings from different groups cannot be compared "
        "until some games mix them."
    )


def _group(players: np.ndarray, played: np.ndarray) -> Group:
    return Group(len(players), tuple(players[np.argsort(-played, kind="stable")[:GROUP_EXAMPLES]].tolist()))


def _doubling_bars(counts: np.ndarray) -> tuple[Bar, ...]:
    """1, 2 to 3, 4 to 7 and so on: a few players have most of the games."""
    bars = np.bincount(np.log2(counts).astype(int))
    return tuple(Bar(2**power, 2 ** (power + 1) - 1, int(players)) for power, players in enumerate(bars))


def _rating_bins(
    seats: Seats, latest: np.ndarray
) -> tuple[tuple[RatingBin, ...], tuple[tuple[int, ...], ...]]:
    # Ratings that differ only by rounding get one or two bins, not fifty.
    span = max(np.ptp(seats.rating), 1e-6 * np.abs(seats.rating).max(), 1e-6)
    narrowest = span / (MOST_RATING_BINS - 1)
    unit = 10.0 ** math.floor(math.log10(narrowest))
    width = next(unit * step for step in (1, 2, 5, 10) if unit * step >= narrowest)
    first = math.floor(seats.rating.min() / width)
    seat_bin, player_bin = ((np.floor(x / width) - first).astype(np.int32) for x in (seats.rating, latest))
    games = np.bincount(seat_bin)
    players = np.bincount(player_bin, minlength=len(games))
    edges = [round((first + index) * width, 9) for index in range(len(games) + 1)]
    directed = seats.meetings(seat_bin, len(games)).toarray()
    graph = directed + directed.T - np.diag(directed.diagonal())
    bins = map(RatingBin, edges, edges[1:], players.tolist(), games.tolist())
    return tuple(bins), tuple(map(tuple, graph.tolist()))
