"""Bad files, a damaged database, and PostgreSQL. A backup under load is in test_one_machine."""

import pytest

from evenside.hosting.backups import files, sqlite
from league.errors import Refusal
from tests.hosting.clients import Bot
from tests.hosting.samples import SLUG, Sample, database_of
from tests.support.servers import Installation, stop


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
    installation.run("restore", backup, "--replace")
    assert before <= recorded("original") < set(bot.acknowledged)
    assert "equal a replay" in installation.run("verify").stdout

    elsewhere = Installation(tmp_path / "elsewhere")
    elsewhere.env["DATABASE_URL"] = postgres_server.new_database("elsewhere")
    (kept,) = (tmp_path / "home" / "backups").iterdir()
    elsewhere.run("restore", kept)
    assert recorded("elsewhere") == set(bot.acknowledged)
