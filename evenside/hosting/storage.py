"""Whether results can be stored. A database with a full disk still answers every read."""

import shutil
import sys
from pathlib import Path
from typing import Any

from django.core.cache import caches
from django.db import DatabaseError, connection

# With less than this free, SQLite is taken to be unable to write.
FULL_DISK_BYTES = 2**20
# A failed write is believed for this long. No write may follow to disprove it, once requests go elsewhere.
FAILURE_SECONDS = 30
_FAILED = "storage-failed"
# SQLite's names, and PostgreSQL's codes for a full disk, a read-only server and a failing disk.
_FAULTS = ("SQLITE_FULL", "SQLITE_IOERR", "SQLITE_READONLY", "53100", "25006", "58030")


def is_disk_full() -> bool:
    """Only SQLite's disk can be seen from here."""
    if connection.vendor != "sqlite":
        return False
    return shutil.disk_usage(Path(connection.settings_dict["NAME"]).parent).free < FULL_DISK_BYTES


def cannot_write() -> bool:
    return is_disk_full() or _FAILED in caches["process"]


def note_failure(**_: Any) -> None:
    """Hears of every request that ends in an exception."""
    error = sys.exception()
    cause = error.__cause__ if isinstance(error, DatabaseError) else None
    code = getattr(cause, "sqlite_errorname", None) or getattr(cause, "sqlstate", None) or ""
    if code.startswith(_FAULTS):
        caches["process"].set(_FAILED, True, FAILURE_SECONDS)
