import pytest

from league.errors import Refusal
from league.models import Mode
from league.services.leagues import create_mode, update_mode
from tests.support.leagues import ACTOR


@pytest.mark.parametrize(
    ("names", "colours", "called", "coloured"),
    [
        ([], [], "Blue Orange Green Purple", "blue orange green purple"),
        (["Bibs", "Shirts"], ["yellow", "blue"], "Bibs Shirts Green Purple", "yellow blue green purple"),
        ([], ["red", "blue"], "Red Blue Green Purple", "red blue green purple"),
        ([], ["green"], "Green Orange Blue Purple", "green orange blue purple"),
        (["", "White"], [], "Blue White Green Purple", "blue white green purple"),
        (["Green"], ["black"], "Green Orange Blue Purple", "black orange blue purple"),
    ],
)
def test_a_team_goes_by_its_own_name_or_else_its_colour(names, colours, called, coloured):
    mode = Mode(team_names=names, team_colours=colours)
    assert [mode.team_name(number, 4) for number in range(1, 5)] == called.split()
    assert mode.colours == coloured.split()
    assert mode.team_name(1, 5) == "Team 1"


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"team_names": ["Bibs", " BIBS"]}, "Two teams would be called “Bibs”"),
        ({"team_names": ["Red"], "team_colours": ["blue", "red"]}, "Two teams would be called “Red”"),
        ({"team_names": ["Draw"]}, "cannot be called"),
        ({"team_names": ["not  Played"]}, "cannot be called"),
        ({"team_names": ["Us", "Them"]}, "cannot be called"),
        ({"team_names": ["２"]}, "cannot be called"),
        ({"team_names": ["Old, slow"]}, "comma"),
        ({"team_names": ["x" * 21]}, "at most 20"),
        ({"team_names": ["a\0"]}, "control character"),
        ({"team_names": list("abcde")}, "first 4 teams"),
        ({"team_colours": ["red", "red"]}, "Two teams would be red"),
        ({"team_colours": ["#f00"]}, "colour is blue, orange"),
        ({"venue": "court 1"}, "no number or sign"),
        ({"venue": "@everyone"}, "no number or sign"),
    ],
)
def test_words_that_would_confuse_a_result_are_refused(league, mode, fields, message):
    with pytest.raises(Refusal, match=message):
        update_mode(mode, ACTOR, **fields)
    with pytest.raises(Refusal, match=message):
        create_mode(league, ACTOR, "Other", **fields)
    assert list(league.modes.values_list("team_names", "team_colours", "venue")) == [([], [], "")]


@pytest.mark.parametrize(
    ("venue", "in_a_round", "alone", "many"),
    [
        ("", "Lobby 2", "Lobby 517", "lobbies"),
        (" Court ", "Court 2", "Match 517", "courts"),
        ("pitch", "Pitch 2", "Match 517", "pitches"),
        ("alley", "Alley 2", "Match 517", "alleys"),
    ],
)
def test_only_a_round_numbers_its_courts(mode, venue, in_a_round, alone, many):
    update_mode(mode, ACTOR, venue=venue)
    assert (mode.lobby_name(2, 517), mode.lobby_name(None, 517), mode.lobbies_word) == (
        in_a_round,
        alone,
        many,
    )
