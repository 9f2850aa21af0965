"""Backups of an SQLite database. Nothing here needs the current one to be readable, except `write`."""

import shutil
import sqlite3
import tempfile
from contextlib import closing, suppress
from pathlib import Path

from django.db import connection

from evenside.hosting.database import Migration

SUFFIX = ".sqlite3"
SIGNATURE = b"SQLite format 3\0"


def write(path: Path) -> None:
    with connection.cursor() as cursor:
        cursor.execute("VACUUM INTO %s", [str(path)])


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


def load(path: Path, keep_current_at: Path | None) -> None:
    connection.close()
    database = _database()
    with tempfile.TemporaryDirectory(dir=database.parent, prefix=".restore-") as folder:
        # Copied first, so that a full disk leaves the database as it was.
        draft = Path(shutil.copyfile(path, Path(folder) / "draft"))
        if keep_current_at:
            shutil.copyfile(database, keep_current_at)
        # A log that was left behind would be applied to the restored file.
        for log in filter(Path.exists, (Path(f"{database}-{kind}") for kind in ("wal", "shm", "journal"))):
            if keep_current_at:
                shutil.copyfile(log, f"{keep_current_at}{log.name.removeprefix(database.name)}")
            log.unlink()
        draft.replace(database)


def _database() -> Path:
    return Path(connection.settings_dict["NAME"])
