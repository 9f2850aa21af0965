"""A round whose groups form around leaders. Each group is a team, or a lobby that is then split."""

from collections.abc import Mapping, Sequence
from statistics import fmean

import numpy as np

from league.errors import Refusal
from matchmaking.algorithms.bench import choose_bench
from matchmaking.algorithms.candidates import candidates
from matchmaking.algorithms.choice import tolerated, too_far
from matchmaking.algorithms.leaders import MAX_PLAYERS, check_grouping, check_leaders, group_around_leaders
from matchmaking.algorithms.puzzle import Puzzle
from matchmaking.algorithms.request import TeamRequest, Teams
from matchmaking.algorithms.rounds.matching import Round, measure_round
from matchmaking.algorithms.rounds.request import RoundRequest, check_round, make_pool
from matchmaking.algorithms.rounds.splitting import ROUNDING, Splitter
from matchmaking.algorithms.wishes import Pin
from ratings.sbipr.team import sbatr


def members_of(request: RoundRequest, leaders: Sequence[int]) -> list[int]:
    leading = set(leaders)
    return [player for player in request.ratings if player not in leading]


def check_led_round(request: RoundRequest, leaders: Sequence[int], *, split: bool) -> None:
    check_leaders(leaders, members_of(request, leaders), request.names)
    check_round(request, MAX_PLAYERS)
    check_grouping(len(leaders), len(request.ratings), _group_size(request, split), request.method)
    if not split and len(leaders) % 2:
        message = f"Teams play in pairs, so choose an even number of leaders, not {len(leaders)}."
        raise Refusal(message, code="odd_leaders", field="leaders")


def make_led_round(
    request: RoundRequest, leaders: Sequence[int], degrees: np.ndarray, *, split: bool, even: bool = False
) -> tuple[Round, float]:
    """The round and its mean degree. `degrees` has a column for each of `members_of`.

    1. Members without a seat sit out in turns. Left to the degrees, the same outsiders always would.
    2. The method groups the rest around the leaders.
    3. Split each group in the best way, or pair the groups off as teams in order of strength.
    4. To be `even`, each pair of teams trades members.
    """
    check_led_round(request, leaders, split=split)
    members, size = members_of(request, leaders), _group_size(request, split)
    seats = [size - 1] * len(leaders)
    playing = choose_bench(members, request.names, seats, request.turns, request.wishes, request.seed).playing
    grouping = group_around_leaders(
        leaders,
        playing,
        request.names,
        degrees[:, np.isin(members, playing)],
        group_size=size,
        method=request.method,
        seed=request.seed,
    )
    groups = sorted(grouping.groups, key=lambda group: -sbatr(map(request.ratings.__getitem__, group)))
    lineups = (
        [_split(request, group) for group in groups]
        if split
        else list(zip(groups[::2], groups[1::2], strict=True))
    )
    if split or not even:
        return measure_round(request, lineups), grouping.mean_degree
    degree = {
        leader: dict(zip(members, row, strict=True))
        for leader, row in zip(leaders, degrees.tolist(), strict=True)
    }
    lineups = [_evened(request, teams, degree) for teams in lineups]
    paid = [degree[leader][member] for teams in lineups for leader, *led in teams for member in led]
    return measure_round(request, lineups), fmean(paid)


def _evened(request: RoundRequest, teams: Teams, degree: Mapping[int, Mapping[int, float]]) -> Teams:
    """Of the splits that part the leaders and are within the tolerance, the one with the least degree."""
    request.heartbeat()
    leaders, size = [team[0] for team in teams], request.team_size
    puzzle = Puzzle(
        TeamRequest(
            ratings={player: request.ratings[player] for team in teams for player in team},
            names=request.names,
            sizes=(size, size),
            team_terms=lambda size: (1 / size, 0.0),
            # Without odds, none is asked for: only the closest splits are tolerated.
            win_chances=request.win_chances or (lambda lineup: [0.5, 0.5]),
            tolerance=request.tolerance if request.win_chances else 0,
            wishes=[Pin(leader, side, must=True) for side, leader in enumerate(leaders)],
            seed=request.seed,
        )
    )
    splits = candidates(puzzle)[0]
    # The teams as they stand come first, so that nobody moves for nothing.
    splits = np.vstack([puzzle.split(teams), splits[: tolerated(puzzle, splits, puzzle.gaps(splits))]])
    paid = np.array([[degree[leader].get(player, 0.0) for player in puzzle.players] for leader in leaders])
    costs = np.where(splits, paid[1], paid[0]).sum(axis=1)
    gaps = puzzle.gaps(splits[:2])
    if gaps[0] > gaps[1] + puzzle.noise and (
        not request.win_chances or too_far(puzzle, splits[0], splits[1])
    ):
        costs[0] = np.inf
    chosen = puzzle.teams(splits[np.argmax(costs <= costs.min() + ROUNDING)])
    return tuple(
        (leader, *(player for player in team if player != leader))
        for leader, team in zip(leaders, chosen, strict=True)
    )


def _group_size(request: RoundRequest, split: bool) -> int:
    return request.team_size * (2 if split else 1)


def _split(request: RoundRequest, group: Sequence[int]) -> Teams:
    pool = make_pool(request, group, np.random.default_rng(abs(request.seed)))
    return Splitter(pool).teams(np.arange(len(group)), free_gap=0)
