import io
import json
from datetime import timedelta
from itertools import combinations

import pytest
from django.core.management import CommandError, call_command
from rest_framework.test import APIClient

from evenside.demo import leagues as demo
from league.models import Game, League, Mode
from matchmaking.models import Lobby
from tests.support.leagues import NAMES, add_history, settle
from tests.support.tables import comparable, count_file

HISTORIES = ["foosball_office", "football_wednesdays", "halo2_teams", "tribes_pickup"]


def run(*args):
    output = io.StringIO()
    call_command(*args, stdout=output, stderr=io.StringIO())
    return output.getvalue()


@pytest.mark.parametrize("name", HISTORIES)
def test_real_histories_come_back_the_same_and_their_tables_equal_an_independent_count(db, data_folder, name):
    file = data_folder / "histories" / f"{name}.csv"
    run("import_games", file, "--league", "real")
    assert run("export_games", "--league", "real") == file.read_text()
    table = json.loads(run("table", "--league", "real", "--format", "json"))
    assert comparable(table) == count_file(file.read_text())

    mode = Mode.objects.get()
    last = mode.games.first().day
    # Saved as it is, since a replay of the ratings would add nothing here.
    season = mode.league.seasons.create(name="Last", starts_on=last - timedelta(days=200), ends_on=last)
    table = json.loads(run("table", "--league", "real", "--season", "last", "--format", "json"))
    assert comparable(table) == count_file(file.read_text(), str(season.starts_on), str(last))


def test_undated_rows_keep_their_place_and_stay_undated(db, tmp_path):
    dates = ["", "2025-03-01T20:00:00Z", "2025-03-01", "", "2025-03-02T09:00:00"]
    text = "game,played_at,team,player,rank,score\n" + "".join(
        f"{game},{day},1,Ana,1,{game}\n{game},{day},2,Bo,2,-0.5\n" for game, day in enumerate(dates, 1)
    )
    (tmp_path / "games.csv").write_text(text)
    run("import_games", tmp_path / "games.csv", "--league", "new")
    assert run("export_games", "--league", "new") == text


def test_balance_gives_the_best_split_of_the_leaderboards_ratings(league):
    add_history(league, 50)
    means = {
        row["name"]: row["mean"]
        for row in json.loads(run("leaderboard", "--league", "crew", "--format", "json"))
    }
    teams = json.loads(run("balance", *NAMES, "--league", "crew", "--format", "json"))["teams"]

    def gap(team):
        return abs(2 * sum(means[name] for name in team) - sum(means.values()))

    assert gap(teams[0]["players"]) == pytest.approx(min(map(gap, combinations(NAMES, 4))))
    assert sum(team["win_probability"] for team in teams) == pytest.approx(1)
    assert not Lobby.objects.exists()


def test_balance_takes_a_list_from_a_chat(league, players):
    text = "Thursday 7pm\n1. Ana (GK)\n2. Bo\n3.\nReserves\n1. Cy"
    teams = json.loads(run("balance", text, "--league", "crew", "--format", "json"))["teams"]
    assert sorted(team["players"] for team in teams) == [["Ana"], ["Bo"]]


def test_the_leaderboard_by_an_untracked_system(league):
    add_history(league, 20)
    rows = json.loads(run("leaderboard", "--league", "crew", "--system", "trueskill", "--format", "json"))
    assert [row["rating"] for row in rows] == pytest.approx(
        sorted((row["mean"] - 3 * row["uncertainty"] for row in rows), reverse=True)
    )
    assert "Hana" in run("leaderboard", "--league", "crew")


def test_a_new_key_is_printed_alone_and_works(league):
    key = run("create_api_key", "--league", "crew").removesuffix("\n")
    client = APIClient(headers={"Authorization": f"Bearer {key}"})
    assert client.post("/api/v1/leagues/crew/players/", {"name": "Ana"}, format="json").status_code == 201


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (["leaderboard", "--league", "krew"], "no league “krew”"),
        (["leaderboard", "--league", "crew", "--mode", "duel"], "no mode “duel”"),
        (["leaderboard", "--league", "crew", "--system", "magic"], "no rating system “magic”"),
        (["balance", "Ana", "Hanna", "--league", "crew"], "Did you mean Hana"),
        (["balance", "Ana", "ana", "--league", "crew"], "Ana cannot be listed twice"),
        (["balance", "Ana", "--league", "crew"], "at least 2 players"),
        (["import_games", "missing.csv", "--league", "new"], "cannot be read"),
    ],
)
def test_refusals_are_sentences(players, args, cause):
    with pytest.raises(CommandError, match=cause):
        run(*args)
    assert League.objects.count() == 1


def test_the_demo_leagues_are_marked_and_removed_in_one_step(league, admin_client, monkeypatch):
    monkeypatch.setattr(demo, "WEEKS", 4)
    monkeypatch.setattr(demo, "COMMUNITY_NIGHTS", 2)
    demo.create_demo_leagues()
    community = League.objects.get(slug="dust-bowl-community")
    assert community.players.count() == 400
    assert "Simulated" in admin_client.get("/leagues/thursday-crew/").text
    assert Lobby.objects.filter(game__isnull=False).count() == 4 * demo.GAMES_A_NIGHT
    admin_client.post("/demo/remove/")
    assert list(League.objects.all()) == [league]
    settle()
    assert not Game.objects.exists()


@pytest.mark.parametrize("command", ["forecast", "network"])
def test_a_files_open_question_can_be_answered_without_a_league(tmp_path, command):
    file = tmp_path / "games.csv"
    file.write_text("date,winner,loser\n03/04/2025,Ana,Mei\n05/04/2025,Mei,Bo\n05/06/2025,Ana,Bo\n")
    with pytest.raises(CommandError, match="date order"):
        run(command, file)
    assert "3" in run(command, file, "--date-order", "day_first")
