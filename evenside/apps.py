from pathlib import Path
from typing import Any

from django.apps import AppConfig
from django.core.signals import got_request_exception
from django.db.backends.signals import connection_created
from django.dispatch import receiver

from evenside.hosting.home import database_files, make_private
from evenside.hosting.sqlite_lock import look_often
from evenside.hosting.storage import note_failure
from league.signals import league_closing


class EvensideConfig(AppConfig):
    name = "evenside"

    def ready(self) -> None:
        got_request_exception.connect(note_failure)


@receiver(connection_created)
def _do_without_jit(connection: Any, **_: Any) -> None:
    """PostgreSQL overestimates joins to tables that are still empty, and can compile one read for seconds.

    It is set here because poolers refuse it as an option of the connection.
    """
    if connection.vendor == "postgresql":
        connection.connection.execute("SET jit = off")


@receiver(connection_created)
def _set_up_sqlite(connection: Any, **_: Any) -> None:
    if connection.vendor == "sqlite":
        look_often(connection)
        # Even one that lies outside the data folder, or that Django's own `migrate` has just made.
        make_private(database_files(Path(connection.settings_dict["NAME"])))


@receiver(league_closing)
def _stop_speaking_for(league: Any, **_: Any) -> None:
    from evenside.models.discord import DiscordServer

    DiscordServer.objects.filter(league=league).delete()
    league.bot_duties.update(league=None)
    league.webhooks.all().delete()
