"""Sets, stats and forfeits, in the routes of lobbies and reports."""

import pytest

from league.models import Game
from league.services.leagues import update_mode
from tests.support.leagues import ACTOR
from tests.support.lobbies import lobby_of

SETS = [[6, 3, 10], [4, 6, 7]]


@pytest.fixture
def lobby(mode, players):
    update_mode(mode, ACTOR, stat_names=["aces"])
    return lobby_of(mode, ACTOR, [[players["Ana"].pk], [players["Bo"].pk]])


def test_a_report_and_its_dispute_carry_sets_and_stats(api, lobby):
    said = {"lobby": lobby.pk, "sets": SETS, "stats": {"ana": {"Aces": 3}}}
    api.post("reports/", said | {"player": "Ana"})
    report = api.post("reports/", said | {"player": "Bo", "stats": {"Ana": {"aces": 1}}}).json()
    assert (report["status"], report["summary"]) == ("disputed", "Blue won 6–4, 3–6, 10–7")
    assert (report["scores"], report["sets"], report["stats"]) == ([2, 1], SETS, {"Ana": {"aces": 3}})
    claim = {"ranks": [1, 2], "scores": [2, 1], "sets": SETS, "stats": {"Ana": {"aces": 1}}}
    assert report["votes"][1]["claim"] == claim
    game = api.post(f"reports/{lobby.pk}/resolve/", {"stats": {"Bo": {"aces": 2}}}).json()["game"]
    teams = api.get(f"games/{game}/").json()["teams"]
    assert [team["stats"] for team in teams] == [{"Ana": {"aces": 3}}, {"Bo": {"aces": 2}}]


@pytest.mark.parametrize(
    ("entry", "code"),
    [
        ({"sets": [[6]]}, "bad_sets"),
        ({"sets": [[6, 3], [4]]}, "bad_sets"),
        ({"sets": SETS, "ranks": [2, 1]}, "ranks_contradict_scores"),
        ({"ranks": [1, 2], "stats": {"Cy": {"aces": 1}}}, "stats_without_player"),
        ({"ranks": [1, 2], "stats": {"Ana": {"aces": 1}, "ANA": {"aces": 2}}}, "contradictory_stats"),
    ],
)
def test_nonsense_is_refused(api, lobby, entry, code):
    assert api.post(f"lobbies/{lobby.pk}/result/", entry).json()["errors"][0]["code"] == code


@pytest.mark.parametrize("entry", [{"forfeit": True}, {"rated": False}])
def test_a_lobby_may_end_unrated(api, lobby, entry):
    assert api.post(f"lobbies/{lobby.pk}/result/", {"ranks": [1, 2], **entry}).json()["rated"] is False
    assert Game.objects.get().is_forfeit == ("forfeit" in entry)


def test_one_team_must_be_meant(api, players):
    entry = {"player": "Ana", "teams": [{"players": ["Ana", "Bo"], "rank": 2}]}
    assert api.post("reports/", entry).json()["errors"][0]["code"] == "too_few_teams"
    assert api.post("reports/", entry | {"together": True}).json()["summary"] == "Everyone lost"
