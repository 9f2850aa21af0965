"""Who sits out when there are more players than seats."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from league.errors import Refusal
from matchmaking.algorithms.request import check_distinct
from matchmaking.algorithms.wishes import Roles, Together, Wish, parties

# What it costs to bench someone a role needs, or only part of a party. Each dwarfs the next, and
# all dwarf the order of turns, which costs less than 1 for each player.
MUST_ROLE, MUST_PARTY, PREFERENCE = 1e11, 1e8, 1e5


@dataclass(frozen=True)
class TurnCount:
    """Tonight so far: how often each player has sat out, and has played."""

    sat_out: Mapping[int, int] = field(default_factory=dict)
    played: Mapping[int, int] = field(default_factory=dict)

    def after(self, sitting: Iterable[int], playing: Iterable[int]) -> "TurnCount":
        """One turn on the bench brings a player level with those who have sat out most.

        Otherwise a latecomer, or a winner who stayed on for long, would sit out game after game to catch up.
        """
        most = max(self.sat_out.values(), default=0)
        rests = {player: max(self.sat_out.get(player, 0) + 1, most) for player in sitting}
        return TurnCount({**self.sat_out, **rests}, Counter(self.played) + Counter(playing))


@dataclass(frozen=True)
class Bench:
    playing: tuple[int, ...]
    sitting: tuple[int, ...]
    # Parties of which only some sit out, because taking turns comes first.
    parted: tuple[Together, ...]


def choose_bench(
    players: Sequence[int],
    names: Mapping[int, str],
    sizes: Sequence[int],
    turns: TurnCount,
    wishes: Sequence[Wish] = (),
    seed: int = 0,
) -> Bench:
    """Nobody sits out twice before everybody has sat out once.

    1. Those who have sat out least are due. If they are too few, they all sit and the next are due.
    2. Of those due, spare the players whom a role quota needs, and bench parties whole or not at all.
    3. Otherwise whoever has played most tonight sits, and then the lot decides.
    """
    check_distinct(players, names)
    count = len(players) - sum(sizes)
    if count < 0:
        message = f"These teams need {sum(sizes)} players, and only {len(players)} are here."
        raise Refusal(message, code="too_few_players")
    if not count:
        return Bench(tuple(players), (), ())
    rests = {player: turns.sat_out.get(player, 0) for player in players}
    order = sorted(players)
    order = [order[index] for index in np.random.default_rng(abs(seed)).permutation(len(order))]
    order.sort(key=lambda player: (rests[player], -turns.played.get(player, 0)))
    level = rests[order[count - 1]]
    sitting = {player for player in order if rests[player] < level}
    due = [player for player in order if rests[player] == level]
    costs = {player: place / len(due) for place, player in enumerate(due)}
    for wish in wishes:
        if isinstance(wish, Roles):
            for player in _needed(wish, set(players) - sitting, due, len(sizes)):
                costs[player] += MUST_ROLE if wish.must else PREFERENCE
    due.sort(key=costs.__getitem__)
    sitting |= _cheapest(_offers(players, due, sitting, costs, wishes), count - len(sitting))
    playing = {player for player in players if player not in sitting}
    parted = [
        wish for wish in wishes if isinstance(wish, Together) and wish.among(sitting) and wish.among(playing)
    ]
    return Bench(
        tuple(player for player in players if player in playing),
        tuple(player for player in players if player in sitting),
        tuple(parted),
    )


def _needed(roles: Roles, available: set[int], due: Sequence[int], teams: int) -> list[int]:
    """Those of the players due who could not be spared once the ones before them had gone."""
    rules = list(roles.rules(available, teams))
    spare = np.array([len(rule.weights) - teams * np.max(rule.least) for rule in rules])
    needed = []
    for player in due:
        counted = np.array([player in rule.weights for rule in rules])
        if (spare[counted] <= 0).any():
            needed.append(player)
        else:
            spare -= counted
    return needed


Offer = tuple[list[int], np.ndarray]


def _offers(
    players: Sequence[int],
    due: list[int],
    sitting: set[int],
    costs: Mapping[int, float],
    wishes: Sequence[Wish],
) -> list[Offer]:
    """For each party, and for the loners as one: who is due, and the cost of benching the first 0, 1, ..."""
    bound = [party for party in parties(players, [wish for wish in wishes if wish.must]) if len(party) > 1]
    party_of = {player: set(party) for party in bound for player in party}
    offers, loners = [], set(due)
    for party in parties(players, wishes):
        if len(party) > 1:
            members = sorted(loners.intersection(party), key=costs.__getitem__)
            loners.difference_update(party)
            prices = np.cumsum([0, *map(costs.__getitem__, members)], dtype=float)
            for taken in range(len(prices)):
                out = sitting.intersection(party).union(members[:taken])
                prices[taken] += PREFERENCE * (0 < len(out) < len(party))
                prices[taken] += MUST_PARTY * any(not party_of.get(player, out) <= out for player in out)
            offers.append((members, prices))
    alone = [player for player in due if player in loners]
    return [*offers, (alone, np.cumsum([0, *map(costs.__getitem__, alone)], dtype=float))]


def _cheapest(offers: list[Offer], count: int) -> set[int]:
    """A knapsack: the cheapest way to take exactly `count` players from the offers."""
    totals = np.append(0, np.full(count, np.inf))
    choices = []
    for _, prices in offers:
        best, choice = np.full(count + 1, np.inf), np.zeros(count + 1, np.int32)
        for taken, price in enumerate(prices[: count + 1]):
            offered = totals[: count + 1 - taken] + price
            choice[taken:][offered < best[taken:]] = taken
            best[taken:] = np.minimum(best[taken:], offered)
        totals = best
        choices.append(choice)
    chosen: set[int] = set()
    for (members, _), choice in zip(reversed(offers), reversed(choices), strict=True):
        chosen.update(members[: choice[count - len(chosen)]])
    return chosen
