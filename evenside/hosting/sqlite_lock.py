"""Waiting for SQLite's one write lock.

SQLite has no line for it. Left to itself, a writer that has waited a little looks only ten times a second,
and so misses the gaps between the parts of a long write, and loses to every newcomer.
"""

import sqlite3
import time
from collections.abc import Callable
from typing import Any

from django.db import OperationalError

# Within this SQLite looks four times. It must be less than the pause that `writing_part` makes.
TRY_MILLISECONDS = 8


def look_often(connection: Any) -> None:
    connection.connection.execute(f"PRAGMA busy_timeout = {TRY_MILLISECONDS}")
    if _try_until_timeout not in connection.execute_wrappers:
        connection.execute_wrappers.insert(0, _try_until_timeout)


def _try_until_timeout(execute: Callable[..., Any], sql: str, params: Any, many: bool, context: Any) -> Any:
    deadline = time.monotonic() + context["connection"].settings_dict["OPTIONS"]["timeout"]
    while True:
        try:
            return execute(sql, params, many, context)
        except OperationalError as error:
            # A statement that found the database busy has done nothing, but of `many` some may be done.
            code = getattr(error.__cause__, "sqlite_errorcode", None)
            is_busy = code in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_BUSY_RECOVERY)
            if many or not is_busy or time.monotonic() > deadline:
                raise
