"""Each lobby's best split by SBATR. A lobby is a row of positions in the pool, in rising order."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache, cached_property
from itertools import combinations
from typing import NamedTuple

import numpy as np

from matchmaking.algorithms.candidates import all_splits
from matchmaking.algorithms.puzzle import edge
from matchmaking.algorithms.request import Teams
from matchmaking.algorithms.rounds.request import Pool
from matchmaking.algorithms.rules import compile_rules
from matchmaking.algorithms.wishes import GroupWish, Pin, Wish
from ratings.sbipr.team import sbatr_weights

# Gaps worked out at once: 8 MB.
BATCH = 1_000_000
# One missed must outweighs any number of missed preferences.
MUST = 10_000
# Teams that are level by SBATR need not be level by the odds, so this many of the closest splits are held
# against the odds. Each is there twice, with the teams' names exchanged.
SHORTLIST = 24
# Odds that differ by less are the same odds.
ROUNDING = 1e-9


@cache
def signed_weights(team_size: int) -> np.ndarray:
    """A column for each split. A lobby's ratings, best first, times a column give that split's SBATR gap."""
    splits = all_splits(team_size, team_size)
    signed = np.empty(splits.shape)
    for team, sign in enumerate((1, -1)):
        signed[splits == team] = sign * np.tile(sbatr_weights(team_size), len(splits))
    return np.ascontiguousarray(signed.T)


def best_splits(ratings: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """For rows of ratings, best first: each row's least gap, and the number of the split that has it."""
    weights = signed_weights(ratings.shape[1] // 2)
    # The second half are the same splits with the teams' names exchanged.
    weights = weights[:, : weights.shape[1] // 2]
    gaps, numbers = np.empty(len(ratings)), np.empty(len(ratings), int)
    rows = BATCH // weights.shape[1]
    for start in range(0, len(ratings), rows):
        batch = slice(start, start + rows)
        every = np.abs(ratings[batch] @ weights)
        gaps[batch], numbers[batch] = every.min(axis=1), every.argmin(axis=1)
    return gaps, numbers


def teams_of(pool: Pool, lobby: np.ndarray, number: int) -> Teams:
    split = all_splits(pool.request.team_size, pool.request.team_size)[number]
    return tuple(tuple(pool.players[position] for position in lobby[split == team]) for team in (0, 1))


class WishIndex:
    """Finds the wishes that concern some players without reading them all."""

    def __init__(self, wishes: Sequence[Wish]) -> None:
        self.wishes = wishes
        self.general: list[int] = []
        self.by_player: dict[int, list[int]] = defaultdict(list)
        for number, wish in enumerate(wishes):
            if isinstance(wish, GroupWish | Pin):
                for player in wish.players if isinstance(wish, GroupWish) else [wish.player]:
                    self.by_player[player].append(number)
            else:
                self.general.append(number)

    def numbers(self, players: Sequence[int]) -> list[int]:
        return sorted(set(self.general).union(*(self.by_player.get(player, ()) for player in players)))


class Verdict(NamedTuple):
    # By how much the lobby's best split misses wishes, musts counting MUST times over.
    missed: float
    gap: float


class Splitter:
    """Splits lobbies with the wishes in mind: musts, then preferences, then the gap."""

    def __init__(self, pool: Pool) -> None:
        self.pool = pool
        self.index = WishIndex(pool.request.wishes)
        self.splits = all_splits(pool.request.team_size, pool.request.team_size)

    def verdict(self, lobby: np.ndarray) -> Verdict:
        missed, gaps = self._scores(lobby)
        return Verdict(missed.min(), gaps[missed == missed.min()].min())

    def teams(self, lobby: np.ndarray, free_gap: float) -> Teams:
        """Of the splits that keep the wishes best:

        1. Shortlist the freshest whose gap is within `free_gap`, and, given odds, the closest by SBATR.
        2. Drop those whose odds are further than the tolerance from the most even on that list.
        3. Take the freshest that is left, and of equals the closest.
        """
        request = self.pool.request
        missed, gaps = self._scores(lobby)
        numbers = np.flatnonzero(missed == missed.min())
        numbers = numbers[np.argsort(gaps[numbers], kind="stable")]
        free = max(1, int(np.searchsorted(gaps[numbers], free_gap, side="right")))
        numbers = numbers[: max(free, SHORTLIST) if request.win_chances else free]
        freshest = np.argsort(self._staleness(lobby, numbers), kind="stable")
        listed = freshest[(np.arange(len(freshest)) < SHORTLIST) | (freshest < SHORTLIST)]
        if not request.win_chances:
            return teams_of(self.pool, lobby, numbers[listed[0]])
        choices = [teams_of(self.pool, lobby, number) for number in numbers[listed]]
        leads = np.array([edge(request.win_chances(teams)) for teams in choices])
        return choices[np.argmax(leads <= leads.min() + request.tolerance + ROUNDING)]

    def _staleness(self, lobby: np.ndarray, numbers: np.ndarray) -> np.ndarray:
        """How much each of these splits repeats recent teammates."""
        teammates = self.pool.request.history.teammates
        pairs = [sorted(self.pool.players[at] for at in pair) for pair in combinations(lobby, 2)]
        familiarity = np.array([teammates.get((one, other), 0.0) for one, other in pairs])
        return self._same_team[numbers] @ familiarity if familiarity.any() else np.zeros(len(numbers))

    def _scores(self, lobby: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        self.pool.request.heartbeat()
        players = [self.pool.players[position] for position in lobby]
        gaps = np.abs(self.pool.ratings[lobby] @ signed_weights(len(lobby) // 2))
        wishes = [self.index.wishes[number] for number in self.index.numbers(players)]
        if not wishes:
            return np.zeros(len(gaps)), gaps
        rules = compile_rules(wishes, players, 2)
        prices = np.array([MUST if wish.must else 1 for wish in wishes])
        return rules.breaches(self.splits) @ prices[rules.owners], gaps

    @cached_property
    def _same_team(self) -> np.ndarray:
        one, other = np.triu_indices(self.splits.shape[1], 1)
        return self.splits[:, one] == self.splits[:, other]
