from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from league.errors import Refusal
from matchmaking.algorithms.bench import TurnCount, choose_bench
from matchmaking.algorithms.wishes import Roles, Together
from tests.matchmaking.algorithms.lobbies import names_for, wishes_among

NAMES = names_for(range(20))


@given(st.integers(7, 15), wishes_among(7))
def test_nobody_sits_out_twice_before_everybody_has_once(count, wishes):
    sat_out = Counter(dict.fromkeys(range(count), 0))
    for game in range(10):
        bench = choose_bench(range(count), NAMES, (3, 3), TurnCount(sat_out), wishes, seed=game)
        assert len(bench.playing) == 6
        assert sorted(bench.playing + bench.sitting) == list(range(count))
        sat_out.update(bench.sitting)
        assert max(sat_out.values()) - min(sat_out.values()) <= 1


@pytest.mark.parametrize("seed", range(8))
def test_parties_sit_out_whole(seed):
    wishes = [Together((0, 1)), Together((2, 3), must=True), Together((4, 5, 6)), Together((7, 8))]
    bench = choose_bench(range(9), NAMES, (3, 3), TurnCount(), wishes, seed)
    assert (bench.sitting, bench.parted) == ((4, 5, 6), ())


def test_turns_come_before_parties_and_say_so():
    loose, bound = Together((0, 1)), Together((2, 3), must=True)
    for seed in range(8):
        assert choose_bench(range(5), NAMES, (2, 2), TurnCount({4: 1}), [loose, bound], seed).parted == (
            loose,
        )


@pytest.mark.parametrize("seed", range(8))
def test_enough_goalkeepers_stay_on(seed):
    keepers = Roles({"keeper": 1}, {player: ["keeper"] for player in range(3)}, must=True)
    assert (
        len({0, 1, 2} & set(choose_bench(range(12), NAMES, (2, 2), TurnCount(), [keepers], seed).playing))
        >= 2
    )


def test_whoever_has_played_most_sits_first():
    assert choose_bench(range(5), NAMES, (2, 2), TurnCount(played={3: 2, 1: 1})).sitting == (3,)


@pytest.mark.parametrize(
    ("players", "message"), [([0, 1, 2], "only 3 are here"), ([0, 1, 2, 2], "P2 cannot")]
)
def test_bad_input_is_refused(players, message):
    with pytest.raises(Refusal, match=message):
        choose_bench(players, NAMES, (2, 2), TurnCount())
