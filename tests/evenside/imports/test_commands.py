import io

import pytest
from django.core.management import CommandError, call_command
from openpyxl import load_workbook

from evenside.management.base import DatabaseCommand
from league.models import League, Role
from league.queries.leagues import find_league, find_mode
from tests.evenside.imports.helpers import dated, exported, history, names, ratings, sheet
from tests.support.leagues import add_history, add_member, play, settle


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
        run("import_games", "--league=new", file=sheet("Ana,Bo", *["Bo,Bo"] * 60))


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
