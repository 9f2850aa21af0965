"""Games as sparse matrices. Every count is a product of these, so no pair of players is ever listed."""

from array import array
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
import scipy

from ratings.systems.base import Lineup

# A game's teams, and each player's rating as it stood in that game, in the same shape.
RatedLineup = tuple[Lineup, Sequence[Sequence[float]]]


@dataclass(frozen=True)
class Seats:
    """One seat for each player in each game, in played order."""

    # The caller's player numbers, sorted. `node` holds positions in this.
    players: np.ndarray
    node: np.ndarray
    rating: np.ndarray
    # Team t has the seats from team_start[t] up to team_start[t + 1].
    team_start: np.ndarray
    # Teams by teams: 1 from each team to every later team of its game.
    faces: "scipy.sparse.csr_array"
    games: int

    def by_team(self, column: np.ndarray, columns: int) -> "scipy.sparse.csr_array":
        """Teams by columns: how many of the team's seats fall in each."""
        ones = np.ones(len(column), np.int32)
        return scipy.sparse.csr_array(
            (ones, column, self.team_start), shape=(len(self.team_start) - 1, columns)
        )

    def meetings(self, column: np.ndarray, columns: int) -> "scipy.sparse.csr_array":
        """How often a seat in one column faced a seat in another, from the earlier side to the later."""
        teams = self.by_team(column, columns)
        return teams.T.tocsr() @ (self.faces @ teams)

    def latest_ratings(self) -> np.ndarray:
        last_seat = np.zeros(len(self.players), np.int32)
        np.maximum.at(last_seat, self.node, np.arange(len(self.node), dtype=np.int32))
        return self.rating[last_seat]


def collect_seats(games: Iterable[RatedLineup]) -> Seats:
    players, ratings, team_sizes, game_sizes = array("q"), array("d"), array("i"), array("i")
    for lineup, rated in games:
        game_sizes.append(len(lineup))
        for team in lineup:
            players.extend(team)
            team_sizes.append(len(team))
        for values in rated:
            ratings.extend(values)
    return to_seats(*map(np.asarray, (players, ratings, team_sizes, game_sizes)))


def to_seats(
    players: np.ndarray, ratings: np.ndarray, team_sizes: np.ndarray, game_sizes: np.ndarray
) -> Seats:
    """From a player and a rating for each seat, the seats in each team, and the teams in each game."""
    if len(ratings) != len(players):
        raise ValueError("Every player in a game needs a rating.")
    numbers, node = _renumbered(players)
    team_start = np.r_[0, np.cumsum(team_sizes)].astype(np.int32)
    return Seats(numbers, node.astype(np.int32), ratings, team_start, _faces(game_sizes), len(game_sizes))


def _renumbered(players: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The distinct numbers, and each seat's place among them. Close numbers need only a table, not a sort."""
    if not len(players) or np.ptp(players) > len(players):
        return np.unique(players, return_inverse=True)
    offsets = players - players.min()
    present = np.bincount(offsets) > 0
    return np.flatnonzero(present) + players.min(), np.cumsum(present, dtype=np.int32)[offsets] - 1


def _faces(game_sizes: np.ndarray) -> "scipy.sparse.csr_array":
    later = np.repeat(np.cumsum(game_sizes), game_sizes) - np.arange(1, game_sizes.sum() + 1)
    starts = np.r_[0, np.cumsum(later)].astype(np.int32)
    first_opponent = np.arange(1, len(later) + 1, dtype=np.int32)
    opponents = np.arange(starts[-1], dtype=np.int32) + np.repeat(first_opponent - starts[:-1], later)
    return scipy.sparse.csr_array(
        (np.ones(len(opponents), np.int32), opponents, starts), shape=(len(later),) * 2
    )


def assortativity(seats: Seats) -> float | None:
    """The correlation of the two ratings over every meeting of opponents; None if a side never varies."""
    if not seats.games:
        return None
    centred = seats.rating - seats.rating.mean()
    size = np.diff(seats.team_start).astype(float)
    total, squares = (np.add.reduceat(values, seats.team_start[:-1]) for values in (centred, centred**2))

    def summed(first: np.ndarray, second: np.ndarray) -> float:
        return float(first @ (seats.faces @ second))

    count = summed(size, size)
    first_mean, second_mean = summed(total, size) / count, summed(size, total) / count
    first_variance = summed(squares, size) / count - first_mean**2
    second_variance = summed(size, squares) / count - second_mean**2
    # Rounding leaves a constant side with a tiny variance rather than none.
    if min(first_variance, second_variance) <= 1e-14 * np.abs(seats.rating).max() ** 2:
        return None
    covariance = summed(total, total) / count - first_mean * second_mean
    return float(np.clip(covariance / np.sqrt(first_variance * second_variance), -1, 1))
