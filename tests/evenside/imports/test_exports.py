import csv
import io
import json
import os
import resource
import stat
import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import connection

from evenside.management.base import FileCommand
from evenside.management.output import write_file
from evenside.transfer.archive import writing
from evenside.transfer.exporting import games_file
from league.errors import Refusal
from league.models import Participation
from league.queries import games as game_queries
from league.queries.games import all_results, result_of
from league.services.games import edit_game, void_game
from league.services.leagues import create_mode
from league.sheets.reader import read_games
from tests.evenside.imports.helpers import bring, exported
from tests.support.leagues import ACTOR, START, add_history, play, result, settle

HEADER = "game,played_at,team,player,rank,score"
DAY = START.date()


def test_details_have_columns_only_where_an_exported_game_uses_them(mode):
    play(mode, "Ana", "Bo", played_at=DAY)
    void_game(play(mode, "Ana", "Bo", map="Nuke", notes="Oops", rated=False), ACTOR)
    assert exported(mode) == f"{HEADER}\n1,2025-01-01,1,Ana,1,\n1,2025-01-01,2,Bo,2,\n"
    play(mode, "Bo", "Ana", played_at=DAY, rated=False, notes="=1+1\r\nA friendly\a")
    header, *rows = csv.reader(io.StringIO(exported(mode)))
    assert header[6:] == ["rated", "notes"]
    assert [row[6:] for row in rows] == [["yes", ""]] * 2 + [["no", "'=1+1\nA friendly"]] * 2


@pytest.mark.parametrize("text", ["42", "n/a", "no", "10-7", "  deep", "a\n", '" a "', '"a"', "=1", "'+1"])
@pytest.mark.parametrize("file_format", ["csv", "xlsx"])
def test_a_lone_map_and_note_stay_text(mode, text, file_format):
    play(mode, "Ana", "Bo", map=text, notes=text)
    with games_file(mode, file_format) as file:
        sheet = read_games(file.read())
    assert (sheet.games[0].map, sheet.games[0].notes, sheet.stat_names) == (text, text, ())


def test_figures_are_the_games_unless_each_player_has_their_own(mode):
    bring(mode, f"{HEADER},rated,notes,map\n1,,1,Ana,1,,0,,3\n1,,2,Bo,2,,0,,5\n")
    (game,) = all_results(mode)
    assert (game.rated, game.notes, game.map) == (False, "", "")
    assert [team.stats for team in game.teams] == [({"own_map": 3},), ({"own_map": 5},)]


def test_a_stat_that_an_earlier_release_stored_as_rated_stays_a_stat(league, mode):
    play(mode, "Ana", "Bo")
    Participation.objects.update(stats={"rated": 0})
    bring(copy := create_mode(league, ACTOR, "Copy"), exported(mode))
    game = result_of(copy.games.get())
    assert (game.rated, game.teams[0].stats) == (True, ({"own_rated": 0},))


@pytest.mark.parametrize("subject", ["games", "standings"])
def test_the_page_marks_csv_for_excel_and_the_api_does_not(api, owner_client, mode, subject):
    play(mode, "Søren", "Bo")
    settle()
    plain = api.get(f"exports/{subject}/").getvalue()
    assert plain.startswith((b"game,", b"place,"))
    assert owner_client.get(f"/leagues/crew/export/{subject}.csv").getvalue() == b"\xef\xbb\xbf" + plain


def redate_midway(monkeypatch, module, function, mode):
    """When the function is first called, another connection makes the first game the last."""
    original, waiting = getattr(module, function), [mode.games.earliest("sort_time")]

    def redate(game):
        edit_game(game, ACTOR, result("Ana", "Bo", played_at=START + timedelta(days=9)))
        connection.close()

    def interrupted(*args):
        if waiting:
            with ThreadPoolExecutor(1) as other:
                other.submit(redate, waiting.pop()).result()
        return original(*args)

    monkeypatch.setattr(module, function, interrupted)


def test_the_games_file_is_of_one_moment(transactional_db, mode, monkeypatch):
    add_history(mode, 3)
    before = exported(mode)
    monkeypatch.setattr(game_queries, "CHUNK", 2)
    redate_midway(monkeypatch, game_queries, "as_result", mode)
    assert exported(mode) == before
    assert exported(mode) != before


def test_the_archive_is_of_one_moment(transactional_db, league, mode, monkeypatch):
    def archive():
        with writing.archive_of(league) as file:
            return json.load(file)

    add_history(mode, 3)
    before = archive()
    redate_midway(monkeypatch, writing, "in_id_order", mode)
    assert archive() == before
    assert archive() != before


def test_a_failed_write_keeps_the_previous_file(tmp_path):
    (path := tmp_path / "games.csv").write_bytes(b"old")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (1000, limits[1]))
    try:
        with pytest.raises(Refusal, match=r"games\.csv cannot be written"):
            write_file(str(path), io.BytesIO(b"x" * 2000))
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert (path.read_bytes(), list(tmp_path.iterdir())) == (b"old", [path])


def test_a_replaced_file_keeps_its_permissions_and_the_link_to_it(tmp_path):
    (path := tmp_path / "games.csv").write_bytes(b"old and longer")
    path.chmod(0o640)
    (link := tmp_path / "latest.csv").symlink_to("games.csv")
    write_file(str(link), io.BytesIO(b"new"))
    assert (link.is_symlink(), path.read_bytes(), stat.S_IMODE(path.stat().st_mode)) == (True, b"new", 0o640)


def test_a_pipe_and_standard_output_are_written_to_and_not_replaced(tmp_path, capfdbinary):
    os.mkfifo(pipe := tmp_path / "pipe.csv")
    with os.fdopen(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        write_file(str(pipe), io.BytesIO(b"piped"))
        assert reader.read() == b"piped"
    os.write(1, b"first, ")
    write_file("/dev/stdout", io.BytesIO(b"second"))
    assert capfdbinary.readouterr().out == b"first, second"


def test_reading_takes_memory_for_the_file_and_not_for_the_limit(tmp_path, monkeypatch):
    (path := tmp_path / "small.json").write_bytes(b"{}")
    tracemalloc.start()
    try:
        assert FileCommand().read_file(str(path), 2**30) == b"{}"
        assert tracemalloc.get_traced_memory()[1] < 2**24
    finally:
        tracemalloc.stop()
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(b"12345")))
    with pytest.raises(Refusal, match="too large"):
        FileCommand().read_file("-", 4)
