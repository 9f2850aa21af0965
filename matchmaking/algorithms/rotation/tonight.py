"""A request as arrays, in which players are known by their index, and the costs of odds and opponents."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import permutations, product

import numpy as np

from matchmaking.algorithms.rotation.request import CourtRound, Game, RotationRequest
from matchmaking.algorithms.rotation.wish_costs import WishCosts, wish_costs

# Odds and opponents are weighed, not ranked, because they pull against each other: once it is settled how
# often each two are partners and opponents, so is the sum of the squared gaps between teams.
# A gap of one standard deviation between two teams costs as much as this many second meetings.
ODDS = 16.0
# How fast meetings grow dearer once two opponents have met more often than most.
STEEPNESS = 5.0


@dataclass(frozen=True)
class Tonight:
    players: Sequence[int]
    index: Mapping[int, int]
    team_size: int
    # Each player's share of a team's mean, in standard deviations of the ratings.
    strengths: np.ndarray
    # How often two players have been partners (never, for a fixed pair), and opponents.
    partners: np.ndarray
    opponents: np.ndarray
    wishes: WishCosts

    def game(self, seats: Iterable[int]) -> Game:
        players = [self.players[seat] for seat in seats]
        return tuple(sorted(players[: self.team_size])), tuple(sorted(players[self.team_size :]))

    def court_round(self, seats: np.ndarray, courts: int) -> CourtRound:
        """`seats` holds the teams in order, two to a court, and then the bench."""
        playing, bench = np.split(seats, [2 * self.team_size * courts])
        games = tuple(self.game(court) for court in playing.reshape(courts, -1))
        return CourtRound(games, tuple(sorted(self.players[seat] for seat in bench)))


def read_tonight(request: RotationRequest, players: Sequence[int] | None = None) -> Tonight:
    players = sorted(request.ratings) if players is None else players
    index = {player: at for at, player in enumerate(players)}
    partners, opponents = np.zeros((2, len(players), len(players)), int)
    for game in request.past:
        left, right = ([index[player] for player in team if player in index] for team in game)
        for pair in (*permutations(left, 2), *permutations(right, 2)):
            partners[pair] += 1
        for pair in product(left, right):
            opponents[pair] += 1
    opponents = opponents + opponents.T
    np.fill_diagonal(opponents, 0)
    wishes = wish_costs(request.wishes, index, request.team_size)
    scores = standard_scores(request.ratings)
    strengths = np.array([scores[player] for player in players]) / request.team_size
    return Tonight(players, index, request.team_size, strengths, partners * ~wishes.fixed, opponents, wishes)


def standard_scores(ratings: Mapping[int, float]) -> dict[int, float]:
    values = np.array(list(ratings.values()), float)
    if not np.ptp(values):
        return dict.fromkeys(ratings, 0.0)
    values = (values - values.min()) / np.ptp(values)
    # Rounded, so that the same ratings on another scale give the very same games.
    scores = np.round((values - values.mean()) / values.std() * 4096) / 4096
    return dict(zip(ratings, scores.tolist(), strict=True))


def odds_cost(gaps: np.ndarray) -> np.ndarray:
    """A little steeper than the gap, so that one rout is worse than two close games."""
    gaps = np.abs(gaps)
    return gaps * (ODDS + ODDS / 2 * gaps)


def meeting_costs(most: int, mean: float) -> np.ndarray:
    """The cost of one more meeting of two opponents who have met 0, 1, ... `most` times."""
    met = np.arange(most + 1.0)
    return met + np.maximum(met - max(mean, 1), 0) ** 3 * STEEPNESS
