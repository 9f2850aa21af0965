from typing import Any

from django.apps import AppConfig


class MatchmakingConfig(AppConfig):
    name = "matchmaking"

    def ready(self) -> None:
        from league.signals import player_leaving

        player_leaving.connect(_cancel_their_lobbies)


def _cancel_their_lobbies(**arguments: Any) -> None:
    # Imported late: it loads numpy, which most commands do without.
    from matchmaking.lobbies.seating import cancel_lobbies_of

    cancel_lobbies_of(arguments["player"], arguments["actor"])
