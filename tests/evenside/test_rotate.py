import csv
import io
from collections import defaultdict

import pytest
from django.core.management import CommandError, call_command

PLAYERS = "player,rating\nAna,3.5\nBo,2\nCy,4.25\nDi,5\nÉd,3\n"


@pytest.fixture
def rotate(tmp_path):
    def run(text, *options):
        (tmp_path / "players.csv").write_text(text, encoding="utf-8")
        out, err = io.StringIO(), io.StringIO()
        call_command("rotate", str(tmp_path / "players.csv"), *options, stdout=out, stderr=err)
        return out.getvalue(), err.getvalue()

    return run


def test_a_schedule_has_everyone_in_every_round(rotate):
    out, err = rotate(PLAYERS, "--courts=2", "--rounds=5")
    heading, *rows = csv.reader(io.StringIO(out))
    assert heading == ["round", "court", "team", "player"]
    places = defaultdict(set)
    for *place, player in rows:
        places[tuple(place)].add(player)
    assert len(rows) == 25
    assert {player for number in "12345" for player in places[number, "", ""]} == {
        "Ana",
        "Bo",
        "Cy",
        "Di",
        "Éd",
    }
    assert len({frozenset(places[number, "1", team]) for number in "12345" for team in "12"}) == 10
    assert err.count("\n") == 1
    assert "Repeated partners: 0. Most meetings of two opponents: 2." in err


def test_the_same_seed_gives_the_same_schedule_from_any_spelling(rotate):
    options = ("--courts=1", "--rounds=3", "--team-size=1", "--seed=7")
    european = PLAYERS.replace(",", ";").replace(".", ",")
    assert rotate(PLAYERS, *options) == rotate(european, *options, "--decimal-mark=,")


@pytest.mark.parametrize(
    ("text", "option", "message"),
    [
        (PLAYERS, "--team-size=3", "A game needs 6 players, and 5 can play"),
        (PLAYERS, "--rounds=41", "between 1 and 40 rounds"),
        (PLAYERS + "ana,1\n", "--seed=0", "already on line 2"),
    ],
)
def test_refusals(rotate, text, option, message):
    with pytest.raises(CommandError, match=message):
        rotate(text, "--courts=1", "--rounds=2", option)
