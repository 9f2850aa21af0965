"""A checked request as arrays, shared by the exact splitter, the search and the explanations."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from league.errors import Refusal
from matchmaking.algorithms.request import TeamRequest, Teams, check_distinct, check_request
from matchmaking.algorithms.rules import compile_rules
from matchmaking.algorithms.wishes import parties
from ratings.sbipr.team import sbatr_weights
from ratings.systems.base import Lineup

# Memory grows with rules times splits. A wish makes one rule, a party one a member, five roles up to 31.
MAX_RULES = 1000


def edge(chances: Sequence[float]) -> float:
    """How far a game is from level: half the range of the win chances, so 52% to 48% is 0.02."""
    return (max(chances) - min(chances)) / 2


def edge_over(chances: Sequence[float], best: Sequence[float]) -> float:
    """The win chance given up. Rounded, as the same teams in another order differ in the last bit."""
    return max(0.0, round(edge(chances) - edge(best), 12))


class Puzzle:
    def __init__(self, request: TeamRequest) -> None:
        check_request(request)
        self.request = request
        self.sizes = request.sizes
        # Strongest first, so that the result does not depend on the order in which players were ticked.
        self.players = sorted(request.ratings, key=lambda player: (-request.ratings[player], player))
        self.column = {player: index for index, player in enumerate(self.players)}
        self.ratings = np.array([request.ratings[player] for player in self.players], float)
        self.names = {player: request.names[player] for player in self.players}
        self.terms = [request.team_terms(size) for size in self.sizes]
        self.must_wishes = [wish for wish in request.wishes if wish.must]
        self.musts = compile_rules(self.must_wishes, self.players, len(self.sizes))
        preferences = [wish for wish in request.wishes if not wish.must]
        self.preferences = compile_rules(preferences, self.players, len(self.sizes))
        if len(self.musts) + len(self.preferences) > MAX_RULES:
            raise Refusal("There are too many wishes for one lobby. Drop some.", code="too_many_wishes")
        self.rng = np.random.default_rng(abs(request.seed))
        # Gaps closer than this differ by rounding alone.
        self.noise = 1e-13 * (1 + np.abs(self.ratings).sum() * max(weight for weight, _ in self.terms))
        self._chances: dict[bytes, tuple[float, ...]] = {}

    def strength(self, members: np.ndarray, team: int) -> np.ndarray:
        """The strength of one team in many splits, from splits by players booleans."""
        if self.request.objective == "mean":
            weight, offset = self.terms[team]
            return weight * (members @ self.ratings) + offset
        size = self.sizes[team]
        best_first = self.ratings[np.nonzero(members)[1].reshape(-1, size)]
        return best_first @ np.asarray(sbatr_weights(size))

    def strengths(self, seats: np.ndarray) -> np.ndarray:
        return np.stack([self.strength(seats == team, team) for team in range(len(self.sizes))], axis=1)

    def gaps(self, seats: np.ndarray) -> np.ndarray:
        """The strongest team's lead over the weakest, in each split."""
        return np.ptp(self.strengths(seats), axis=1)

    def chances(self, split: np.ndarray) -> tuple[float, ...]:
        key = split.astype(np.int8).tobytes()
        if key not in self._chances:
            self._chances[key] = tuple(map(float, self.request.win_chances(self.teams(split))))
        return self._chances[key]

    def teams(self, split: np.ndarray) -> Teams:
        return tuple(
            tuple(self.players[index] for index in np.flatnonzero(split == team))
            for team in range(len(self.sizes))
        )

    def split(self, teams: Lineup) -> np.ndarray:
        check_distinct((player for team in teams for player in team), self.request.names)
        team_of = {player: number for number, team in enumerate(teams) for player in team}
        if team_of.keys() != self.column.keys():
            raise Refusal("The teams must hold exactly the players of this lobby.", code="wrong_players")
        return np.array([team_of[player] for player in self.players], np.int8)

    def random_splits(self, count: int) -> np.ndarray:
        seats = np.repeat(np.arange(len(self.sizes), dtype=np.int8), self.sizes)
        return self.rng.permuted(np.tile(seats, (count, 1)), axis=1)

    def gap_per_chance(self) -> float:
        """The gap that a unit of win chance is worth, read off the closest of a few random splits."""
        splits = self.random_splits(9)
        gaps = self.gaps(splits)
        probe = np.where(gaps > self.noise, gaps, np.inf).argmin()
        lead = edge(self.chances(splits[probe]))
        return float(gaps[probe] / lead) if lead else 0.0

    @cached_property
    def party(self) -> np.ndarray:
        """A number for each player, shared by those who must stay together."""
        numbers = np.zeros(len(self.players), int)
        for number, members in enumerate(parties(self.players, self.must_wishes)):
            numbers[[self.column[player] for player in members]] = number
        return numbers

    @cached_property
    def familiarity(self) -> np.ndarray:
        """Players by players: how much each pair has lately played together, above the diagonal or below."""
        matrix = np.zeros((len(self.players),) * 2)
        for (one, other), weight in self.request.history.teammates.items():
            if one in self.column and other in self.column:
                matrix[self.column[one], self.column[other]] = weight
        return matrix

    def staleness(self, members: np.ndarray) -> np.ndarray:
        """How familiar one team is in each of many splits."""
        seen = np.flatnonzero(members.any(axis=0))
        return ((members[:, seen] @ self.familiarity[np.ix_(seen, seen)]) * members[:, seen]).sum(axis=1)
