"""Leader-oriented matchmaking (LOM): each chosen leader gets the members closest to them.

`degrees` has a row for each leader and a column for each member. Lower is closer.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from league.errors import Refusal, listed
from matchmaking.algorithms.request import MAX_RATING, Teams, check_distinct

# The exact method's time grows with the cube: a second or two at this size.
MAX_PLAYERS = 2000
NOBODY = -1


@dataclass(frozen=True)
class Grouping:
    # One for each leader, who is listed first.
    groups: Teams
    # Members for whom there was no seat.
    left_out: tuple[int, ...]
    total_degree: float
    mean_degree: float


def _lom(degrees: np.ndarray, seats: int, spare: int, rng: np.random.Generator) -> np.ndarray:
    """The least total. The source's minimum-cost flow is an assignment with a row for each seat."""
    from scipy.optimize import linear_sum_assignment

    leaders = np.repeat(np.arange(len(degrees)), seats)
    costs = degrees[leaders]
    if spare:
        # Any leader may take one member more, at a surcharge that fills all the ordinary seats first.
        costs = np.vstack([costs, degrees + np.ptp(degrees) + 1])
        leaders = np.append(leaders, np.arange(len(degrees)))
    rows, members = linear_sum_assignment(costs)
    chosen = np.full(degrees.shape[1], NOBODY)
    chosen[members] = leaders[rows]
    return chosen


def _room(degrees: np.ndarray, seats: int, spare: int) -> np.ndarray:
    return seats + (np.arange(len(degrees)) < spare)


def _members_choose(degrees: np.ndarray, seats: int, spare: int, rng: np.random.Generator) -> np.ndarray:
    room = _room(degrees, seats, spare)
    chosen = np.full(degrees.shape[1], NOBODY)
    for member in range(room.sum()):
        chosen[member] = np.where(room > 0, degrees[:, member], np.inf).argmin()
        room[chosen[member]] -= 1
    return chosen


def _leaders_choose(degrees: np.ndarray, seats: int, spare: int, rng: np.random.Generator) -> np.ndarray:
    chosen = np.full(degrees.shape[1], NOBODY)
    for leader, room in enumerate(_room(degrees, seats, spare)):
        chosen[np.argsort(np.where(chosen == NOBODY, degrees[leader], np.inf), kind="stable")[:room]] = leader
    return chosen


def _at_random(degrees: np.ndarray, seats: int, spare: int, rng: np.random.Generator) -> np.ndarray:
    places = np.repeat(np.arange(len(degrees)), _room(degrees, seats, spare))
    return rng.permutation(np.append(places, np.full(degrees.shape[1] - len(places), NOBODY)))


# Each gives every member's leader, from the seats that each leader has and how many leaders get one more.
METHODS: dict[str, Callable[[np.ndarray, int, int, np.random.Generator], np.ndarray]] = {
    "lom": _lom,
    "m2l": _members_choose,
    "l2m": _leaders_choose,
    "random": _at_random,
}
TITLES = {
    "lom": "Closest overall (LOM)",
    "m2l": "Members choose (M2L)",
    "l2m": "Leaders choose (L2M)",
    "random": "Random",
}


def check_leaders(leaders: Sequence[int], members: Sequence[int], names: Mapping[int, str]) -> None:
    if len(leaders) + len(members) > MAX_PLAYERS:
        message = f"At most {MAX_PLAYERS:,} players can be grouped around leaders."
        raise Refusal(message, code="too_many_players")
    check_distinct([*leaders, *members], names)
    if not leaders:
        raise Refusal("Choose at least one leader.", code="no_leaders")
    if not members:
        raise Refusal("The leaders need some other players to lead.", code="too_few_players")


def check_grouping(leaders: int, headcount: int, group_size: int | None, method: str) -> None:
    if method not in METHODS:
        message = f"There is no leader method “{method}”. Choose {listed(METHODS, 'or')}."
        raise Refusal(message, code="unknown_method", field="method")
    if group_size is not None and group_size < 2:
        raise Refusal("A group holds its leader and at least one member.", code="bad_teams")
    if leaders > (most := headcount // (group_size or 2)):
        size = group_size or "two or more"
        message = f"There are {leaders} leaders, but {headcount} players fill only {most} groups of {size}."
        raise Refusal(message, code="too_many_leaders")


def group_around_leaders(
    leaders: Sequence[int],
    members: Sequence[int],
    names: Mapping[int, str],
    degrees: np.ndarray | Sequence[Sequence[float]],
    *,
    group_size: int | None = None,
    method: str = "lom",
    seed: int = 0,
) -> Grouping:
    """`group_size` counts the leader. Without it everyone plays, in groups that differ by one at most."""
    check_leaders(leaders, members, names)
    check_grouping(len(leaders), len(leaders) + len(members), group_size, method)
    matrix = checked_matrix(degrees, len(leaders), len(members))
    seats, spare = (group_size - 1, 0) if group_size else divmod(len(members), len(leaders))
    chosen = METHODS[method](matrix, seats, spare, np.random.default_rng(abs(seed)))

    def led_by(leader: int) -> tuple[int, ...]:
        return tuple(members[index] for index in np.flatnonzero(chosen == leader).tolist())

    seated = np.flatnonzero(chosen != NOBODY)
    paid = matrix[chosen[seated], seated]
    groups = tuple((leader, *led_by(row)) for row, leader in enumerate(leaders))
    return Grouping(groups, led_by(NOBODY), float(paid.sum()), float(paid.mean()))


def checked_matrix(degrees: np.ndarray | Sequence[Sequence[float]], rows: int, columns: int) -> np.ndarray:
    if len(degrees) != rows or any(len(row) != columns for row in degrees):
        message = f"The matrix needs {rows} rows, one for each leader, of {columns} numbers each."
        raise Refusal(message, code="ragged_matrix")
    matrix = np.asarray(degrees, float)
    if not (np.abs(matrix) <= MAX_RATING).all():
        raise Refusal("The matrix holds a number that is missing or far too large.", code="bad_number")
    return matrix
