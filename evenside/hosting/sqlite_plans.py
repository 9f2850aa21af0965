"""Telling SQLite's planner that one league, mode, queue or import may hold much of a table.

Unless told, it takes every key of an index to have ten rows, and so walks a league's whole history in search
of a few. The figures are fixed rather than measured, so that every site has the plans that were tested.
"""

from collections.abc import Iterator

from django.db import connection, transaction
from django.db.backends.utils import CursorWrapper

# Those that grow with every game.
LONG_TABLES = (
    "league_event",
    "league_game",
    "matchmaking_lobby",
    "matchmaking_readycheck",
    "matchmaking_ticket",
    "matchmaking_turn",
    "ratings_ratedgame",
)
# A ready check has few tickets, but many have none.
WIDE_COLUMNS = ("league_id", "mode_id", "ladder_id", "batch_id", "queue_id", "ready_check_id")
ROWS, ROWS_OF_A_PARTIAL_INDEX = 1_000_000, 1000
WIDE_KEYS, ROWS_OF_A_KEY = 200, 10


def guide_planner() -> None:
    """For this connection and later ones. A migration that copies a table drops what was said of it."""
    with connection.cursor() as cursor:
        wanted = {row for table in LONG_TABLES for row in _statistics_of(table, cursor)}
        has_any = "sqlite_stat1" in connection.introspection.table_names(cursor)
        if has_any and wanted == set(cursor.execute("SELECT * FROM sqlite_stat1").fetchall()):
            return
        with transaction.atomic():
            # This makes the table, and then has it read again.
            cursor.execute("ANALYZE sqlite_master")
            cursor.execute("DELETE FROM sqlite_stat1")
            cursor.executemany("INSERT INTO sqlite_stat1 VALUES (%s, %s, %s)", sorted(wanted))
            cursor.execute("ANALYZE sqlite_master")


def _statistics_of(table: str, cursor: CursorWrapper) -> Iterator[tuple[str, str, str]]:
    """The rows of the table, and then those that each further column of an index leaves."""
    for _, index, is_unique, _, is_partial in cursor.execute(f"PRAGMA index_list({table})").fetchall():
        first, *others = (row[2] for row in cursor.execute(f"PRAGMA index_info({index})").fetchall())
        if first in WIDE_COLUMNS:
            total = ROWS_OF_A_PARTIAL_INDEX if is_partial else ROWS
            rows = [total, total // WIDE_KEYS, *[1 if is_unique else ROWS_OF_A_KEY] * len(others)]
            yield table, index, " ".join(map(str, rows)) + " noskipscan"
