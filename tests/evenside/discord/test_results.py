import pytest

from evenside.discord.lookups import read_sets
from evenside.presenters.discord.cards import game_card
from league.models import Mode
from league.services.leagues import update_mode
from tests.support.courts import club, finish, on_court
from tests.support.cups import start, win
from tests.support.leagues import ACTOR, play, settle
from tests.support.lobbies import lobby_of


@pytest.mark.parametrize(
    ("text", "ranks", "sets"),
    [
        ("6-4 3-6 10-7", [1, 2], [[6, 3, 10], [4, 6, 7]]),
        ("6-4, 3-6, 10-7", [2, 1], [[4, 6, 7], [6, 3, 10]]),
        ("4–6 6–3 7–10", [1, 2], [[6, 3, 10], [4, 6, 7]]),
        ("6-4 3-6", [2, 1], [[4, 6], [6, 3]]),
        ("6-4 3-6", [1, 1], [[4, 6], [6, 3]]),
        ("7-11", [1, 2], [[11], [7]]),
        ("2-1", [1, 2], []),
        ("6-4 3", [1, 2], []),
    ],
)
def test_sets_are_read_in_either_order(text, ranks, sets):
    assert read_sets(Mode(scoring="sets"), text, ranks, own_team=2) == sets


def test_sets_are_reported_and_a_teams_own_name_stays_text(organizer, mode, players):
    update_mode(mode, ACTOR, team_names=["*Bibs*"])
    lobby = lobby_of(mode, ACTOR, [[players[name].pk for name in team] for team in (["Ana", "Bo"], ["Cy"])])
    card = organizer.says("report", winner="*Bibs*", score="6-4 3-6 10-7", lobby=lobby.pk).text
    assert r"\*Bibs\* won 6–4, 3–6, 10–7." in card
    assert "*Bibs*" not in card


def test_forfeits_and_games_of_one_team_are_announced_as_such(mode):
    assert game_card(play(mode, "Ana", "Bo", is_forfeit=True)).lines[1] == "Ana won by forfeit."
    assert game_card(play(mode, "Ana Bo", ranks=[2], rated=False)).lines[1] == "**Everyone** lost: Ana, Bo"


def test_teams_that_stay_go_by_their_own_colours_and_one_number_is_a_score(organizer, mode):
    update_mode(mode, ACTOR, scoring="sets")
    night = club(mode, 6, way="winner_stays", courts=["*Far*"], total=24)
    finish(on_court(night)["*Far*"], (9, 15))
    card = organizer.says("report", winner="Orange", score="4", lobby=1).text
    assert "**Orange** won with 20" in card and "**Green** lost with 4" in card


def test_a_cup_is_announced_and_its_names_stay_text(channel, mode):
    cup = start(mode, ["Ana", "Bo"], "@everyone *Cup*", names=["*Lions*", ""])
    settle()
    win(cup, "Ana")
    settle()
    started, game, _, won = (str(each.body["content"]) for each in channel.heard)
    assert "has begun" in started and "Final" in game and r"is won by **\*Lions\***" in won
    assert not any("*Cup*" in each or "@everyone" in each for each in (started, game, won))
