from pathlib import Path
from typing import Any

from django.apps import AppConfig
from django.db.backends.signals import connection_created
from django.dispatch import receiver

from evenside.hosting.home import database_files, make_private


class EvensideConfig(AppConfig):
    name = "evenside"


@receiver(connection_created)
def _do_without_jit(connection: Any, **_: Any) -> None:
    """PostgreSQL overestimates joins to tables that are still empty, and can compile one read for seconds.

    It is set here because poolers refuse it as an option of the connection.
    """
    if connection.vendor == "postgresql":
        connection.connection.execute("SET jit = off")


@receiver(connection_created)
def _keep_database_private(connection: Any, **_: Any) -> None:
    """Even one that lies outside the data folder, or that Django's own `migrate` has just made."""
    if connection.vendor == "sqlite":
        make_private(database_files(Path(connection.settings_dict["NAME"])))
