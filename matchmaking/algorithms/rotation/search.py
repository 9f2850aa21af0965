"""A tabu search over the seats of several rounds at once."""

from collections.abc import Callable

import numpy as np

from matchmaking.algorithms.rotation.costs import Cost, Costs, Tally

# What the search pays for a repeat varies between these. The best rounds are always judged by `Cost`.
LEAST_REPEAT_COST, MOST_REPEAT_COST = 1.0, 1000.0
DEARER, CHEAPER = 1.1, 1.02
# A player who has moved stays put for up to this many steps for each seat in the rounds.
TENURE = 0.07
# A round, and the first seats and the length of two runs of seats that change places.
Swap = tuple[int, int, int, int]
Move = tuple[float, list[Swap]]
# From who sits out each round, the rows of `benches.exchanges`.
Exchanges = Callable[[np.ndarray], np.ndarray]


def improve(
    costs: Costs,
    start: np.ndarray,
    steps: int,
    rng: np.random.Generator,
    exchanges: Exchanges | None = None,
    *,
    repeats_only: bool = False,
) -> tuple[Cost, np.ndarray]:
    """The best seats found. Without `exchanges`, the benches stay as they are.

    With `repeats_only`, it heeds neither opponents nor odds, and stops once there is
    no broken wish or needless repeat.
    """
    search = _Search(costs, start.copy(), rng, exchanges if costs.seated < costs.count else None)
    if repeats_only:
        costs.forget_opponents_and_odds()
        # These swaps would cost nothing, and so be made in place of any that lead somewhere.
        search.barred_teams[:] = np.inf
    tally = costs.tally(start)
    best, best_seats = tally.cost, start
    repeat_cost = MOST_REPEAT_COST
    for step in range(steps):
        if not any(best[:2] if repeats_only else best):
            break
        search.step(step, tally, repeat_cost)
        tally = costs.tally(search.seats)
        if tally.cost < best:
            best, best_seats = tally.cost, search.seats.copy()
        # Cheap repeats let the search cross from one good schedule to another. Dear ones bring it back.
        repeating = tally.cost.repeats > best.repeats or (best.repeats and step < steps / 3)
        repeat_cost = repeat_cost * DEARER if repeating else repeat_cost / CHEAPER
        repeat_cost = min(max(repeat_cost, LEAST_REPEAT_COST), MOST_REPEAT_COST)
    return best, best_seats


class _Search:
    def __init__(
        self, costs: Costs, seats: np.ndarray, rng: np.random.Generator, exchanges: Exchanges | None
    ) -> None:
        self.costs, self.seats, self.rng, self.exchanges = costs, seats, rng, exchanges
        # The step from which each seat's player may move again.
        self.held = np.zeros(seats.shape, int)
        self.tenure = 2 + int(TENURE * len(seats) * costs.seated)
        pointless = (costs.team[:, None] == costs.team) | (costs.rivals & (costs.size == 1))
        self.barred = np.where(pointless, np.inf, 0)[: costs.seated, : costs.seated]
        court = np.arange(2 * costs.courts) // 2
        self.barred_teams = np.where((court[:, None] == court) | (costs.size == 1), np.inf, 0)
        self.turns: np.ndarray | None = None

    def step(self, step: int, tally: Tally, repeat_cost: float) -> None:
        """Make the best move even if it costs more, and with it the gainful ones that it leaves untouched."""
        costs, size = self.costs, self.costs.size
        swaps, team_swaps = costs.changes(self.seats, tally, repeat_cost)
        # The noise settles ties, which would otherwise always go to the first seat.
        held = np.where(self.held > step, np.inf, self.rng.random(self.held.shape) * 0.01)
        swaps += held[:, :, None] + held[:, None, :]
        held_teams = held[:, : costs.seated].reshape(len(held), -1, size).min(2)
        team_swaps += held_teams[:, :, None] + held_teams[:, None, :] + self.barred_teams
        moves = _best_swaps(swaps[:, : costs.seated, : costs.seated] + self.barred, 1)
        moves += _best_swaps(team_swaps, size) + self._best_exchange(swaps)
        moves.sort()
        touched: set[int] = set()
        for change, parts in moves:
            if change == np.inf or (touched and change >= 0):
                break
            movers = (
                self.seats[at, seat]
                for at, *ends, length in parts
                for end in ends
                for seat in range(end, end + length)
            )
            if touched.isdisjoint(movers):
                for part in parts:
                    touched.update(self._swap(part, step + 2 + int(self.rng.random() * self.tenure)))

    def _swap(self, swap: Swap, until: int) -> list[int]:
        """Returns everyone on the two courts."""
        at, one, other, length = swap
        row, court = self.seats[at], 2 * self.costs.size
        ones, others = slice(one, one + length), slice(other, other + length)
        row[ones], row[others] = row[others].copy(), row[ones].copy()
        self.held[at, ones] = self.held[at, others] = until
        if max(one, other) >= self.costs.seated:
            self.turns = None
        return [player for seat in (one, other) for player in row[seat - seat % court :][:court].tolist()]

    def _best_exchange(self, swaps: np.ndarray) -> list[Move]:
        """Its change is the sum over its two rounds, which is a little out if a pair occurs in both."""
        if self.exchanges is None:
            return []
        seat_of = self.seats.argsort(1)
        if self.turns is None:
            self.turns = self.exchanges(seat_of >= self.costs.seated).T
        first, sitter, other, later = self.turns
        if not first.size:
            return []
        twice = later < len(self.seats)
        later = np.where(twice, later, first)
        changes = swaps[first, seat_of[first, sitter], seat_of[first, other]]
        changes += np.where(twice, swaps[later, seat_of[later, sitter], seat_of[later, other]], 0)
        best = changes.argmin()
        rounds = sorted({int(first[best]), int(later[best])})
        return [
            (changes[best], [(at, seat_of[at, sitter[best]], seat_of[at, other[best]], 1) for at in rounds])
        ]


def _best_swaps(changes: np.ndarray, length: int) -> list[Move]:
    """The best of all, and the best for each seat or team if it is a gain."""
    width = changes.shape[2]
    rows = changes.reshape(-1, width)
    others = rows.argmin(1)
    least = rows[np.arange(len(rows)), others]
    chosen = np.flatnonzero(least < 0).tolist() or [int(least.argmin())]
    return [
        (least[row], [(row // width, row % width * length, int(others[row]) * length, length)])
        for row in chosen
    ]
