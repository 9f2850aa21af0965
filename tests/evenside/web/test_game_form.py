import pytest

from league.models import Event, Game
from league.queries.games import result_of
from league.services.leagues import update_mode
from tests.support.leagues import ACTOR, START, play

NEW = "/leagues/crew/games/new/"


def typed(**fields):
    teams = {"player-0": ["Ana", "Bo", ""], "score-0": "10", "player-1": ["Cy"], "score-1": "7,5"}
    return (
        teams
        | {"submission": "once", "rated": "on"}
        | {name.replace("_0", "-0"): text for name, text in fields.items()}
    )


def test_a_double_click_records_one_game_with_its_stats(owner_client, mode, players):
    update_mode(mode, ACTOR, stat_names=["goals"])
    for _ in range(2):
        owner_client.post(NEW, typed() | {"stat-0-goals": ["", "4", ""]})
    teams = result_of(Game.objects.get()).teams
    none = {"goals": 0}
    assert [(team.score, team.stats) for team in teams] == [(10, (none, {"goals": 4})), (7.5, (none,))]


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"score_0": "ten"}, "“ten” is not a number"),
        ({"score_0": "nan"}, "is not a number"),
        ({"score_0": "1,500"}, "could be read two ways"),
        ({"rank_0": "1.5"}, "whole number"),
        ({"player_0": ["Hanna"]}, "Did you mean Hana?"),
        ({"played_on": "2999-01-01"}, "in the future"),
    ],
)
def test_a_refused_form_says_why_and_keeps_what_was_typed(owner_client, players, fields, cause):
    page = owner_client.post(NEW, typed(**fields)).text
    assert cause in page
    assert 'value="7,5"' in page
    assert not Game.objects.exists()


def test_saving_an_untouched_form_changes_nothing(owner_page, live_server, mode):
    game = play(
        mode, "Ana Bo", "Cy", "Di", scores=[1.125, 0, -3], played_at=START.replace(second=9), notes="a\nb"
    )
    owner_page.goto(f"{live_server.url}/leagues/crew/games/{game.pk}/edit/")
    owner_page.get_by_role("button", name="Save").click()
    owner_page.get_by_text("Saved.").wait_for()
    assert not Event.objects.filter(action="game.edited").exists()


def test_a_form_filled_in_again_after_going_back_is_a_new_game(owner_client, players):
    for score in ("10", "3"):
        owner_client.post(NEW, typed(score_0=score))
    assert Game.objects.count() == 2
