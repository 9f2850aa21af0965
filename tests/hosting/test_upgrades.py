import gzip
import json
import sqlite3
from contextlib import closing

import pytest

from tests.hosting.clients import ask
from tests.hosting.samples import FOLDER, SLUG, database_of, facts_of

VERSIONS = sorted(folder.name for folder in FOLDER.iterdir() if folder.is_dir())


def stored(version, name):
    return gzip.decompress((FOLDER / version / f"{name}.gz").read_bytes()).decode()


def load(installation, version=VERSIONS[-1], then=""):
    with database_of(installation) as database:
        database.executescript(f"{stored(version, 'database.sql')}\n{then}")


def assert_whole(installation, expected):
    found = facts_of(installation)
    assert found["games"] == expected["games"]
    assert found["ratings"] == pytest.approx(expected["ratings"])
    assert {table: n for table, n in expected["rows"].items() if found["rows"].get(table, 0) < n} == {}


@pytest.mark.parametrize("version", VERSIONS)
def test_a_stored_database_opens_whole(installation, version):
    load(installation, version)
    assert_whole(installation, json.loads(stored(version, "facts.json"))["database"])
    assert "equal a replay" in installation.run("verify").stdout
    installation.serve()
    for page in ("", "games/"):
        assert "Ana" in ask(f"{installation.url}/leagues/{SLUG}/{page}").text


@pytest.mark.parametrize("version", VERSIONS)
def test_a_stored_archive_opens_whole(installation, tmp_path, version):
    (tmp_path / "archive.json").write_text(stored(version, "archive.json"), encoding="utf-8")
    installation.run("import_league", tmp_path / "archive.json")
    assert_whole(installation, json.loads(stored(version, "facts.json"))["archive"])


def test_processes_that_start_together_back_up_once_and_migrate_once(installation, tmp_path):
    load(
        installation, then="DROP TABLE django_session; DELETE FROM django_migrations WHERE app = 'sessions';"
    )
    commands = [installation.start("create_api_key", "--league", SLUG) for _ in range(2)]
    installation.serve()
    assert [command.wait(120) for command in commands] == [0, 0]

    (backup,) = (tmp_path / "home" / "backups").iterdir()
    applied = "SELECT count(*) FROM django_migrations WHERE app = 'sessions'"
    with closing(sqlite3.connect(backup)) as before, database_of(installation) as after:
        assert (before.execute(applied).fetchone(), after.execute(applied).fetchone()) == ((0,), (1,))
        assert before.execute("SELECT slug FROM league_league").fetchall() == [(SLUG,)]


def test_a_database_or_backup_from_a_newer_version_is_refused(installation, tmp_path):
    later = (
        "INSERT INTO django_migrations (app, name, applied) VALUES ('league', '9999_later', '2099-01-01');"
    )
    load(installation, then=later)
    installation.run("backup", tmp_path / "newer.sqlite3")
    for command in (["serve", "--port", 0], ["restore", tmp_path / "newer.sqlite3", "--replace"]):
        done = installation.run(*command, check=False)
        assert done.returncode == 1
        assert "from a newer version" in done.stderr
        assert "Traceback" not in done.stderr
