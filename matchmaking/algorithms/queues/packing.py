"""Which parties make whole teams."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache

from matchmaking.algorithms.queues.roles import first_by_roles, teams_by_roles
from matchmaking.algorithms.queues.rules import QueueRules
from matchmaking.algorithms.queues.seekers import Seeker

# How many parties there are of each size, indexed by size.
Counts = tuple[int, ...]
# The sizes of the parties in each team.
Layout = tuple[tuple[int, ...], ...]

# Steps of one search before it gives up. Only many large teams of awkward parties come near.
MOST_STEPS = 2_000


def any_teams(group: Sequence[Seeker], rules: QueueRules) -> list[list[Seeker]] | None:
    """Teams that take exactly these parties."""
    if group[0].ticket.willing:
        return teams_by_roles(group, rules)
    counts = _counts(group, rules)
    if (layout := _layout(counts, counts, rules.team_count)) is None:
        return None
    places = sorted((size, team) for team, sizes in enumerate(layout) for size in sizes)
    teams: list[list[Seeker]] = [[] for _ in layout]
    for seeker, (_, team) in zip(sorted(group, key=lambda seeker: seeker.size), places, strict=True):
        teams[team].append(seeker)
    return teams


def first_game(seekers: Sequence[Seeker], rules: QueueRules) -> list[Seeker] | None:
    """The earliest of these that fill a game: one is passed over only if no game could then be completed."""
    supply = _counts(seekers, rules)
    taken = [0] * len(supply)
    plan = _planned(tuple(taken), supply, rules.team_count)
    if plan is None:
        return None
    if seekers[0].ticket.willing:
        return first_by_roles(seekers, rules)
    group, free = [], rules.seats
    for seeker in seekers:
        taken[seeker.size] += 1
        if taken[seeker.size] > plan[seeker.size]:
            other_plan = _planned(tuple(taken), supply, rules.team_count)
            if other_plan is None:
                taken[seeker.size] -= 1
                continue
            plan = other_plan
        group.append(seeker)
        free -= seeker.size
        if not free:
            break
    return group


def _counts(seekers: Sequence[Seeker], rules: QueueRules) -> Counts:
    """More of a size than one game can hold are left out, which lets searches share their answers."""
    counts, seats = [0] * (rules.team_size + 1), rules.seats
    for seeker in seekers:
        if (counts[seeker.size] + 1) * seeker.size <= seats:
            counts[seeker.size] += 1
    return tuple(counts)


@lru_cache(maxsize=8192)
def _planned(needed: Counts, supply: Counts, teams: int) -> Counter[int] | None:
    layout = _layout(needed, supply, teams)
    return None if layout is None else Counter(size for team in layout for size in team)


@lru_cache(maxsize=8192)
def _layout(needed: Counts, supply: Counts, teams: int) -> Layout | None:
    """Full teams from `supply` that hold all of `needed`, found team by team, largest parties first."""
    team_size = len(supply) - 1
    dead_ends: set[tuple[Counts, int]] = set()
    steps = 0

    def fillings(room: int, largest: int, left: list[int]) -> Iterator[tuple[int, ...]]:
        """While a filling is yielded, `left` is without its parties."""
        nonlocal steps
        steps += 1
        if not room:
            yield ()
        for size in range(min(room, largest), 0, -1):
            if left[size] and steps < MOST_STEPS:
                left[size] -= 1
                for rest in fillings(room - size, size, left):
                    yield (size, *rest)
                left[size] += 1

    def place(left: Counts, teams: int) -> Layout | None:
        owed = [max(0, need - had + has) for need, had, has in zip(needed, supply, left, strict=True)]
        if not _players(owed) <= teams * team_size <= _players(left) or (left, teams) in dead_ends:
            return None
        if not teams:
            return ()
        # Some team holds the largest party still owed, so it may as well be this one.
        first = max((size for size, count in enumerate(owed) if count), default=0)
        rest = [count - (size == first > 0) for size, count in enumerate(left)]
        for filling in fillings(team_size - first, team_size, rest):
            if (others := place(tuple(rest), teams - 1)) is not None:
                return ((first, *filling) if first else filling, *others)
        dead_ends.add((left, teams))
        return None

    if any(need > has for need, has in zip(needed, supply, strict=True)):
        return None
    return place(supply, teams)


def _players(counts: Sequence[int]) -> int:
    return sum(size * count for size, count in enumerate(counts))
