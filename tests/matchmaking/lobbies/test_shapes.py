import pytest

from league.models import Mode
from matchmaking.lobbies.shapes import shape_in


@pytest.mark.parametrize(
    ("mode", "chosen", "headcount", "sizes"),
    [
        ({}, {}, 7, (4, 3)),
        ({"team_size": 2}, {}, 6, (2, 2)),
        ({"team_size": 2}, {}, 3, (2, 1)),
        ({"team_size": 2}, {"equal": True}, 3, (1, 1)),
        ({"team_size": 2}, {"sizes": [3]}, 7, (3, 3)),
        ({"team_size": 2}, {"teams": 3}, 7, (2, 2, 2)),
        ({"team_size": 5}, {}, 7, (4, 3)),
        ({"scoring": "places"}, {}, 5, (1,) * 5),
        ({"scoring": "places"}, {}, 70, (1,) * 64),
        ({"scoring": "places", "team_size": 2}, {}, 7, (2, 2, 2)),
        ({"scoring": "places", "team_size": 1}, {"sizes": [2]}, 6, (2, 2, 2)),
        ({"scoring": "places", "team_size": 1}, {"teams": 2}, 7, (4, 3)),
    ],
)
def test_what_is_not_chosen_is_as_usual_in_the_mode(mode, chosen, headcount, sizes):
    assert shape_in(Mode(**mode), **chosen).sizes_for(headcount) == sizes
