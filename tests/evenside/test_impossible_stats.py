"""200 headshots with 9 kills, through each door, and in a league that holds them already."""

from importlib import import_module

import pytest
from django.apps import apps
from django.core.files.uploadedfile import SimpleUploadedFile

from league.models import Participation
from league.queries.games import all_results
from league.stats import impossibility
from ratings.models import PendingChange
from ratings.sbipr.files import rate_file
from ratings.systems.base import Match, Side
from ratings.systems.registry import create_system
from tests.evenside.imports.helpers import bring
from tests.support.leagues import play, settle

IMPOSSIBLE, BO = {"kills": 9, "headshots": 200}, {"kills": 4, "headshots": 4}


def game_with(line):
    teams = [("Ana", 1, line), ("Bo", 2, BO)]
    return {"teams": [{"players": [name], "rank": rank, "stats": {name: own}} for name, rank, own in teams]}


def stats(mode):
    return [team.stats for game in all_results(mode) for team in game.teams]


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ({"Kills": 9, "Headshots": 10}, "10 headshots with 9 kills"),
        ({"kills": 9, "five_kills": 2}, "2 five kills with 9 kills"),
        ({"kills": 9, "headshots": 9, "three_kills": 3}, ""),
        ({"kills": -1, "headshots": 0}, ""),
        ({"headshots": 200}, ""),
    ],
)
def test_what_is_impossible(line, reason):
    assert impossibility(line) == reason


def test_whoever_can_correct_them_is_refused(api, mode, players):
    (error,) = api.post("games/", game_with(IMPOSSIBLE)).json()["errors"]
    assert error["code"] == "impossible_stats"
    assert error["message"].startswith("Ana cannot have 200 headshots with 9 kills.")
    game = api.post("games/", game_with(BO)).json()
    assert api.patch(f"games/{game['id']}/", game_with(IMPOSSIBLE)).status_code == 400
    assert stats(mode) == [(BO,), (BO,)]


def test_a_file_keeps_its_game_and_the_other_lines(mode):
    bring(mode, "game,team,player,rank,kills,headshots\n1,1,Ana,1,9,200\n1,2,Bo,2,4,4\n")
    assert stats(mode) == [(), (BO,)]


def test_a_files_preview_says_whose_it_leaves_out(api):
    text = "game,team,player,rank,kills,headshots\n1,1,Ana,1,9,200\n1,2,Bo,2,4,4\n"
    notices = api.post("uploads/", {"text": text}).json()["preview"]["notices"]
    assert "Ana in the game on line 2 (200 headshots with 9 kills)" in " ".join(notices)


def test_matchzys_csv_says_whose_it_left_out(api, mode):
    game = play(mode, "Ana", "Bo")
    text = (
        "steamid64,team,name,kills,head_shot_kills\n76561198000000001,a,Ana,9,200\n76561198000000002,b,Bo,4,4"
    )
    file = SimpleUploadedFile("map.csv", text.encode())
    notices = api.post(f"games/{game.pk}/stats/", {"file": file}, format="multipart").json()["notices"]
    assert notices == ["Left out, as Ana cannot have 200 headshots with 9 kills."]
    assert stats(mode) == [(), (BO,)]


def test_a_game_that_holds_them_is_replayed_once_and_can_still_be_edited(api, mode, players):
    game = api.post("games/", game_with(BO)).json()
    settle()
    upgrade = import_module("ratings.migrations.0003_replay_impossible_stats")
    upgrade.replay_leagues_with_impossible_stats(apps, None)
    assert not PendingChange.objects.exists()
    Participation.objects.filter(player=players["Ana"]).update(stats=IMPOSSIBLE)
    upgrade.replay_leagues_with_impossible_stats(apps, None)
    assert PendingChange.objects.count() == mode.ladders.count()
    assert api.patch(f"games/{game['id']}/", {"map": "Nuke"}).status_code == 200
    assert stats(mode) == [(IMPOSSIBLE,), (BO,)]


@pytest.mark.parametrize("name", ["joint", "sbipr"])
def test_a_stored_line_rates_as_if_it_were_not_there(name):
    def ratings(line):
        system = create_system(name, {})
        for day in range(5):
            winners = Side((0, 1), 1, None, (line, {"kills": 20, "headshots": 9}))
            system.update(Match((winners, Side((2, 3), 2, None, (BO, {"kills": 1, "headshots": 0}))), day))
        return [system.skill(player).rating for player in range(4)]

    assert ratings(IMPOSSIBLE) == ratings({}) != ratings({"kills": 9, "headshots": 9})


def test_a_file_of_stat_lines_reports_them():
    rated = rate_file(b"player,kills,headshots\nana,9,200\nana,9,3\nbo,4,4\n")
    assert [line.reason for line in rated.report.left_out] == ["200 headshots with 9 kills"]
