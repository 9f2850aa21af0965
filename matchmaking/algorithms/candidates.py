"""Gather close splits that keep the musts, by the best method for the lobby's size."""

from functools import lru_cache

import numpy as np

from matchmaking.algorithms import halves, search
from matchmaking.algorithms.musts import check_parties, seat_musts
from matchmaking.algorithms.puzzle import Puzzle
from matchmaking.algorithms.rules import compile_rules

# Up to here two teams' splits are all tried. SBATR is not a sum, so it has no quicker exact way.
ALL_SPLITS = {"mean": 16, "sbatr": 20}
# Splits kept from a larger lobby for preferences, variety and alternatives to choose from.
SAMPLE = 1000
# Splits judged at once, which bounds memory however many rules there are.
BATCH = 8192
# The search aims this far into the tolerance, because it only estimates how a gap turns into odds.
AIM = 0.8


@lru_cache(maxsize=16)
def all_splits(first: int, second: int) -> np.ndarray:
    """Every way to seat two teams. Shared between callers, so read-only."""
    masks = np.flatnonzero(halves.subset_sums(np.ones(first + second, np.int8)) == second).astype("<u4")
    bits = np.unpackbits(masks.view(np.uint8).reshape(-1, 4), axis=1, count=first + second, bitorder="little")
    bits.flags.writeable = False
    return bits.view(np.int8)


def candidates(puzzle: Puzzle) -> tuple[np.ndarray, bool]:
    """Splits, closest first, and whether the first is proven to be the closest that keeps the musts."""
    check_parties(puzzle.names, puzzle.must_wishes, max(puzzle.sizes))
    headcount, objective = len(puzzle.players), puzzle.request.objective
    splits, proven = np.empty((0, headcount), np.int8), False
    if len(puzzle.sizes) == 2 and headcount <= ALL_SPLITS[objective]:
        splits, proven = _enumerated(puzzle), True
    elif len(puzzle.sizes) == 2 and headcount <= halves.MAX_PLAYERS and objective == "mean":
        splits, proven = _from_halves(puzzle)
    if proven and not len(splits):
        # Raises the refusal that names the conflict.
        seat_musts(puzzle.names, puzzle.sizes, puzzle.must_wishes)
    if not proven:
        splits = np.vstack([splits, _searched(puzzle)])
    return splits[np.argsort(puzzle.gaps(splits), kind="stable")], proven


def _enumerated(puzzle: Puzzle) -> np.ndarray:
    splits = all_splits(*puzzle.sizes)
    batches = np.array_split(splits, len(splits) // BATCH + 1)
    kept = []
    for batch in batches:
        batch = batch[puzzle.musts.broken(batch) == 0]
        if len(puzzle.players) > ALL_SPLITS["mean"]:
            gaps = puzzle.gaps(batch)
            pleasing = np.lexsort((gaps, puzzle.preferences.broken(batch)))
            share = SAMPLE // len(batches)
            batch = batch[np.union1d(np.argsort(gaps)[:share], pleasing[:share])]
        kept.append(batch)
    return np.vstack(kept)


def _from_halves(puzzle: Puzzle) -> tuple[np.ndarray, bool]:
    splits, proven = halves.closest_splits(puzzle, puzzle.musts, SAMPLE)
    if len(splits) and len(puzzle.preferences):
        everything = compile_rules(puzzle.request.wishes, puzzle.players, 2)
        splits = np.vstack([splits, halves.closest_splits(puzzle, everything, SAMPLE)[0]])
    return splits, proven


def _searched(puzzle: Puzzle) -> np.ndarray:
    splits = search.level_splits(puzzle)
    request = puzzle.request
    if not len(puzzle.preferences) and not request.history.teammates:
        return splits
    gaps = puzzle.gaps(splits)
    allowed = gaps.min() + AIM * request.tolerance * puzzle.gap_per_chance()
    closest = splits[np.unique(gaps, return_index=True)[1][: request.count]]
    return np.vstack([splits, [search.please(puzzle, split, allowed) for split in closest]])
