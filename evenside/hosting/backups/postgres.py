"""Backups of a PostgreSQL database, through its own client programs."""

import os
import re
import subprocess
import tempfile
from pathlib import Path

from django.db import connection

from evenside.hosting.database import Migration
from league.errors import Refusal

SUFFIX = ".dump"
SIGNATURE = b"PGDMP"
# So that the backup restores under another user's name.
PORTABLE = ("--no-owner", "--no-privileges")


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


def load(path: Path, keep_current_at: Path | None) -> None:
    """In one transaction, so that a failure leaves the database as it was."""
    # Not pg_restore's --clean, which would leave the tables that were added after the backup.
    tables = map(connection.ops.quote_name, connection.introspection.table_names())
    drops = [f"--command=DROP TABLE {table} CASCADE" for table in tables]
    with tempfile.TemporaryDirectory() as folder:
        script = f"--file={Path(folder) / 'restore.sql'}"
        _run("pg_restore", *PORTABLE, script, str(path.absolute()))
        if keep_current_at:
            keep_current_at.touch(mode=0o600)
            write(keep_current_at)
        _run_on_database(
            "psql", "--no-psqlrc", "--single-transaction", "--set=ON_ERROR_STOP=1", *drops, script
        )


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
        raise Refusal(f"{command[0]} failed: {reason}", code="program_failed")
    return done.stdout.decode(errors="replace")
