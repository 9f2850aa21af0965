"""A backup is one file: an SQLite database, or PostgreSQL's own dump."""

import os
import tempfile
from datetime import UTC, datetime
from itertools import count
from pathlib import Path
from types import ModuleType

from django.conf import settings
from django.db import connection
from django.db.migrations.loader import MigrationLoader

from evenside.hosting.backups import postgres, sqlite
from evenside.hosting.backups.ids import floors_after
from evenside.hosting.database import refuse_if_newer
from league.errors import Refusal


def backup_path(reason: str, folder: Path | None = None) -> Path:
    """A name that is not taken, by default in the data folder's `backups`."""
    if folder is None:
        folder = settings.HOME / "backups"
        try:
            folder.mkdir(mode=0o700, exist_ok=True)
        except OSError as error:
            raise Refusal(f"{folder} cannot be made: {error.strerror}.", code="unwritable") from error
    stem = f"{reason}-{datetime.now(UTC):%Y%m%d-%H%M%S}"
    paths = (folder / f"{stem}{f'-{n}' if n > 1 else ''}{_engine().SUFFIX}" for n in count(1))
    return next(path for path in paths if not path.exists())


def back_up(path: Path) -> Path:
    """The database at one instant, while others go on writing. The file appears whole or not at all."""
    try:
        if path.exists():
            raise Refusal(f"{path} exists already. Name a new file.", code="file_exists")
        if not _engine().has_data():
            raise Refusal(
                "There is no database to back up. Is EVENSIDE_HOME or DATABASE_URL set?", code="empty"
            )
        with tempfile.TemporaryDirectory(dir=path.parent, prefix=".backup-") as folder:
            draft = Path(folder) / "draft"
            # It holds password hashes and webhook addresses.
            draft.touch(mode=0o600)
            _engine().write(draft)
            with draft.open("rb+") as file:
                os.fsync(file.fileno())
            draft.rename(path)
    except OSError as error:
        raise Refusal(f"{path} cannot be written: {error.strerror}.", code="unwritable") from error
    return path


def restore(path: Path, *, replace: bool) -> Path | None:
    """Make the database what the backup holds. Returns where the one that it replaced was put, if any."""
    engine = _engine()
    _check_kind(path, engine)
    applied = engine.migrations_in(path)
    if not any(app == "league" for app, _ in applied):
        raise Refusal(f"{path} is damaged, or is not a backup of Evenside.", code="not_a_backup")
    refuse_if_newer(applied, "This backup", MigrationLoader(None))
    kept = None
    if engine.has_data():
        if not replace:
            raise Refusal(
                "The database is not empty. Add --replace to replace it; a copy will be kept.",
                code="not_empty",
            )
        if engine.is_in_use():
            raise Refusal("The database is in use. Stop the server and its workers first.", code="in_use")
        kept = backup_path("before-restore")
    try:
        engine.load(path, kept, floors_after(engine.last_ids() if kept else {}))
    except OSError as error:
        raise Refusal(f"The backup cannot be restored: {error.strerror}.", code="unwritable") from error
    return kept


def _engine() -> ModuleType:
    return sqlite if connection.vendor == "sqlite" else postgres


def _check_kind(path: Path, engine: ModuleType) -> None:
    try:
        with path.open("rb") as file:
            start = file.read(32)
    except OSError as error:
        raise Refusal(f"{path} cannot be read: {error.strerror}.", code="unreadable") from error
    if start.startswith(engine.SIGNATURE):
        return
    if start.startswith((sqlite.SIGNATURE, postgres.SIGNATURE)):
        raise Refusal(
            f"{path} is a backup of another kind of database, and this one is {connection.display_name}. "
            "League archives move leagues between the two.",
            code="other_database",
        )
    raise Refusal(f"{path} is not a backup made by `evenside backup`.", code="not_a_backup")
