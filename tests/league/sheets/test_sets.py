import pytest

from league.errors import Refusal
from league.sheets.reader import read_games
from league.sheets.repeats import spelling_of
from tests.league.sheets.helpers import rows

WINNER_FIRST = (
    "P1,P2,Winner,Score // Cy,Di,Di,6-0 6-0 // Cy,Ed,Cy,6-1 6-1 // Di,Ed,Ed,6-2 6-2 // Ed,Cy,Cy,6-3 6-3"
)
BY_SIDE = "P1,P2,Winner,Score // Cy,Di,Di,0-6 0-6 // Cy,Ed,Cy,6-1 6-1"


def last_game(text):
    """The winner first, with the sets as they would tell them."""
    winner, loser = sorted(read_games(rows(text)).games[-1].teams, key=lambda team: team.rank)
    sets = (f"{won}-{lost}" for won, lost in zip(winner.sets, loser.sets, strict=True))
    return " ".join([*winner.players, *sets])


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("P1,P2,Score // Ana,Bo,4-6 6-3 7-10", "Bo 6-4 3-6 10-7"),
        ("P1,P2,Score // Ana,Bo,7-6(5) 6-7 (3-7) [4-10]", "Bo 6-7 7-6 10-4"),
        ("P1,P2,Score // Ana,Bo,6-3 3-6 (8-10)", "Bo 3-6 6-3 10-8"),
        ("P1,P2,Score // Ana,Bo,1-11 2-11 0-0", "Bo 11-1 11-2"),
        ("P1,P2,Score // Ana,Bo,6-4", "Ana"),
        ("P1,P2,Score // Ana,Bo,1000-4 1000-5", "Ana"),
        ("P1,P2,Set 1,Set 2,Tiebreak // Ana,Cy,6-1,6-1, // Ana,Bo,7-5,4-6,6-10", "Bo 5-7 6-4 10-6"),
        ("A,B,A set 1,B set 1,A set 2,B set 2 // Ana,Bo,7,11,9,11", "Bo 11-7 11-9"),
        ("P1,P2,Set 1,Set 2,Set 3,Result // Ana,Cy,6-1,6-1,,2-0 // Ana,Bo,6-4,3-6,2-6,1-2", "Bo 4-6 6-3 6-2"),
        ("P1,P2,Sets,Score // Ana,Bo,0-2,4-6 2-6", "Bo 6-4 6-2"),
        ("Winner,Loser,Score // Ana,Bo,4-6 3-6", "Ana 6-4 6-3"),
        ("Winner,Loser,Score // Ana,Bo,4-6 6-3 (7-10)", "Ana 6-4 3-6 10-7"),
        ("Winner,Loser,Score // Ana,Bo,6-4 2-1 RET", "Ana 6-4"),
        ("Winner,Loser,Score // Ana,Bo,6-4 6-5 (ret.)", "Ana 6-4"),
        ("Winner,Loser,Score // Ana,Bo,11-4 7-11 3-2 ret.", "Ana 11-4 7-11"),
        ("Winner,Loser,Score // Ana,Bo,3-6 1-0 ret.", "Ana"),
        (f"{WINNER_FIRST} // Ana,Bo,Bo,6-4 3-6 6-2", "Bo 6-4 3-6 6-2"),
        (f"{WINNER_FIRST} // Ana,Bo,Bo,6-4 3-6 (10-7)", "Bo 6-4 3-6 10-7"),
        (f"{WINNER_FIRST} // Ana,Bo,Bo,6-4 3-6 2-1 ret", "Bo 6-4 3-6"),
        (f"{BY_SIDE} // Ana,Bo,Bo,6-4 3-6 (10-7)", "Bo 4-6 6-3 10-7"),
        (f"{BY_SIDE} // Ana,Bo,Bo,4-6 1-2 ret", "Bo 6-4"),
        (f"{BY_SIDE} // Ana,Bo,Bo,6-4 1-2 ret", "Bo"),
    ],
)
def test_sets_go_to_the_right_side(text, told):
    assert last_game(text) == told


def test_a_retirement_does_not_say_who_won():
    with pytest.raises(Refusal, match="A side retired"):
        read_games(rows("P1,P2,Score // Ana,Cy,6-1 6-1 // Ana,Bo,6-4 2-1 ret."))


def test_a_row_is_spelt_as_when_its_sets_were_not_kept():
    """Stored games are known by these."""
    games = read_games(rows("P1,P2,Score // Ana,Bo,6-4 6-2 // Ana,Bo,6-4 3-6 7-10")).games
    assert list(map(spelling_of, games)) == [
        "7a4d08a9979404b6dbc86c746cffea0c",
        "ed4f022b1e2400c55719fa12c8e3410e",
    ]
