import pytest

from ratings.models import PendingChange
from tests.support.leagues import settle

IN_SETS = [{"players": ["Ana"], "sets": [6, 3, 10]}, {"players": ["Bo"], "sets": [4, 6, 7]}]
RANKED = [{"players": ["Ana"], "rank": 1}, {"players": ["Bo"], "rank": 2}]
TOGETHER = [{"players": ["Ana", "Bo"], "rank": 2}]


def results(game):
    return [(team["rank"], team["score"], team["sets"]) for team in game["teams"]]


@pytest.mark.parametrize(
    ("entry", "teams", "rated", "forfeit"),
    [
        ({"teams": IN_SETS}, [(1, 2, [6, 3, 10]), (2, 1, [4, 6, 7])], True, False),
        ({"teams": RANKED, "forfeit": True}, [(1, None, []), (2, None, [])], False, True),
        ({"teams": TOGETHER, "rated": False}, [(2, None, [])], False, False),
    ],
)
def test_a_patch_of_something_else_keeps_them(api, players, entry, teams, rated, forfeit):
    made = api.post("games/", entry).json()
    settle()
    changed = api.patch(f"games/{made['id']}/", {"notes": "Windy"}).json()
    for game in (made, changed, *api.get("games/").json()["results"]):
        assert (results(game), game["rated"], game["forfeit"]) == (teams, rated, forfeit)


@pytest.mark.parametrize(
    ("first", "second", "teams"),
    [
        ({"score": 1}, {"score": 2}, [(2, 1, [4, 6, 7]), (1, 2, [6, 3, 10])]),
        ({"rank": 2}, {"rank": 1}, [(2, 1, [4, 6, 7]), (1, 2, [6, 3, 10])]),
        ({"score": 2}, {"score": 1}, [(1, 2, []), (2, 1, [])]),
        ({"score": 1, "sets": []}, {"score": 2, "sets": None}, [(2, 1, []), (1, 2, [])]),
        ({"rank": 2, "score": None}, {"rank": 1, "score": None}, [(2, None, []), (1, None, [])]),
    ],
)
def test_new_teams_keep_the_sets_that_still_fit(api, players, first, second, teams):
    made = api.post("games/", {"teams": IN_SETS}).json()
    entry = {"teams": [{"players": ["Cy"], **first}, {"players": ["Ana"], **second}]}
    assert results(api.patch(f"games/{made['id']}/", entry).json()) == teams


@pytest.mark.parametrize(
    ("entry", "code"),
    [
        ({"teams": TOGETHER}, "too_few_teams"),
        ({"teams": [IN_SETS[0], RANKED[1]]}, "bad_sets"),
        ({"teams": [IN_SETS[0] | {"score": 19}, IN_SETS[1]]}, "sets_contradict_score"),
    ],
)
def test_refusals(api, players, entry, code):
    response = api.post("games/", entry)
    assert response.status_code == 400
    assert f'"{code}"' in response.text


@pytest.mark.parametrize(
    "change",
    [
        {"forfeit": True},
        {"teams": [IN_SETS[0], IN_SETS[1] | {"sets": [0, 6, 0]}]},
        {"teams": [IN_SETS[0] | {"stats": {"Ana": {"aces": 1}}}, IN_SETS[1]]},
    ],
)
def test_a_change_to_an_unrated_game_refreshes_what_rests_on_it(api, players, change):
    made = api.post("games/", {"teams": IN_SETS, "rated": False}).json()
    settle()
    assert not PendingChange.objects.exists()
    api.patch(f"games/{made['id']}/", change)
    assert PendingChange.objects.exists()
