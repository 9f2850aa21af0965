import pytest

from matchmaking.algorithms.rotation.broken import broken_wishes
from matchmaking.algorithms.wishes import Apart, Pin, Spread, Together
from tests.matchmaking.algorithms.rotation.nights import club, mixed


@pytest.mark.parametrize(
    ("wish", "broken"),
    [
        (Together((0, 1)), False),
        (Together((0, 2)), True),
        (Together((0, 5)), True),
        (Together((5, 0)), True),
        (Together((4, 5)), False),
        (Together((0, 99)), False),
        (Apart((0, 1)), True),
        (Apart((0, 2, 4)), False),
        (Spread((0, 1, 4)), True),
        (Spread((0, 1, 2)), False),
        (mixed({0, 2}, 6), False),
        (mixed({0, 4}, 6), True),
        (Pin(0, 1), False),
    ],
)
def test_what_a_game_breaks(wish, broken):
    assert broken_wishes(club(6, 1, wishes=[wish]), ((0, 1), (2, 3))) == [wish] * broken
