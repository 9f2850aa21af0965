"""Wishes as arrays, to judge thousands of splits at once.

A split is an array of seats: each player's team number, in the order of the player list.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from matchmaking.algorithms.wishes import Wish


@dataclass(frozen=True)
class Rules:
    # Rules by players.
    weights: np.ndarray
    # Rules by teams.
    least: np.ndarray
    most: np.ndarray
    # The position of each rule's wish in the list that was compiled.
    owners: np.ndarray

    def __len__(self) -> int:
        return len(self.owners)

    def excess(self, counts: np.ndarray, team: int, rows: np.ndarray | slice = slice(None)) -> np.ndarray:
        """How far a team's sums, one for each of the rules in `rows`, lie outside their bounds."""
        return np.maximum(np.maximum(self.least[rows, team] - counts, counts - self.most[rows, team]), 0)

    def breaches(self, seats: np.ndarray) -> np.ndarray:
        """Splits by rules: by how many players each rule is missed."""
        total = np.zeros((len(seats), len(self)))
        for team in range(self.least.shape[1] if len(self) else 0):
            total += self.excess((seats == team) @ self.weights.T, team)
        return total

    def broken(self, seats: np.ndarray) -> np.ndarray:
        """How many wishes each split breaks."""
        if not len(self):
            return np.zeros(len(seats), int)
        starts = np.unique(self.owners, return_index=True)[1]
        return (np.add.reduceat(self.breaches(seats), starts, axis=1) > 0).sum(axis=1)


def compile_rules(wishes: Sequence[Wish], players: Sequence[int], teams: int) -> Rules:
    column = {player: index for index, player in enumerate(players)}
    rules = [(owner, rule) for owner, wish in enumerate(wishes) for rule in wish.rules(column, teams)]
    weights = np.zeros((len(rules), len(players)))
    least, most = np.zeros((2, len(rules), teams))
    for row, (_, rule) in enumerate(rules):
        weights[row, [column[player] for player in rule.weights]] = list(rule.weights.values())
        least[row], most[row] = rule.least, rule.most
    return Rules(weights, least, most, np.array([owner for owner, _ in rules], int))
