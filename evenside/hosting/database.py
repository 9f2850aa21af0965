"""Bringing the database up to this version, and reading it at one instant."""

import sqlite3
import sys
from collections.abc import Collection, Iterator
from contextlib import closing, contextmanager

from django.conf import settings
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader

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
    with one_at_a_time():
        if not missing_migrations():
            return
        if connection.vendor == "sqlite" and "league_league" in connection.introspection.table_names():
            from evenside.hosting.backups.files import back_up, backup_path

            path = back_up(backup_path("before-upgrade"))
            print(f"Upgrading the database. A copy of it as it was is in {path}.", file=sys.stderr)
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
        with closing(sqlite3.connect(settings.HOME / "lock", timeout=LOCK_PATIENCE_SECONDS)) as lock:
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
