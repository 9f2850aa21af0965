"""SQLite's record of the last id that each table gave out."""

import sqlite3
from collections.abc import Mapping


def last_ids(database: sqlite3.Connection) -> dict[str, int]:
    return dict(database.execute("SELECT name, max(seq) FROM sqlite_sequence GROUP BY name"))


def skip_ids(database: sqlite3.Connection, last: Mapping[str, int]) -> None:
    """Have each of these tables go on from no lower than its number."""
    current = last_ids(database)
    for table, number in last.items():
        if table not in current:
            database.execute("INSERT INTO sqlite_sequence VALUES (?, ?)", [table, number])
        elif current[table] < number:
            database.execute("UPDATE sqlite_sequence SET seq = ? WHERE name = ?", [number, table])
