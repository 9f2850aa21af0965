"""An Americano: rounds with new partners, new opponents and even odds."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from matchmaking.algorithms.rotation.benches import exchanges, next_bench
from matchmaking.algorithms.rotation.costs import Costs
from matchmaking.algorithms.rotation.request import CourtRound, RotationRequest, check_rounds, courts_filled
from matchmaking.algorithms.rotation.search import improve
from matchmaking.algorithms.rotation.tonight import Tonight, read_tonight
from matchmaking.algorithms.wishes import parties


def whole_rotation(request: RotationRequest) -> int | None:
    count = len(request.ratings)
    if request.team_size != 2 or request.past or request.resting or request.courts < count // 4:
        return None
    if count not in (4, 5, 8, 9, 12, 13, 16) or read_tonight(request).wishes.bind:
        return None
    return count - 1 + count % 4


def plan_rounds(request: RotationRequest, rounds: int) -> list[CourtRound]:
    check_rounds(request, rounds)
    rng = np.random.default_rng(abs(request.seed))
    planned: list[CourtRound] = []
    while len(planned) < rounds:
        count = (
            1 if request.resting else min(rounds - len(planned), max(1, 20_000 // len(request.ratings) ** 2))
        )
        tonight, courts = read_tonight(request), courts_filled(request)
        steps = int(min(600 * count, 4e7 * count / rounds / (count * len(request.ratings) ** 2 + 3000)))
        start = _drawn(request, tonight, count, rng)
        _, seats = improve(
            Costs(tonight, courts, count), start, steps, rng, partial(exchanges, request, tonight)
        )
        part = [tonight.court_round(row, courts) for row in seats]
        planned += part
        request = _after(request, part)
    return planned


def _after(request: RotationRequest, rounds: Sequence[CourtRound]) -> RotationRequest:
    turns = request.turns
    for each in rounds:
        turns = turns.after(each.bench, request.ratings.keys() - set(each.bench))
    past = [*request.past, *(game for each in rounds for game in each.games)]
    return replace(request, past=past, turns=turns, resting=(), seed=abs(request.seed) + len(rounds))


def _drawn(request: RotationRequest, tonight: Tonight, rounds: int, rng: np.random.Generator) -> np.ndarray:
    rows = []
    for _ in range(rounds):
        bench = next_bench(request)
        playing = [player for player in tonight.players if player not in bench]
        groups = parties(rng.permutation(playing).tolist(), request.wishes)
        order = [player for group in sorted(groups, key=len, reverse=True) for player in group]
        rows.append([tonight.index[player] for player in (*order, *sorted(bench))])
        request = _after(request, [CourtRound((), tuple(bench))])
    return np.array(rows)
