"""A round whose groups form around leaders. Each group is a team, or a lobby that is then split."""

from collections.abc import Sequence

import numpy as np

from league.errors import Refusal
from matchmaking.algorithms.bench import choose_bench
from matchmaking.algorithms.leaders import MAX_PLAYERS, check_grouping, check_leaders, group_around_leaders
from matchmaking.algorithms.request import Teams
from matchmaking.algorithms.rounds.matching import Round, measure_round
from matchmaking.algorithms.rounds.request import RoundRequest, check_round, make_pool
from matchmaking.algorithms.rounds.splitting import Splitter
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
    request: RoundRequest, leaders: Sequence[int], degrees: np.ndarray, *, split: bool
) -> tuple[Round, float]:
    """The round and its mean degree. `degrees` has a column for each of `members_of`.

    1. Members without a seat sit out in turns. Left to the degrees, the same outsiders always would.
    2. The method groups the rest around the leaders.
    3. Split each group in the best way, or pair the groups off as teams in order of strength.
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
    return measure_round(request, lineups), grouping.mean_degree


def _group_size(request: RoundRequest, split: bool) -> int:
    return request.team_size * (2 if split else 1)


def _split(request: RoundRequest, group: Sequence[int]) -> Teams:
    pool = make_pool(request, group, np.random.default_rng(abs(request.seed)))
    return Splitter(pool).teams(np.arange(len(group)), free_gap=0)
