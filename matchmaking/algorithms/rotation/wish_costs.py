"""Wishes as costs that a search can add up. Players are known by their index."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from matchmaking.algorithms.wishes import Apart, Roles, Spread, Together, Wish, parties

# Each dwarfs the next, and both dwarf every other cost.
MUST, PREFERENCE = 1e11, 1e8
# One set of roles can make 255 rules, and every step of a search reads them all.
MOST_ROLE_WISHES = 2


@dataclass(frozen=True)
class WishCosts:
    # For two players who share a team. Below 0 for a party, where it repays their `playing`.
    sharing: np.ndarray
    playing: np.ndarray
    # Whether two players are in a party that fits in a team, so that their repeats are wanted.
    fixed: np.ndarray
    # A column for each rule of the roles: who counts, how many a team needs, and the cost of each one short.
    willing: np.ndarray
    needs: np.ndarray
    prices: np.ndarray

    @property
    def bind(self) -> bool:
        return bool(self.needs.size or self.sharing.any() or self.playing.any())

    def of_teams(self, teams: np.ndarray) -> np.ndarray:
        """The last axis holds each team's players."""
        costs = self.sharing[teams[..., :, None], teams[..., None, :]].sum((-1, -2)) / 2
        costs += self.playing[teams].sum(-1)
        return costs + np.maximum(self.needs - self.willing[teams].sum(-2), 0) @ self.prices


def followed(wishes: Sequence[Wish]) -> list[Wish]:
    """All but pins, and the sets of roles beyond the first few."""
    roles = sorted((wish for wish in wishes if isinstance(wish, Roles)), key=lambda wish: not wish.must)
    groups = [wish for wish in wishes if isinstance(wish, Together | Apart | Spread)]
    return [*groups, *roles[:MOST_ROLE_WISHES]]


def wish_costs(wishes: Sequence[Wish], index: Mapping[int, int], team_size: int) -> WishCosts:
    count = len(index)
    sharing, playing = np.zeros((count, count)), np.zeros(count)
    willing, needs, prices = [], [], []
    for wish in followed(wishes):
        price = MUST if wish.must else PREFERENCE
        if isinstance(wish, Roles):
            for rule in wish.rules(index, 2):
                # No seating changes a rule that everybody meets, or nobody.
                if 0 < len(rule.weights) < count:
                    willing.append([player in rule.weights for player in index])
                    needs.append(rule.least)
                    prices.append(price)
        elif isinstance(wish, Together | Apart | Spread) and team_size > 1:
            group = [index[player] for player in wish.among(index)]
            if not isinstance(wish, Together):
                # The fewest pairs share a team when a group is spread evenly.
                sharing[np.ix_(group, group)] += price
            elif len(group) > 1:
                half = price // (2 * len(group) - 2)
                sharing[np.ix_(group, group)] -= 2 * half
                playing[group] += half * (len(group) - 1)
    np.fill_diagonal(sharing, 0)
    fixed = np.eye(count, dtype=bool)
    for party in parties(index, wishes):
        if 1 < len(party) <= team_size:
            group = [index[player] for player in party]
            fixed[np.ix_(group, group)] = True
    table = np.array(willing, float).reshape(len(needs), count).T
    return WishCosts(sharing, playing, fixed, table, np.array(needs, float), np.array(prices, float))
