"""A data folder that others can enter, and one whose disk is full."""

import resource
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from types import SimpleNamespace

import pytest
from django.db import OperationalError

from evenside.hosting import database
from tests.hosting.calls import ask
from tests.hosting.samples import WITHOUT_SESSIONS, database_of


def open_to_others(folder):
    return [path.name for path in folder.rglob("*") if path.stat().st_mode & 0o077]


def test_what_an_earlier_release_left_open_is_closed_and_what_is_new_is_private(installation):
    home = installation.database.parent
    # One migration is enough for a backup to be made.
    with database_of(installation) as stored:
        stored.executescript(WITHOUT_SESSIONS)
    (home / "backups").mkdir()
    for name in ("secret", "lock", "backups/old.sqlite3", "theirs.txt"):
        (home / name).write_text("" if name == "lock" else "x" * 50)
    for path in (home, *home.rglob("*")):
        path.chmod(0o755)

    installation.serve()
    assert ask(f"{installation.url}/readyz").status == 200
    assert (home / "evenside.sqlite3-wal").exists()
    assert len(list(home.glob("backups/*"))) == 2
    assert open_to_others(home) == ["theirs.txt"]


def run_with_files_up_to(size, installation, *args):
    return subprocess.run(
        [sys.executable, installation.program, *args],
        env=installation.env | {"EVENSIDE_SECRET": "x" * 50, "PYTHONDONTWRITEBYTECODE": "1"},
        capture_output=True,
        text=True,
        timeout=60,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size)),
    )


def test_a_backup_needs_no_room_beside_the_database(bare_installation, tmp_path):
    with database_of(bare_installation) as stored:
        stored.executescript("PRAGMA journal_mode=WAL; CREATE TABLE kept AS SELECT 'Ana' AS name")
    # Enough for the copy, but not for the 32 kB that SQLite's processes share.
    assert run_with_files_up_to(20_000, bare_installation, "backup", tmp_path / "copy").stderr == ""
    with closing(sqlite3.connect(tmp_path / "copy")) as copy:
        assert copy.execute("SELECT name FROM kept").fetchall() == [("Ana",)]


def test_serve_ends_with_a_sentence_when_it_can_write_nothing(installation):
    done = run_with_files_up_to(0, installation, "serve", "--port", "0")
    assert done.returncode == 1
    assert done.stderr.startswith("CommandError: The database could not be used")


def test_a_full_disk_is_named_as_the_cause(monkeypatch, settings):
    def fail():
        raise OperationalError("disk I/O error")

    monkeypatch.setattr(database, "connection", SimpleNamespace(vendor="sqlite"))
    monkeypatch.setattr(database, "one_at_a_time", fail)
    with pytest.raises(OperationalError, match="disk I/O error"):
        database.prepare_database()
    monkeypatch.setattr(shutil, "disk_usage", lambda folder: SimpleNamespace(free=4096))
    with pytest.raises(OperationalError, match=f"{settings.HOME} is full"):
        database.prepare_database()
