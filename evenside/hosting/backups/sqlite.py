"""Backups of an SQLite database. Nothing here needs the current one to be readable, except `write`."""

import errno
import os
import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from django.db import connection

from evenside.hosting import sequences
from evenside.hosting.backups.ids import Floors
from evenside.hosting.database import OWN_APPS, Migration
from evenside.hosting.home import database_files

SUFFIX = ".sqlite3"
SIGNATURE = b"SQLite format 3\0"


def write(path: Path) -> None:
    with connection.wrap_database_errors, _writing(), closing(_open_to_read()) as database:
        database.execute("VACUUM INTO ?", [str(path)])


def migrations_in(path: Path) -> list[Migration]:
    """Empty if the file is damaged."""
    address = f"{path.absolute().as_uri()}?immutable=1"
    with suppress(sqlite3.DatabaseError), closing(sqlite3.connect(address, uri=True)) as backup:
        if backup.execute("PRAGMA integrity_check(1)").fetchone() == ("ok",):
            return backup.execute("SELECT app, name FROM django_migrations").fetchall()
    return []


def has_data() -> bool:
    return _database().exists() and _database().stat().st_size > 0


def is_in_use() -> bool:
    connection.close()
    try:
        with closing(sqlite3.connect(_database(), timeout=0)) as probe:
            # Leaving WAL mode fails while anyone else has the file open, and otherwise empties the log.
            probe.execute("PRAGMA journal_mode=DELETE")
    except sqlite3.DatabaseError as error:
        return error.sqlite_errorcode == sqlite3.SQLITE_BUSY
    return False


def last_ids() -> dict[str, int]:
    with suppress(sqlite3.DatabaseError), closing(_open_to_read()) as database:
        return sequences.last_ids(database)
    return {}


def load(path: Path, keep_current_at: Path | None, floors: Floors) -> None:
    connection.close()
    database, *logs = database_files(_database())
    with tempfile.TemporaryDirectory(dir=database.parent, prefix=".restore-") as folder:
        # Copied first, so that a full disk leaves the database as it was.
        draft = Path(folder) / "draft"
        _copy_privately(path, draft)
        _go_on_from(floors, draft)
        if keep_current_at:
            _copy_privately(database, keep_current_at)
        # A log that was left behind would be applied to the restored file.
        for log in filter(Path.exists, logs):
            if keep_current_at:
                _copy_privately(log, Path(f"{keep_current_at}{log.name.removeprefix(database.name)}"))
            log.unlink()
        draft.replace(database)


def _go_on_from(floors: Floors, path: Path) -> None:
    with connection.wrap_database_errors, _writing(), closing(sqlite3.connect(path)) as database, database:
        tables = [name for (name,) in database.execute("SELECT name FROM sqlite_master WHERE type = 'table'")]
        sequences.skip_ids(database, {name: floors.of(name) for name in tables if name.startswith(OWN_APPS)})
        database.execute("UPDATE league_league SET revision = max(revision, ?)", [floors.changes])


def _copy_privately(source: Path, target: Path) -> None:
    target.touch(mode=0o600)
    try:
        shutil.copyfile(source, target)
    except OSError:
        target.unlink()
        raise


def _open_to_read() -> sqlite3.Connection:
    patience = connection.settings_dict["OPTIONS"]["timeout"]
    database = sqlite3.connect(_database(), timeout=patience)
    try:
        database.execute("PRAGMA schema_version")
    except sqlite3.OperationalError:
        # Sharing the database takes a file beside it, for which a full disk has no room. Then no other
        # process has it open either, and one that has it to itself needs no such file.
        database.close()
        database = sqlite3.connect(_database(), timeout=patience)
        database.execute("PRAGMA locking_mode=EXCLUSIVE")
    return database


@contextmanager
def _writing() -> Iterator[None]:
    """A full disk is the fault of where the copy goes, and not of the database."""
    try:
        yield
    except sqlite3.OperationalError as error:
        if error.sqlite_errorcode == sqlite3.SQLITE_FULL:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC)) from error
        raise


def _database() -> Path:
    return Path(connection.settings_dict["NAME"])
