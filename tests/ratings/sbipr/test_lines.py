import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from ratings.sbipr.lines import compact, pack_lines, to_lines, unpack_lines
from ratings.sbipr.recipe import parse_recipe

RECIPE = parse_recipe()
NUMBERS = st.one_of(st.none(), st.integers(0, 2**25), st.floats(-1e15, 1e15))


@given(st.lists(st.dictionaries(st.sampled_from(RECIPE.stats), NUMBERS, max_size=3), max_size=4))
def test_stored_lines_come_back_exactly(stats):
    lines = to_lines(RECIPE, stats)
    np.testing.assert_array_equal(unpack_lines(RECIPE, pack_lines(compact(lines))), lines, strict=True)
