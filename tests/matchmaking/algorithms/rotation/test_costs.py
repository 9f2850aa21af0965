from itertools import combinations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from matchmaking.algorithms.rotation.costs import Costs
from matchmaking.algorithms.rotation.tonight import read_tonight
from tests.matchmaking.algorithms.rotation.nights import club, wishes_for

REPEAT_COST = 7.0


@settings(max_examples=20)
@given(st.data(), st.integers(1, 3), st.integers(0, 2), st.integers(0, 99))
def test_each_predicted_change_is_what_a_recount_finds(data, size, spare, seed):
    count, rng = 4 * size + spare, np.random.default_rng(seed)
    past = [rng.permutation(count)[: 2 * size].reshape(2, size).tolist() for _ in range(6)]
    request = club(count, 2, seed, team_size=size, past=past, wishes=data.draw(wishes_for(count)))
    costs = Costs(read_tonight(request), 2, 2, rng.integers(0, 9, (count, 2)).astype(float))
    seats = np.array([rng.permutation(count) for _ in range(2)])
    before = costs.tally(seats)

    def recounted(one, other):
        swapped = seats.copy()
        swapped[1, one], swapped[1, other] = seats[1, other], seats[1, one]
        return pytest.approx(
            np.subtract(costs.tally(swapped).cost, before.cost) @ [1, REPEAT_COST, 1], abs=0.01
        )

    swaps, team_swaps = costs.changes(seats, before, REPEAT_COST)
    for one, other in combinations(range(count), 2):
        if one < 4 * size and one // size != other // size:
            assert swaps[1, one, other] == recounted(one, other)
    for one, other in [(0, 2), (0, 3), (1, 2), (1, 3)]:
        assert team_swaps[1, one, other] == recounted(
            np.arange(size) + one * size, np.arange(size) + other * size
        )
