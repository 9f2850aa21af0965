"""Who is always or never teamed with whom."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import scipy

from matchmaking.analysis.fairness.tally import FEWEST_TRIALS, Tally
from matchmaking.analysis.records import GameRecord

# Pairs grow with the square of a game's size, and in a crowd nobody minds who else is on the team.
LARGEST_GAME = 32
# Below this there are so few splits that ratings all but dictate the balanced one.
SMALLEST_FREE_GAME = 8
# Two ratings that make up this much of a game's variance steer a balancer: apart if they are on one side
# of the mean, together if on opposite sides.
STEERING = 0.04
# "Nearly always" and "nearly never" leave room for one game in ten.
EXCEPTIONS = 0.1
# Pairs handled at once, which bounds the memory.
BATCH = 500_000


@dataclass(frozen=True, slots=True)
class Pair:
    first: int
    second: int
    shared_games: int
    together: int
    # Whether neither chance nor the pair's ratings explain it.
    flagged: bool


def has_fixed_teams(records: Sequence[GameRecord]) -> bool:
    """Whether teams mostly stay as they are to meet new opponents, as clubs do."""
    latest: dict[int, tuple[frozenset[int], set[frozenset[int]]]] = {}
    kept = changed = 0
    for record in records:
        teams = {frozenset(team) for team in record.teams}
        for team in teams:
            if len(team) > 1:
                before = latest.get(min(team))
                if before and before[1] != teams:
                    kept += before[0] == team
                    changed += before[0] != team
                latest.update(dict.fromkeys(team, (team, teams)))
    return kept > changed


def notable_pairs(records: Sequence[GameRecord], players: np.ndarray, *, flag: bool) -> list[Pair]:
    """Pairs who nearly always or nearly never share a team: the flagged first, then by games shared."""
    shape = (len(players), len(players))
    sums = [scipy.sparse.csr_array(shape, dtype=np.float32) for _ in range(8)]
    for ends, columns in _batches(records, players):
        sums = [
            total + scipy.sparse.csr_array((column, ends), shape)
            for total, column in zip(sums, columns, strict=True)
        ]
    first, second = (sums[0] >= FEWEST_TRIALS).nonzero()
    if not len(first):
        return []
    shared, together, *evidence = (total[first, second].astype(float) for total in sums)
    always, never = together >= (1 - EXCEPTIONS) * shared, together <= EXCEPTIONS * shared
    flagged = flag & (always & Tally(*evidence[:3]).too_many() | never & Tally(*evidence[3:]).too_few())
    return [
        Pair(
            int(players[first[i]]),
            int(players[second[i]]),
            int(shared[i]),
            int(together[i]),
            bool(flagged[i]),
        )
        for i in np.lexsort((-shared, ~flagged))
        if always[i] or never[i]
    ]


def _batches(
    records: Sequence[GameRecord], players: np.ndarray
) -> Iterator[tuple[tuple[np.ndarray, np.ndarray], list[np.ndarray]]]:
    """For each pair in each game: 1, whether together, and the tallies towards "always" and "never"."""
    by_sizes = defaultdict(list)
    seen: set[tuple[int, ...]] = set()
    for record in records:
        sizes = tuple(map(len, record.teams))
        if len(sizes) < sum(sizes) <= LARGEST_GAME:
            seats = [player for team in record.teams for player in team]
            # The same players tend to get the same teams, so only their first game is evidence.
            crowd = tuple(sorted(seats))
            free = crowd not in seen and (len(seats) >= SMALLEST_FREE_GAME or record.origin != "balanced")
            seen.add(crowd)
            by_sizes[sizes].append((seats, [rating for team in record.ratings for rating in team], free))
    for sizes, games in by_sizes.items():
        team_of = np.repeat(np.arange(len(sizes)), sizes)
        left, right = np.triu_indices(len(team_of), 1)
        together = team_of[left] == team_of[right]
        step = BATCH // len(left)
        for start in range(0, len(games), step):
            numbers, ratings, counts = map(np.array, zip(*games[start : start + step], strict=True))
            nodes = np.searchsorted(players, numbers)
            leads = ratings - ratings.mean(axis=1, keepdims=True)
            alike = leads[:, left] * leads[:, right]
            limit = STEERING * (leads**2).sum(axis=1, keepdims=True)
            everyone = np.ones(alike.shape, bool)
            columns = [everyone, everyone & together]
            for unexplained in (counts[:, None] & (alike >= -limit), counts[:, None] & (alike <= limit)):
                columns += [unexplained, unexplained & together, unexplained * together.mean()]
            low, high = np.sort([nodes[:, left].ravel(), nodes[:, right].ravel()], axis=0)
            yield (low, high), [column.ravel().astype(np.float32) for column in columns]
