from typing import Any

from django.apps import AppConfig
from django.dispatch import receiver

from league.signals import (
    game_changed,
    mode_modelled,
    player_leaving,
    player_put_out,
    standings_changed,
    zone_changed,
)
from matchmaking.lobbies.signals import lobby_ended, players_seated, result_awaited


class MatchmakingConfig(AppConfig):
    name = "matchmaking"


# The services are imported late, because some load numpy, which most commands do without.
@receiver(player_leaving)
def _keep_entrants(player: Any, **_: Any) -> None:
    from matchmaking.cups.queries import check_in_no_cup

    check_in_no_cup(player)


@receiver(player_leaving)
def _release_player(player: Any, actor: Any, **_: Any) -> None:
    from matchmaking.lobbies.ending import release_player

    release_player(player, actor)


@receiver([player_leaving, player_put_out])
def _withdraw_sign_ups(player: Any, **_: Any) -> None:
    from matchmaking.sign_ups.lists import withdraw_everywhere

    withdraw_everywhere(player)


@receiver(player_put_out)
def _drop_tickets(player: Any, actor: Any, **_: Any) -> None:
    from matchmaking.queues.tickets import leave

    leave(player, actor)


@receiver(zone_changed)
def _keep_clock_times(league: Any, old_zone: Any, **_: Any) -> None:
    from matchmaking.sign_ups.plans import keep_clock_times

    keep_clock_times(league, old_zone)


@receiver(mode_modelled)
def _copy_report_rules(mode: Any, model: Any, **_: Any) -> None:
    from matchmaking.models import ReportRules

    if rules := ReportRules.objects.filter(mode=model).values(*ReportRules.CHOSEN_FIELDS).first():
        ReportRules.objects.create(mode=mode, **rules)


@receiver(standings_changed)
def _outdate_honours(league: Any, since: Any, **_: Any) -> None:
    from matchmaking.honours.crowning import outdate_honours

    outdate_honours(league, since)


@receiver(game_changed)
def _follow_game(game: Any, **_: Any) -> None:
    from matchmaking.lobbies.ending import follow_game
    from matchmaking.lobbies.late_disputes import follow_edit

    follow_game(game)
    follow_edit(game)


@receiver([players_seated, lobby_ended])
def _touch_night(lobby: Any, **_: Any) -> None:
    from matchmaking.models import Night

    if lobby.turn.night_id:
        Night.objects.filter(pk=lobby.turn.night_id).touch()


@receiver(players_seated)
def _leave_queues(lobby: Any, actor: Any, players: list[int], **_: Any) -> None:
    from matchmaking.queues.dropping import leave_for_game

    leave_for_game(lobby, actor, players)


@receiver(players_seated)
def _choose_maps(lobby: Any, **_: Any) -> None:
    if lobby.contest_id:
        from matchmaking.contests.maps import open_choice

        open_choice(lobby)


@receiver([lobby_ended, result_awaited])
def _play_on(lobby: Any, signal: Any, **_: Any) -> None:
    """In this order: a contest's next game takes the details with it, and keeps its players."""
    from matchmaking.models import LobbyDetails

    if lobby.contest_id:
        from matchmaking.contests.following import follow_contest

        follow_contest(lobby)
    if signal is lobby_ended:
        LobbyDetails.objects.filter(lobby=lobby).delete()
    if lobby.queue_id:
        from matchmaking.queues.tickets import rejoin_after

        rejoin_after(lobby)


@receiver([players_seated, lobby_ended, result_awaited])
def _follow_with_courts(lobby: Any, signal: Any, **_: Any) -> None:
    from matchmaking.courts.changes import follow_lobby

    follow_lobby(lobby, is_seated=signal is players_seated)


@receiver([lobby_ended, result_awaited])
def _follow_with_cup(lobby: Any, **_: Any) -> None:
    if lobby.tie_id:
        from matchmaking.cups.following import follow_lobby

        follow_lobby(lobby)
