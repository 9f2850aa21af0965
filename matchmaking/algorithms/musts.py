"""Find any split that keeps the musts, or else the musts that are in conflict."""

from collections.abc import Mapping, Sequence
from time import monotonic

import numpy as np

from league.errors import Refusal, listed
from matchmaking.algorithms.rules import compile_rules
from matchmaking.algorithms.wishes import Together, Wish, WishConflict, parties

# Seating under musts is NP-hard. Real wishes take milliseconds; a contrived knot must not hold up a worker.
SOLVER_SECONDS = 5.0


def check_parties(names: Mapping[int, str], musts: Sequence[Wish], largest_team: int) -> None:
    for party in parties(names, musts):
        if len(party) > largest_team:
            raise Refusal(
                f"{listed(names[player] for player in party)} must stay together, "
                f"but the largest team has room for {largest_team}.",
                code="party_too_large",
            )


def seat_musts(names: Mapping[int, str], sizes: Sequence[int], musts: Sequence[Wish]) -> np.ndarray:
    """A team for each player of `names` whom a must concerns, and -1 for the rest.

    If there is none, drop musts in ever smaller runs for as long as the rest still conflict. What is left
    is minimal: without any one of them the others can hold.
    """
    deadline = monotonic() + SOLVER_SECONDS
    seats = _solve(list(names), sizes, musts, deadline)
    if seats is not None:
        return seats
    # Runs are dropped from the front, so private wishes go first and are named only if they have to be.
    conflict = sorted(musts, key=lambda wish: not wish.private)
    run = len(conflict)
    while run > 1:
        run, start = (run + 1) // 2, 0
        while start < len(conflict):
            rest = conflict[:start] + conflict[start + run :]
            if _solve(list(names), sizes, rest, deadline) is None:
                conflict = rest
            else:
                start += run
    raise WishConflict(conflict, names)


def _solve(
    players: list[int], sizes: Sequence[int], musts: Sequence[Wish], deadline: float
) -> np.ndarray | None:
    """An integer programme with a yes-or-no variable for each team and each party that a must concerns."""
    from scipy import sparse
    from scipy.optimize import LinearConstraint, milp

    teams = len(sizes)
    rules = compile_rules([wish for wish in musts if not isinstance(wish, Together)], players, teams)
    concerned = {players[index] for index in np.flatnonzero(rules.weights.any(axis=0))}
    units = [party for party in parties(players, musts) if len(party) > 1 or party[0] in concerned]
    if not units:
        return None if (rules.least > 0).any() else np.full(len(players), -1, np.int8)
    members = np.array([np.isin(players, unit) for unit in units], float)
    each_team = sparse.identity(teams)
    constraints = [
        LinearConstraint(sparse.kron(sparse.identity(len(units)), np.ones((1, teams))), 1, 1),
        LinearConstraint(
            sparse.kron(np.vstack([members.sum(axis=1), rules.weights @ members.T]), each_team, "csr"),
            np.append(np.zeros(teams), rules.least),
            np.append(sizes, rules.most),
        ),
    ]
    result = milp(
        np.zeros(len(units) * teams),
        integrality=1,
        bounds=(0, 1),
        constraints=constraints,
        options={"time_limit": max(deadline - monotonic(), 0.0)},
    )
    infeasible = 2
    if result.status == infeasible:
        return None
    if result.x is None:
        message = "The musts are too tangled to work out in time. Make some of them preferences."
        raise Refusal(message, code="wishes_too_hard")
    chosen = result.x.reshape(len(units), teams).argmax(axis=1)
    return ((chosen + 1) @ members - 1).astype(np.int8)


def fill_seats(seats: np.ndarray, sizes: Sequence[int], rng: np.random.Generator) -> np.ndarray:
    """Give the players without a team the free seats, at random."""
    free = np.array(sizes) - np.bincount(seats[seats >= 0], minlength=len(sizes))
    filled = seats.copy()
    filled[seats < 0] = rng.permutation(np.repeat(np.arange(len(sizes)), free))
    return filled
