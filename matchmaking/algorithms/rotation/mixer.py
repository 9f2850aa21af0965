"""An Americano: rounds with new partners, new opponents and even odds."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from matchmaking.algorithms.rotation.benches import exchanges, next_bench
from matchmaking.algorithms.rotation.costs import Cost, Costs
from matchmaking.algorithms.rotation.fixed_teams import as_singles, as_teams, fixed_teams
from matchmaking.algorithms.rotation.perfect import fitting_designs, placed
from matchmaking.algorithms.rotation.request import (
    CourtRound,
    RotationRequest,
    check_limits,
    check_rounds,
    courts_filled,
)
from matchmaking.algorithms.rotation.search import improve
from matchmaking.algorithms.rotation.tonight import Tonight, read_tonight
from matchmaking.algorithms.wishes import parties

# Work is counted in swaps weighed. A step costs this much besides its swaps.
STEP_WORK = 2_500
# For each round that is asked for, and for all of them together.
ROUND_WORK, PLAN_WORK = 4_000_000, 32_000_000
FEWEST_STEPS, STEPS_A_ROUND, CROWD_STEPS = 25, 400, 9_000
# Rounds are searched together while one step weighs no more swaps than this.
MOST_SWAPS = 30_000
# From this share of a perfect rotation on, its first rounds are a better start than the lot.
NEARLY_WHOLE = 0.75
# A dead end lies in each player's last few games before partners must repeat, and mostly in small groups.
LOOK_AHEAD, LOOK_AHEAD_PLAYERS = 5, 32


def whole_rotation(request: RotationRequest) -> int | None:
    """The rounds after which every two have been partners once and opponents twice, if that can be had."""
    check_limits(request)
    if request.team_size != 2 or request.past or not request.ratings:
        return None
    choices = fitting_designs(request, read_tonight(request))
    return len(choices[0]) if choices else None


def plan_rounds(request: RotationRequest, rounds: int) -> list[CourtRound]:
    check_rounds(request, rounds)
    work = min(ROUND_WORK, PLAN_WORK // rounds)
    planned: list[CourtRound] = []
    while len(planned) < rounds:
        stage = _plan_stage(request, rounds - len(planned), work)
        planned += stage
        request = _after(request, stage)
    return planned


def _plan_stage(request: RotationRequest, most: int, work: int) -> list[CourtRound]:
    """As many rounds as are best planned together, with `work` for each."""
    tonight, courts = read_tonight(request), courts_filled(request)
    if teams := fixed_teams(request, tonight):
        return [as_teams(each, teams) for each in _plan_stage(as_singles(request, teams), most, work)]
    rng = np.random.default_rng([abs(request.seed), len(request.past)])
    choices = fitting_designs(request, tonight)
    if choices and most >= NEARLY_WHOLE * len(choices[0]):
        seats = placed(tonight, choices, most, rng)
        if most < len(choices[0]):
            seats = _search(request, tonight, seats, work * most, rng)[1]
    else:
        # A stage ends where repeats must begin, so that a night that is cut short has had none.
        left = _rounds_to_level(tonight, courts)
        rounds = min(most, left or most, max(MOST_SWAPS // len(tonight.players) ** 2, 1))
        if courts != courts_filled(replace(request, resting=())):
            rounds = left = 1
        seats = _search(request, tonight, _drawn(request, tonight, rounds, rng), work * rounds, rng)[1]
        count = len(tonight.players)
        games_each = (left - rounds) * 2 * request.team_size * courts / count
        if count <= LOOK_AHEAD_PLAYERS and 0 < games_each <= LOOK_AHEAD:
            seats = _clear_of_dead_ends(request, tonight, seats, left - rounds, work, rng)
    return [tonight.court_round(row, courts) for row in seats]


def _search(
    request: RotationRequest,
    tonight: Tonight,
    start: np.ndarray,
    work: int,
    rng: np.random.Generator,
    *,
    repeats_only: bool = False,
) -> tuple[Cost, np.ndarray]:
    rounds, count = start.shape
    # A few players have few seatings to try, and a crowd has many good ones.
    enough = rounds * min(STEPS_A_ROUND, 2 * count**2, max(CROWD_STEPS // count, STEPS_A_ROUND // 4))
    steps = min(max(work // (rounds * count**2 + STEP_WORK), FEWEST_STEPS), enough)
    costs = Costs(tonight, courts_filled(request), rounds)
    return improve(costs, start, steps, rng, partial(exchanges, request, tonight), repeats_only=repeats_only)


def _clear_of_dead_ends(
    request: RotationRequest,
    tonight: Tonight,
    seats: np.ndarray,
    ahead: int,
    work: int,
    rng: np.random.Generator,
) -> np.ndarray:
    """These rounds, or others as fresh, after which `ahead` more can be played without a needless repeat."""
    courts = courts_filled(request)
    later = _after(request, [tonight.court_round(row, courts) for row in seats])
    then = read_tonight(later)
    cost, rest = _search(later, then, _drawn(later, then, ahead, rng), work // 2, rng, repeats_only=True)
    if not cost.repeats:
        return seats
    whole, now = np.vstack([seats, rest]), Costs(tonight, courts, len(seats))
    stuck = Costs(tonight, courts, len(whole)).tally(whole).cost
    cost, found = _search(request, tonight, whole, work, rng, repeats_only=True)
    found = found[: len(seats)]
    as_fresh = now.tally(found).cost[:2] <= now.tally(seats).cost[:2]
    return found if as_fresh and cost[:2] < stuck[:2] else seats


def _rounds_to_level(tonight: Tonight, courts: int) -> int:
    """How many rounds fit before all who may be partners (in singles, opponents) have been so once more.

    It is 0 where that cannot be told, as in larger teams.
    """
    if tonight.team_size > 2:
        return 0
    pairs = np.array(np.triu_indices(len(tonight.players), 1)).T
    counts, each_round = tonight.opponents, courts
    if tonight.team_size == 2:
        fixed = tonight.wishes.fixed[tuple(pairs.T)]
        pairs = pairs[~fixed & (tonight.wishes.of_teams(pairs) == 0)] if tonight.wishes.bind else pairs
        counts, each_round = tonight.partners, 2 * courts - fixed.sum()
    if not len(pairs) or each_round < 1:
        return 0
    room = len(pairs) - counts[tuple(pairs.T)].sum() % len(pairs)
    return int(room // each_round or (room + len(pairs)) // each_round)


def _drawn(request: RotationRequest, tonight: Tonight, rounds: int, rng: np.random.Generator) -> np.ndarray:
    """Rounds by lot, with the benches in turn and the parties side by side."""
    rows = []
    for _ in range(rounds):
        bench = next_bench(request)
        playing = [player for player in tonight.players if player not in bench]
        groups = parties([playing[at] for at in rng.permutation(len(playing))], request.wishes)
        teams: list[list[int]] = [[] for _ in range(len(playing) // request.team_size)]
        for group in sorted(groups, key=len, reverse=True):
            teams.sort(key=len)
            for player in group:
                next(team for team in teams if len(team) < request.team_size).append(player)
        order = [player for at in rng.permutation(len(teams)) for player in teams[at]]
        rows.append([tonight.index[player] for player in (*order, *sorted(bench))])
        request = _after(request, [CourtRound((), tuple(bench))])
    return np.array(rows)


def _after(request: RotationRequest, rounds: Sequence[CourtRound]) -> RotationRequest:
    turns = request.turns
    for each in rounds:
        turns = turns.after(each.bench, request.ratings.keys() - set(each.bench))
    past = [*request.past, *(game for each in rounds for game in each.games)]
    return replace(request, past=past, turns=turns, resting=(), seed=abs(request.seed) + len(rounds))
