from typing import Any

from django.apps import AppConfig
from django.db.backends.signals import connection_created
from django.dispatch import receiver


class EvensideConfig(AppConfig):
    name = "evenside"


@receiver(connection_created)
def _do_without_jit(connection: Any, **_: Any) -> None:
    """PostgreSQL overestimates joins to tables that are still empty, and can compile one read for seconds.

    It is set here because poolers refuse it as an option of the connection.
    """
    if connection.vendor == "postgresql":
        connection.connection.execute("SET jit = off")
