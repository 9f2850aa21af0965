"""Bad files, a damaged database, and PostgreSQL. A backup under load is in test_one_machine."""

import shutil
import sqlite3
from contextlib import closing, nullcontext
from types import SimpleNamespace

import pytest

from evenside.hosting.backups import files, postgres, sqlite
from evenside.hosting.backups.ids import floors_after
from league.errors import Refusal
from tests.hosting.calls import Api
from tests.hosting.clients import Bot
from tests.hosting.samples import SLUG, Sample, database_of
from tests.support.servers import Installation, stop

NEWER_CLIENT = """#!/bin/sh
{real} "$@" || exit
for option; do
    case $option in --file=/*) sed -i '/^SET lock_timeout/a SET later_timeout = 0;' "${{option#*=}}"; esac
done
"""


def refusal(installation, *args):
    done = installation.run(*args, check=False)
    assert done.returncode == 1
    assert "Traceback" not in done.stderr
    return done.stderr


@pytest.mark.parametrize(
    ("spoil", "code"),
    [
        (lambda good: b"", "not_a_backup"),
        (lambda good: b"game,team,player\n", "not_a_backup"),
        (lambda good: good[: len(good) // 2], "not_a_backup"),
        (lambda good: good[:-8192] + bytes(8192), "not_a_backup"),
        (lambda good: b"PGDMP" + good, "other_database"),
    ],
)
def test_a_bad_file_is_refused_before_anything_is_touched(monkeypatch, installation, tmp_path, spoil, code):
    monkeypatch.setattr(files, "_engine", lambda: sqlite)
    monkeypatch.delattr(sqlite, "load")
    Sample().load(installation)
    (tmp_path / "bad").write_bytes(spoil((tmp_path / "home" / "evenside.sqlite3").read_bytes()))
    with pytest.raises(Refusal) as refused:
        files.restore(tmp_path / "bad", replace=True)
    assert refused.value.code == code


def test_a_damaged_database_is_replaced_and_kept(bare_installation, tmp_path):
    installation = bare_installation
    backup = tmp_path / "copy"
    assert "no database" in refusal(installation, "backup", backup)
    Sample().load(installation)
    installation.run("backup", backup)
    assert backup.stat().st_mode & 0o077 == 0
    assert "exists already" in refusal(installation, "backup", backup)

    (tmp_path / "home" / "evenside.sqlite3").write_bytes(b"rubble" * 1000)
    assert "evenside restore" in refusal(installation, "serve", "--port", 0)
    installation.run("restore", backup, "--replace")
    with database_of(installation) as database:
        assert database.execute("SELECT slug FROM league_league").fetchall() == [(SLUG,)]
    assert [path.read_bytes() for path in (tmp_path / "home" / "backups").iterdir()] == [b"rubble" * 1000]


@pytest.mark.xdist_group("postgres")
def test_postgres_is_backed_up_while_it_serves_and_restored(bare_installation, postgres_server, tmp_path):
    installation = bare_installation
    installation.env |= {
        "DATABASE_URL": postgres_server.new_database("original"),
        "EVENSIDE_LEASE_SECONDS": "2",
    }
    bot, backup = Bot(installation, "crew", 20), tmp_path / "copy.dump"
    server = installation.serve()
    with bot.reporting():
        before = set(bot.acknowledged)
        installation.run("backup", backup)
    assert "in use" in refusal(installation, "restore", backup, "--replace")
    stop(server)

    def recorded(database):
        with postgres_server.connect(database) as connection:
            return {row[0] for row in connection.execute("SELECT notes FROM league_game WHERE notes != ''")}

    (tmp_path / "cut.dump").write_bytes(backup.read_bytes()[:-200])
    assert "pg_restore failed" in refusal(installation, "restore", tmp_path / "cut.dump", "--replace")
    assert recorded("original") == set(bot.acknowledged)

    with postgres_server.connect("original") as connection:
        connection.execute("CREATE TABLE added_later (league bigint REFERENCES league_league)")

    def next_ids(database):
        with postgres_server.connect(database) as connection:
            return connection.execute(
                "SELECT nextval('league_event_id_seq'), nextval('league_game_id_seq')"
            ).fetchone()

    last_event, last_game = next_ids("original")
    # From version 17 on, the client sets what the server here may not know.
    newer_client = tmp_path / "newer" / "pg_restore"
    newer_client.parent.mkdir()
    newer_client.write_text(NEWER_CLIENT.format(real=shutil.which("pg_restore")))
    newer_client.chmod(0o700)
    installation.env["PATH"] = f"{newer_client.parent}:{installation.env['PATH']}"
    installation.run("restore", backup, "--replace")
    event, game = next_ids("original")
    assert event > last_event
    assert game > last_game
    assert before <= recorded("original") < set(bot.acknowledged)
    assert "equal a replay" in installation.run("verify").stdout

    elsewhere = Installation(tmp_path / "elsewhere")
    elsewhere.env["DATABASE_URL"] = postgres_server.new_database("elsewhere")
    (kept,) = (tmp_path / "home" / "backups").iterdir()
    elsewhere.run("restore", kept)
    assert recorded("elsewhere") == set(bot.acknowledged)
    assert next_ids("elsewhere")[0] > event


def test_after_a_restore_a_bot_misses_no_event_and_no_id_is_given_out_again(
    installation, upgraded_database, tmp_path
):
    Sample().load(installation)
    # From before an upgrade, which makes some tables anew.
    installation.run("backup", tmp_path / "copy")
    shutil.copy(upgraded_database(), installation.database)
    api = Api(installation, SLUG)
    with database_of(installation) as current, closing(sqlite3.connect(tmp_path / "copy")) as backup, backup:
        for key in current.execute("SELECT * FROM league_apikey ORDER BY id DESC LIMIT 1"):
            backup.execute(f"INSERT INTO league_apikey VALUES ({', '.join('?' * len(key))})", key)
    teams = [{"players": ["Ana"], "rank": 1}, {"players": ["Cy"], "rank": 2}]

    server = installation.serve()
    lost = [api.post("games/", teams=teams)["id"] for _ in range(3)]
    cursor = api.get("")["cursor"]
    stop(server)
    shutil.rmtree(tmp_path / "home")
    installation.run("restore", tmp_path / "copy")
    assert installation.database.stat().st_mode & 0o077 == 0

    installation.serve()
    game = api.post("games/", teams=teams)["id"]
    assert [event["subject_id"] for event in api.rows(f"events/?after={cursor}&action=game")] == [game]
    assert game > max(lost)


def test_ids_go_on_from_the_replaced_database_even_if_the_clock_is_behind_it():
    assert floors_after({"league_event": 10**15, "league_game": 10**12}) == (10**15, 10**12)


def test_only_settings_are_left_out_for_an_older_server(monkeypatch, tmp_path):
    cursor = SimpleNamespace(execute=lambda sql: None, fetchall=lambda: [("lock_timeout",)])
    monkeypatch.setattr(postgres, "connection", SimpleNamespace(cursor=lambda: nullcontext(cursor)))
    kept = "SET lock_timeout = 0;\nCOPY notes FROM stdin;\nSET transaction_timeout = 0;\n"
    (tmp_path / "dumped").write_text("SET transaction_timeout = 0;\n" + kept)
    postgres._fit_to_server(tmp_path / "dumped", tmp_path / "fitted")
    assert (tmp_path / "fitted").read_text() == kept
