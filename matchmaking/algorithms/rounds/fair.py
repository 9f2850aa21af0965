"""Ours: the least gap in the worst lobby, among lobbies whose players are close in skill."""

from collections import deque
from typing import NamedTuple

import numpy as np

from matchmaking.algorithms.rounds.request import Pool
from matchmaking.algorithms.rounds.seating import (
    check_role_counts,
    keeps_musts,
    mend,
    seat_by_skill,
    seat_by_solver,
)
from matchmaking.algorithms.rounds.splitting import Splitter, Verdict, best_splits, signed_weights

# Mixing strong and weak players makes any gap easy to close, so the mean spread may grow by only this
# share of itself, and by only this share of the way to the spread of random lobbies.
STRETCH, TOWARDS_RANDOM = 0.4, 0.25
# Swaps are sought this many lobbies up and down.
REACH = 2
# Splits tried in one step. It covers every swap for teams of five, and the closest in skill for larger.
STEP_SPLITS = 120_000
# The worst lobby usually runs out of good swaps long before this many steps.
STEPS_PER_LOBBY, STEPS = 2, 200
# Swaps for the worse that are taken to get out of a dead end. One player of each of the last few is held
# in place, so that the next swap does not simply undo it.
SETBACKS, HELD = 30, 3
# Swaps that look good without wishes are tried with them, this many in a step.
WISH_TRIES = 40
# A gap below this share of the pool's deviation is as good as none.
LEVEL = 1e-6


class Swaps(NamedTuple):
    """For each swap: the other lobby, both lobbies afterwards, and how much their spreads grow in all."""

    away: np.ndarray
    ours: np.ndarray
    theirs: np.ndarray
    widening: np.ndarray


def divide(pool: Pool) -> np.ndarray:
    """Lobbies from strongest to weakest.

    1. Sort by skill and cut into lobbies, keeping parties whole.
    2. If asked, swap neighbours of near skill so that each lobby has a mix of play styles.
    3. Swap players until the wishes hold.
    4. Again and again, make the best swap between the worst lobby and a neighbour that misses no more
       wishes and stays within the allowance for spread. Keep the best round seen.
    """
    splitter = Splitter(pool)
    lobbies, movable = seat_by_skill(pool)
    if pool.request.mix_styles and pool.points.shape[1] > 1:
        _mix_styles(pool, lobbies, movable)
    if pool.request.wishes:
        check_role_counts(pool)
        mend(splitter, lobbies, movable)
        if not keeps_musts(splitter, lobbies) and (solved := seat_by_solver(pool)) is not None:
            lobbies, movable = solved
            mend(splitter, lobbies, movable)
    return _level(splitter, lobbies, movable)


def _level(splitter: Splitter, lobbies: np.ndarray, movable: np.ndarray) -> np.ndarray:
    pool = splitter.pool
    missed, gaps = np.zeros(len(lobbies)), best_splits(pool.ratings[lobbies])[0]
    if pool.request.wishes:
        missed, gaps = np.array([splitter.verdict(lobby) for lobby in lobbies]).T
    allowance, level = _allowance(pool, lobbies), LEVEL * pool.ratings.std()
    best, record, setbacks = lobbies.copy(), (missed.sum(), gaps.max()), 0
    held: deque[int] = deque(maxlen=HELD)
    for _ in range(STEPS + STEPS_PER_LOBBY * len(lobbies)):
        home = int(gaps.argmax())
        if gaps[home] <= level or setbacks > SETBACKS:
            break
        pool.request.heartbeat()
        free = movable.copy()
        free[list(held)] = False
        swaps = _swaps(pool, lobbies, home, free, allowance)
        found = _best_swap(splitter, swaps, missed[home] + missed[swaps.away], gaps[home], allowance)
        if found is None:
            break
        swap, here, there = found
        if max(here.gap, there.gap) > gaps[home] - level:
            setbacks += 1
            held.append(pool.rng.choice(np.setxor1d(lobbies[home], swaps.ours[swap])))
        pair = [home, swaps.away[swap]]
        lobbies[pair] = swaps.ours[swap], swaps.theirs[swap]
        missed[pair], gaps[pair] = (here.missed, there.missed), (here.gap, there.gap)
        allowance -= swaps.widening[swap]
        if (missed.sum(), gaps.max()) < record:
            best, record = lobbies.copy(), (missed.sum(), gaps.max())
    return best


def _best_swap(
    splitter: Splitter, swaps: Swaps, missed: np.ndarray, gap: float, allowance: float
) -> tuple[int, Verdict, Verdict] | None:
    """The swap that leaves the least share of the gap and spends the least share of the allowance.

    Gaps without wishes are quick to find and never too large, so they say which swaps to judge in full.
    """
    ratings = splitter.pool.ratings
    worse = np.maximum(best_splits(ratings[swaps.ours])[0], best_splits(ratings[swaps.theirs])[0])
    price = swaps.widening / (allowance or 1)
    hopes = worse / gap + price
    best, least = None, np.inf
    for swap in np.argsort(hopes)[:WISH_TRIES]:
        if hopes[swap] >= least:
            break
        here, there = splitter.verdict(swaps.ours[swap]), splitter.verdict(swaps.theirs[swap])
        cost = max(here.gap, there.gap) / gap + price[swap]
        if here.missed + there.missed <= missed[swap] and cost < least:
            best, least = (swap, here, there), cost
    return best


def _swaps(pool: Pool, lobbies: np.ndarray, home: int, movable: np.ndarray, allowance: float) -> Swaps:
    near = np.arange(max(home - REACH, 0), min(home + REACH + 1, len(lobbies)))
    near = near[near != home]
    lobby, one, other = np.nonzero(movable[lobbies[home]][:, None] & movable[lobbies[near]][:, None, :])
    away, rows = near[lobby], np.arange(len(lobby))
    ours, theirs = np.tile(lobbies[home], (len(away), 1)), lobbies[away]
    before = _spreads(pool, ours) + _spreads(pool, theirs)
    ours[rows, one], theirs[rows, other] = lobbies[away, other], lobbies[home, one]
    ours.sort()
    theirs.sort()
    widening = _spreads(pool, ours) + _spreads(pool, theirs) - before
    most = max(pool.lobby_size, STEP_SPLITS // signed_weights(pool.request.team_size).shape[1])
    kept = np.argsort(widening, kind="stable")[: min(most, (widening <= allowance).sum())]
    return Swaps(away[kept], ours[kept], theirs[kept], widening[kept])


def _mix_styles(pool: Pool, lobbies: np.ndarray, movable: np.ndarray) -> None:
    """A style is the shape of a profile, whatever its height. Each lobby gets its most varying swap."""
    styles = pool.points - pool.points.mean(axis=1, keepdims=True)

    def variety(rows: np.ndarray) -> np.ndarray:
        return styles[rows].var(axis=-2).sum(axis=-1)

    share, allowance = _allowance(pool, lobbies) / len(lobbies), 0.0
    for home in range(len(lobbies)):
        allowance += share
        swaps = _swaps(pool, lobbies, home, movable, allowance)
        before = variety(lobbies[home]) + variety(lobbies[swaps.away])
        gains = variety(swaps.ours) + variety(swaps.theirs) - before
        if gains.max(initial=0) > 0:
            best = gains.argmax()
            lobbies[[home, swaps.away[best]]] = swaps.ours[best], swaps.theirs[best]
            allowance -= swaps.widening[best]


def _allowance(pool: Pool, lobbies: np.ndarray) -> float:
    """How much the lobbies' spreads may grow in all."""
    spread = _spreads(pool, lobbies).sum()
    # Of n players drawn at random, the best and the worst stand about 1 / (n + 1) from the ends.
    low, high = np.quantile(pool.ratings, np.array([1, pool.lobby_size]) / (pool.lobby_size + 1))
    return max(0.0, min(STRETCH * spread, TOWARDS_RANDOM * ((high - low) * len(lobbies) - spread)))


def _spreads(pool: Pool, lobbies: np.ndarray) -> np.ndarray:
    return pool.ratings[lobbies[:, 0]] - pool.ratings[lobbies[:, -1]]
