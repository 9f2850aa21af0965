"""Bringing the database up to this version, and reading it at one instant."""

import sqlite3
import sys
from collections.abc import Collection, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from django.conf import settings
from django.core.management import call_command
from django.db import OperationalError, connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader

from evenside.hosting.home import create_private
from evenside.hosting.sequences import last_ids, skip_ids
from evenside.hosting.sqlite_plans import guide_planner
from evenside.hosting.storage import is_disk_full
from league.errors import Refusal

OWN_APPS = ("evenside", "league", "matchmaking", "ratings")
# Any number would do, as long as every process uses the same.
ADVISORY_LOCK = int.from_bytes(b"evenside")
# Longer than any migration should take.
LOCK_PATIENCE_SECONDS = 3600

# An app and the name of one of its migrations.
Migration = tuple[str, str]


def prepare_database() -> None:
    """Migrate if need be, after a backup on SQLite."""
    try:
        with one_at_a_time():
            if connection.vendor == "sqlite":
                _prepare_sqlite()
                guide_planner()
            elif missing_migrations():
                _migrate()
    except OperationalError as error:
        if is_disk_full():
            raise OperationalError(
                f"the disk that holds {settings.HOME} is full. Free some space there. "
                "`evenside backup FILE` can still copy the database to another disk."
            ) from error
        raise


def _prepare_sqlite() -> None:
    if not connection.is_in_memory_db():  # type: ignore[attr-defined]
        create_private(Path(connection.settings_dict["NAME"]))
    if not missing_migrations():
        return
    if "league_league" not in connection.introspection.table_names():
        _migrate()
        return
    from evenside.hosting.backups.files import back_up, backup_path

    path = back_up(backup_path("before-upgrade"))
    print(f"Upgrading the database. A copy of it as it was is in {path}.", file=sys.stderr)
    # Django alters a table by copying it, and the copy would give out the ids that a restore skipped.
    given_out = last_ids(connection.connection)
    _migrate()
    tables = connection.introspection.table_names()
    skip_ids(connection.connection, {table: last for table, last in given_out.items() if table in tables})


def _migrate() -> None:
    call_command("migrate", verbosity=0, skip_checks=True)


def missing_migrations() -> list[str]:
    """Refuses a database that a later version has migrated."""
    executor = MigrationExecutor(connection)
    refuse_if_newer(executor.loader.applied_migrations, "This database", executor.loader)
    return [str(migration) for migration, _ in executor.migration_plan(executor.loader.graph.leaf_nodes())]


def refuse_if_newer(applied: Collection[Migration], what: str, loader: MigrationLoader) -> None:
    on_disk = loader.disk_migrations
    known = {*on_disk, *(old for migration in on_disk.values() for old in migration.replaces)}
    if unknown := sorted(key for key in applied if key[0] in OWN_APPS and key not in known):
        raise Refusal(
            f"{what} is from a newer version of Evenside (it has the migration {'.'.join(unknown[-1])}). "
            "Install that version, or restore a backup from before the upgrade.",
            code="newer_database",
        )


@contextmanager
def one_at_a_time() -> Iterator[None]:
    """Processes that start together take turns here. The lock goes with its process if that dies."""
    if connection.vendor == "sqlite":
        # SQLite's own lock on a second, empty file works on every system.
        create_private(path := settings.HOME / "lock")
        with (
            connection.wrap_database_errors,
            closing(sqlite3.connect(path, timeout=LOCK_PATIENCE_SECONDS)) as lock,
        ):
            lock.execute("BEGIN EXCLUSIVE")
            yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [ADVISORY_LOCK])
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [ADVISORY_LOCK])


@contextmanager
def snapshot() -> Iterator[None]:
    """Every read inside sees the database as the first one did, and holds up no writer. Write nothing."""
    # Not `atomic`, which takes SQLite's write lock.
    isolation = "DEFERRED" if connection.vendor == "sqlite" else "ISOLATION LEVEL REPEATABLE READ READ ONLY"
    with connection.cursor() as cursor:
        cursor.execute(f"BEGIN {isolation}")
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")
