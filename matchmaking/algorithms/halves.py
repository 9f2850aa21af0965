"""The exactly best split into two teams, by meeting in the middle."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product

import numpy as np

from matchmaking.algorithms.puzzle import Puzzle
from matchmaking.algorithms.rules import Rules

# Each half then has 65,536 subsets.
MAX_PLAYERS = 32
# A rule that allows two sums doubles the look-ups, so only this many are matched by key.
KEYED_CHOICES = 2
# Pairs of subsets tried before the proof is given up: about a second. Only tight role quotas come near.
MAX_PAIRS = 12_000_000
# Enough pairs in one step that numpy's overhead does not count.
STEP_PAIRS = 60_000


@dataclass(frozen=True)
class Bounds:
    """Rules restated for the first team alone, the team's size among them."""

    weights: np.ndarray
    least: np.ndarray
    most: np.ndarray


def subset_sums(values: np.ndarray) -> np.ndarray:
    """The sum for every subset, at the index whose bits are its members."""
    sums = np.zeros(2 ** len(values), values.dtype)
    for bit, value in enumerate(values):
        sums[2**bit : 2 ** (bit + 1)] = sums[: 2**bit] + value
    return sums


def closest_splits(puzzle: Puzzle, rules: Rules, count: int) -> tuple[np.ndarray, bool]:
    """Up to `count` close splits that obey the rules, and whether the closest of all is surely among them.

    1. List every subset of each half of the players, with its share of the gap.
    2. Give each subset a key that adds up its size and its sums under the strict rules, so that a left
       subset can look up the right subsets that complete it.
    3. Among those, bisect for the one that levels the teams, and walk away from it in both directions.
    4. End a walk once its gap is no better than the best so far that passes every rule.
    """
    order = puzzle.rng.permutation(len(puzzle.players))
    left, right = np.array_split(order, 2)
    bounds = _first_team_bounds(rules, puzzle.sizes[0])
    if (bounds.least > bounds.most).any():
        return np.empty((0, len(order)), np.int8), True
    (weight, offset), (other_weight, other_offset) = puzzle.terms
    shares = (weight + other_weight) * puzzle.ratings
    level = other_weight * puzzle.ratings.sum() + other_offset - offset
    wanted, offered = level - subset_sums(shares[left]), subset_sums(shares[right])
    keys, targets, loose = _keys(bounds, puzzle.rng)
    ranked, walks = _walks(wanted, offered, subset_sums(keys[left]), subset_sums(keys[right]), targets)
    checks = [
        (subset_sums(row[left]), subset_sums(row[right]), int(least), int(most))
        for row, least, most in zip(
            bounds.weights[loose].astype(np.int8), bounds.least[loose], bounds.most[loose], strict=True
        )
    ]
    found, best, tried = [np.empty((3, 0))], np.inf, 0
    while walks.shape[1] and tried < MAX_PAIRS:
        # Most walks end after their first pair, so strides start short and grow with the work done.
        lefts, places = _advance(walks, min(tried, STEP_PAIRS))
        tried += len(lefts)
        rights = ranked[places]
        for left_sums, right_sums, least, most in checks:
            sums = left_sums[lefts] + right_sums[rights]
            passed = (least <= sums) & (sums <= most)
            lefts, rights = lefts[passed], rights[passed]
        gaps = np.abs(wanted[lefts] - offered[rights])
        best = gaps.min(initial=best)
        # Shaking the gaps by less than their rounding breaks ties at random.
        shaken = gaps + puzzle.rng.random(len(gaps)) * puzzle.noise / 4
        kept = np.argpartition(shaken, min(count, len(gaps) - 1))[:count]
        found.append(np.stack([gaps[kept], lefts[kept], rights[kept]]))
        ahead = np.abs(wanted[walks[0]] - offered[ranked.take(walks[1], mode="clip")])
        walks = walks.compress((walks[3] > 0) & (ahead < best - puzzle.noise), axis=1)
    pairs = np.hstack(found)
    _, lefts, rights = pairs[:, np.argsort(pairs[0])[:count]].astype(np.int64)
    seats = np.empty((len(lefts), len(order)), np.int8)
    seats[:, order] = 1 - ((lefts | rights << len(left))[:, None] >> np.arange(len(order)) & 1)
    return seats, not walks.shape[1]


def _first_team_bounds(rules: Rules, size: int) -> Bounds:
    totals = rules.weights.sum(axis=1)
    return Bounds(
        np.vstack([np.ones(rules.weights.shape[1]), rules.weights]).astype(np.int64),
        np.append(size, np.maximum(rules.least[:, 0], totals - rules.most[:, 1])).astype(np.int64),
        np.append(size, np.minimum(rules.most[:, 0], totals - rules.least[:, 1])).astype(np.int64),
    )


def _keys(bounds: Bounds, rng: np.random.Generator) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Each player's key, the totals that a first team's keys may have, and the rules that keys leave out.

    A key is a random 64-bit mix of the rules' weights, wrapping on overflow. Two different sets of sums
    share a key about once in 10^18 tries.
    """
    slack = bounds.most - bounds.least
    choices = np.flatnonzero(slack == 1)[:KEYED_CHOICES]
    keyed = slack == 0
    keyed[choices] = True
    mix = rng.integers(-(2**63), 2**63, len(slack)) * keyed
    sums = np.tile(bounds.least, (2 ** len(choices), 1))
    sums[:, choices] += np.array(list(product((0, 1), repeat=len(choices))), np.int64)
    return mix @ bounds.weights, sums @ mix, ~keyed


def _walks(
    wanted: np.ndarray,
    offered: np.ndarray,
    left_keys: np.ndarray,
    right_keys: np.ndarray,
    targets: np.ndarray,
) -> tuple[np.ndarray, np.ndarray]:
    """The right subsets by key and share; and columns of left subset, place, direction and steps left."""
    span = len(offered)
    by_share = np.argsort(offered)
    keys, groups, sizes = np.unique(right_keys[by_share], return_inverse=True, return_counts=True)
    # One integer sorts by key and then by share, with no rounding.
    codes = np.sort(groups * span + np.arange(span))
    ends = np.cumsum(sizes)
    # Bisection is several times as fast when the values looked up are in order.
    by_want = np.argsort(wanted)
    ranks = np.searchsorted(offered[by_share], wanted[by_want])

    def starts() -> Iterator[np.ndarray]:
        for target in targets:
            needed = target - left_keys[by_want]
            group = np.minimum(np.searchsorted(keys, needed), len(keys) - 1)
            exists = keys[group] == needed
            lefts, group = by_want[exists], group[exists]
            places = np.searchsorted(codes, group * span + ranks[exists])
            up = np.ones_like(places)
            yield np.stack([lefts, places, up, ends[group] - places])
            yield np.stack([lefts, places - 1, -up, places - ends[group] + sizes[group]])

    walks = np.hstack(list(starts()))
    return by_share[codes % span], walks.compress(walks[3] > 0, axis=1)


def _advance(walks: np.ndarray, pairs: int) -> tuple[np.ndarray, np.ndarray]:
    """Move every walk on, in place, and give the left subsets and the places that were passed."""
    lefts, places, directions, remaining = walks
    steps = np.minimum(remaining, max(1, pairs // len(lefts)))
    walk = np.repeat(np.arange(len(lefts)), steps)
    taken = np.arange(len(walk)) - (np.cumsum(steps) - steps)[walk]
    passed = places[walk] + directions[walk] * taken
    places += directions * steps
    remaining -= steps
    return lefts[walk], passed
