import pytest
from hypothesis import given
from hypothesis import strategies as st

from league.errors import Refusal
from ratings.sbipr.notation import read_limit, read_sum, write_limit, write_sum
from ratings.sbipr.recipe import NAME, fitting_preset

weights = st.floats(1e-6, 1e6) | st.floats(-1e6, -1e-6)


@given(st.dictionaries(st.from_regex(NAME, fullmatch=True), weights, min_size=1))
def test_a_sum_reads_back_exactly(summed):
    assert read_sum(write_sum(summed)) == summed


def test_a_sum_as_people_type_it():
    assert read_sum("Goals+.5*assists −2 Own goals") == {"goals": 1, "assists": 0.5, "own_goals": -2}


@pytest.mark.parametrize("text", ["goals +", "goals / shots", "1,000 damage", "3", "max(goals)"])
def test_anything_else_is_refused(text):
    with pytest.raises(Refusal, match="is not a sum"):
        read_sum(text)


def test_limits():
    limit = {"stat": "kills", "at_most": ["rounds", "opponents"]}
    assert read_limit("Kills at most rounds × opponents") == read_limit(write_limit(limit)) == limit
    with pytest.raises(Refusal, match="is not a limit"):
        read_limit("kills > 3")


@pytest.mark.parametrize(
    ("stats", "preset"),
    [
        (["kills", "deaths", "assists"], "counter_strike"),
        (["goals"], "football"),
        (["kills", "assists"], None),
        (["laps"], None),
        ([], None),
    ],
)
def test_the_preset_that_fits(stats, preset):
    assert fitting_preset(stats) == preset
