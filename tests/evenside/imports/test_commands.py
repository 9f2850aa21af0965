import io

import pytest
from django.core.management import CommandError, call_command
from openpyxl import load_workbook

from evenside.management.base import DatabaseCommand
from league.models import League, Role
from league.queries.leagues import find_league, find_mode
from league.services.players import update_player
from tests.evenside.imports.helpers import dated, exported, history, names, ratings, sheet
from tests.support.leagues import ACTOR, add_history, add_member, play, settle


@pytest.fixture
def run(db, tmp_path, monkeypatch):
    """A `file` is written out and given as the first argument."""
    monkeypatch.setattr(DatabaseCommand, "prepare", lambda self: None)

    def run(command, *args, file=None):
        if file is not None:
            (path := tmp_path / "input").write_text(file, encoding="utf-8")
            args = (path, *args)
        output = io.StringIO()
        call_command(command, *map(str, args), stdout=output, stderr=io.StringIO())
        return output.getvalue()

    return run


def test_a_dry_run_shows_the_reading_and_stores_nothing(run):
    shown = run("import_games", "--league=new", "--dry-run", file=sheet("José,Bo", "José,Bo", "Jose,Cy"))
    assert "A “Winner”: Winners (winners)" in shown
    assert "José (place 1) v Bo (place 2)" in shown
    assert "--merge 'Jose=José'" in shown
    assert "3 games to add" in shown
    assert not League.objects.exists()


def test_a_question_names_the_option_that_answers_it(run):
    file = dated("03/04/2025,Ana,Bob")
    with pytest.raises(CommandError, match=r"--date-order day_first \(3 April 2025\)"):
        run("import_games", "--league=new", file=file)
    assert not League.objects.exists()
    options = ["--date-order=day_first", "--merge=Bob=Bo", "--column=b=losers", "--column=C=winners"]
    run("import_games", "--league=new", *options, file=file)
    mode = find_mode(find_league("new"))
    assert (history(mode), str(mode.games.get().day)) == (["Bo,Ana"], "2025-04-03")


def test_every_problem_is_listed(run):
    with pytest.raises(CommandError, match=r"(?s)Line 3,.*Line 62,.*--skip-bad-rows"):
        run("import_games", "--league=new", file=sheet("Ana,Bo", *["Bo,Bo"] * 60, *["Bo,Ana"] * 600))


def test_skipping_is_not_offered_while_the_layout_is_in_doubt(run):
    with pytest.raises(CommandError, match="What is one row") as refusal:
        run("import_games", "--league=new", file=sheet("Ana,Bo", *["Bo,Bo"] * 60))
    assert "--skip-bad-rows" not in str(refusal.value)


def test_a_new_league_takes_a_time_zone_and_low_scores(run):
    file = "Date,Player 1,Player 2,Score 1,Score 2\n2025-07-01 12:00,Ana,Bo,80,72\n"
    with pytest.raises(CommandError, match="Time zone"):
        run("import_games", "--league=golf", "--time-zone=Mars/Base", file=file)
    run("import_games", "--league=golf", "--time-zone=Europe/Oslo", "--low-score-wins", file=file)
    mode = find_mode(find_league("golf"))
    assert (history(mode), mode.games.get().sort_time.hour) == (["Bo,Ana"], 10)
    with pytest.raises(CommandError, match="Europe/Oslo"):
        run("import_games", "--league=golf", "--time-zone=UTC", file=file)


@pytest.mark.parametrize("name", ["games.csv", "games.xlsx"])
def test_games_come_back_the_same_and_formulas_stay_text(run, mode, tmp_path, name):
    add_history(mode, 5)
    play(mode, "=1+1 @Bo", "-x 007", scores=[2.5, -1])
    run("export_games", "--league=crew", "--output", tmp_path / name)
    run("import_games", tmp_path / name, "--league=copy")
    assert run("export_games", "--league=copy") == exported(mode)
    assert ratings(find_mode(find_league("copy"))) == ratings(mode)


def test_standings_through_each_door(run, api, client, league, mode):
    play(mode, "=1+1", "Bo")
    settle()
    text = run("export_standings", "--league=crew")
    assert text.splitlines()[1].startswith("1,'=1+1,")
    assert api.get("exports/standings/", HTTP_ACCEPT="text/csv").getvalue().decode() == text
    client.force_login(add_member(league, "pat", Role.PLAYER))
    book = load_workbook(io.BytesIO(client.get("/leagues/crew/export/standings.xlsx").getvalue()))
    assert (book.active["B2"].value, book.active["B2"].data_type) == ("=1+1", "s")
    assert "archive" not in client.get("/leagues/crew/export/").text
    assert client.get("/leagues/crew/export/archive.json").status_code == 403


def test_names_and_corrections_are_shown_and_can_be_decided(run, league, mode):
    run("import_games", "--league=crew", file=dated("2025-03-01,Tom,Bo", "2025-03-02,Bo,Cy"))
    update_player(league.players.get(name="Tom"), ACTOR, name="Tom Baker")
    later, game = dated("2025-03-01,Tom,Bo", "2025-03-02,Cy,Bo", "2025-04-01,Tom,Cy"), mode.games.first().pk
    shown = run("import_games", "--league=crew", "--dry-run", file=later)
    assert "Games to add:\n  2025-04-01: Tom Baker (place 1) v Cy (place 2)\nTom → Tom Baker" in shown
    assert f"Line 3 corrects game {game} (2025-03-02: Bo beat Cy).\n  result: Bo beat Cy → Cy beat" in shown
    run("import_games", "--league=crew", "--new-person=Tom", f"--correction={game}=keep", file=later)
    assert history(mode) == ["Tom Baker,Bo", "Bo,Cy", "Tom,Cy"]
    assert "Corrected 1 game" in run("import_games", "--league=crew", file=later)
    for options in (["--dry-run"], []):
        with pytest.raises(CommandError, match="--doubtful-rows correct"):
            run("import_games", "--league=crew", *options, file=dated("2025-04-01,Cy,Tom"))


def test_low_score_wins_is_for_a_mode_without_scores(run, league, mode):
    file = "Player 1,Player 2,Score 1,Score 2\nAna,Bo,80,72\n"
    run("import_games", "--league=crew", "--low-score-wins", file=file)
    assert (history(mode), find_mode(league).high_score_wins) == (["Bo,Ana"], False)
    with pytest.raises(CommandError, match=r"(?s)The low score wins in the games of Main.*--mode"):
        run("import_games", "--league=crew", "--high-score-wins", file=file)


@pytest.mark.parametrize("command", ["import_games", "import_players"])
def test_an_archive_is_sent_to_its_own_command(run, league, command):
    with pytest.raises(CommandError, match=r"league archive\. Restore it with: evenside import_league"):
        run(command, "--league=crew", file=run("export_league", "--league=crew"))


def test_a_roster(run, league):
    assert "Zed" in run("import_players", "--league=crew", "--dry-run", file="Ana, strong\nZed\n")
    assert names(league) == []
    assert run("import_players", "--league=crew", file="Ana, strong\nZed\n") == "Imported 2 new players.\n"


def test_an_archive_restores_under_a_free_name(run, mode):
    add_history(mode, 5)
    archive = run("export_league", "--league=crew")
    with pytest.raises(CommandError, match="already a league"):
        run("import_league", file=archive)
    run("import_league", "--slug=copy", file=archive.replace("\n", "\r\n"))
    assert ratings(find_mode(find_league("copy"))) == ratings(mode)
