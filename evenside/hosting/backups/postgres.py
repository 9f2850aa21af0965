"""Backups of a PostgreSQL database, through its own client programs."""

import os
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

from django.db import connection

from evenside.hosting.backups.ids import EVENTS, Floors
from evenside.hosting.database import OWN_APPS, Migration
from league.errors import Refusal

SUFFIX = ".dump"
SIGNATURE = b"PGDMP"
# So that the backup restores under another user's name.
PORTABLE = ("--no-owner", "--no-privileges")
# Each of our tables, with the sequence that numbers its rows.
_SEQUENCES = f"""
    SELECT owner.relname AS owner, numbers.oid AS numbers,
        coalesce(pg_sequence_last_value(numbers.oid), 0) AS last_id
    FROM pg_depend
    JOIN pg_class numbers ON numbers.oid = objid AND classid = 'pg_class'::regclass
    JOIN pg_class owner ON owner.oid = refobjid AND refclassid = 'pg_class'::regclass
    WHERE numbers.relkind = 'S' AND pg_table_is_visible(owner.oid)
        AND owner.relname ~ '^({"|".join(OWN_APPS)})_'
"""


def write(path: Path) -> None:
    _run_on_database("pg_dump", "--format=custom", f"--file={path}")


def migrations_in(path: Path) -> list[Migration]:
    script = _run("pg_restore", "--data-only", "--table=django_migrations", "--file=-", str(path.absolute()))
    return re.findall(r"^\d+\t(\w+)\t(\w+)\t", script, re.MULTILINE)


def has_data() -> bool:
    return bool(connection.introspection.table_names())


def is_in_use() -> bool:
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT 1 FROM pg_stat_activity WHERE datname = current_database()"
            " AND usename IS NOT NULL AND pid <> pg_backend_pid()"
        )
        return cursor.fetchone() is not None


def last_ids() -> dict[str, int]:
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT owner, last_id FROM ({_SEQUENCES}) AS ours")
        return dict(cursor.fetchall())


def load(path: Path, keep_current_at: Path | None, floors: Floors) -> None:
    """In one transaction, so that a failure leaves the database as it was."""
    # Not pg_restore's --clean, which would leave the tables that were added after the backup.
    tables = map(connection.ops.quote_name, connection.introspection.table_names())
    drops = [f"--command=DROP TABLE {table} CASCADE" for table in tables]
    with tempfile.TemporaryDirectory() as folder:
        as_dumped, script = Path(folder) / "dumped.sql", Path(folder) / "restore.sql"
        _run("pg_restore", *PORTABLE, f"--file={as_dumped}", str(path.absolute()))
        _fit_to_server(as_dumped, script)
        if keep_current_at:
            keep_current_at.touch(mode=0o600)
            write(keep_current_at)
        steps = [*drops, f"--file={script}", f"--command={_going_on_from(floors)}"]
        _run_on_database("psql", "--no-psqlrc", "--single-transaction", "--set=ON_ERROR_STOP=1", *steps)


def _fit_to_server(as_dumped: Path, script: Path) -> None:
    """A client begins with its own version's settings, and an older server stops at one that it lacks."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT name FROM pg_settings")
        known = {name.encode() for (name,) in cursor.fetchall()}
    with as_dumped.open("rb") as source, script.open("wb") as target:
        for line in source:
            setting = re.match(rb"SET (\w+) = ", line)
            if not setting or setting[1] in known:
                target.write(line)
            # What follows may be users' text.
            if line.startswith(b"COPY "):
                break
        shutil.copyfileobj(source, target)


def _going_on_from(floors: Floors) -> str:
    return f"""
        RESET search_path;
        SELECT setval(numbers, greatest(
            last_id, CASE owner WHEN '{EVENTS}' THEN {floors.changes} ELSE {floors.rows} END, 1
        )) FROM ({_SEQUENCES}) AS ours;
        UPDATE league_league SET revision = greatest(revision, {floors.changes})
    """


def _run_on_database(program: str, *options: str) -> None:
    # Django puts the password in the environment, where other users of the machine cannot see it.
    arguments, secrets = connection.client.settings_to_cmd_args_env(
        connection.settings_dict, ["--no-password", *options]
    )
    _run(program, *arguments[1:], secrets=secrets)


def _run(*command: str, secrets: dict[str, str] | None = None) -> str:
    try:
        done = subprocess.run(command, env=os.environ | (secrets or {}), capture_output=True, check=False)
    except FileNotFoundError:
        message = f"{command[0]} is not on the PATH. Install PostgreSQL's client programs."
        raise Refusal(message, code="missing_program") from None
    if done.returncode:
        reason = done.stderr.decode(errors="replace").strip()
        if "unsupported version" in reason:
            reason += ". Install client programs as new as those that made the backup; the server can stay."
        raise Refusal(f"{command[0]} failed: {reason}", code="program_failed")
    return done.stdout.decode(errors="replace")
