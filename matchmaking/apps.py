from typing import Any

from django.apps import AppConfig
from django.dispatch import receiver

from league.signals import game_changed, player_leaving
from matchmaking.lobbies.signals import lobby_ended, players_seated


class MatchmakingConfig(AppConfig):
    name = "matchmaking"


# The services are imported late, because some load numpy, which most commands do without.
@receiver(player_leaving)
def _release_player(player: Any, actor: Any, **_: Any) -> None:
    from matchmaking.lobbies.ending import release_player

    release_player(player, actor)


@receiver(game_changed)
def _follow_game(game: Any, **_: Any) -> None:
    from matchmaking.lobbies.ending import follow_game

    follow_game(game)


@receiver([players_seated, lobby_ended])
def _touch_night(lobby: Any, **_: Any) -> None:
    from matchmaking.models import Night

    if lobby.turn.night_id:
        Night.objects.filter(pk=lobby.turn.night_id).touch()


@receiver(players_seated)
def _leave_queues(lobby: Any, actor: Any, players: list[int], **_: Any) -> None:
    from matchmaking.queues.ready_checks import leave_for_game

    leave_for_game(lobby.league, actor, players)
