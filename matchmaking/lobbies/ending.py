"""The one way in which a lobby ends."""

from collections.abc import Sequence
from datetime import date, datetime

from django.db.models import F
from django.utils import timezone

from league.actors import Actor
from league.errors import Conflict
from league.models import Game, Player
from league.queries.games import StoredTeam
from league.results import GameResult
from league.services.changes import log_event
from league.services.games import record_game
from matchmaking.lobbies.outcomes import (
    NOT_PLAYED,
    Outcome,
    all_that_was_said,
    borne_out_by,
    teams_with,
    to_total,
)
from matchmaking.lobbies.signals import lobby_ended
from matchmaking.models import Lobby, Report
from matchmaking.models.lobbies import LobbyQuerySet


def end_lobby(
    lobby: Lobby,
    actor: Actor,
    outcome: Outcome,
    *,
    cancelled_as: str = Lobby.Cancelled.NOT_PLAYED,
    played_at: date | datetime | None = None,
    played_by: Sequence[StoredTeam] = (),
) -> None:
    """With a game, or cancelled if it was not played. Any report is settled. Call it while `writing`.

    `played_by` has the players and their stats, where a server knows them better than the seats do.
    """
    report = lobby.waiting_report
    if outcome.ranks:
        outcome = borne_out_by(all_that_was_said(lobby), outcome)
        if played_by and report and report.stopped:
            # It was played again, to the end.
            report.stopped, played_at = None, timezone.now()
            report.save(update_fields=["stopped"])
        teams = played_by or teams_with(lobby, outcome)
        lobby.game = _record(lobby, actor, teams, outcome, played_at or _when(lobby))
        lobby.status, lobby.cancelled_as = Lobby.Status.PLAYED, ""
    else:
        lobby.status, lobby.cancelled_as = Lobby.Status.CANCELLED, cancelled_as
        log_event(lobby.league, actor, "lobby.cancelled", lobby, after={"reason": cancelled_as})
    lobby.version, lobby.ended_at = lobby.version + 1, timezone.now()
    lobby.picks_by = lobby.abandon_at = None
    lobby.save()
    if report:
        stands = outcome.agrees_with(Outcome.reported(report))
        status = Report.Status.CONFIRMED if stands else Report.Status.OVERRULED
        set_report_status(report, actor, status, game=lobby.game_id)
    lobby_ended.send(Lobby, lobby=lobby)


def cancel_unplayed(
    lobbies: LobbyQuerySet, actor: Actor, cancelled_as: str = Lobby.Cancelled.NOT_PLAYED
) -> int:
    """The only way to cancel as a side effect, and it spares what was reported. Returns how many it did."""
    unplayed = list(lobbies.unplayed().select_related("league", "turn"))
    for lobby in unplayed:
        end_lobby(lobby, actor, NOT_PLAYED, cancelled_as=cancelled_as)
    return len(unplayed)


def set_report_status(report: Report, actor: Actor, status: Report.Status, **facts: object) -> None:
    if report.status != status:
        report.status = status
        report.save(update_fields=["status"])
        log_report(report, actor, f"report.{status.value}", **facts)


def log_report(report: Report, actor: Actor, action: str, **facts: object) -> None:
    log_event(report.lobby.league, actor, action, report, after={"lobby": report.pk, **facts})


def follow_game(game: Game) -> None:
    """Its lobby has now ended another way. An edit past the lobby's total is refused."""
    if lobby := Lobby.objects.filter(game=game).first():
        if lobby.total and not game.is_voided:
            to_total(lobby.total, list(game.teams.values_list("score", flat=True)), ())
        Lobby.objects.filter(pk=lobby.pk).update(version=F("version") + 1)
        lobby_ended.send(Lobby, lobby=lobby)


def release_player(player: Player, actor: Actor) -> None:
    """They are about to be removed, and without them their lobbies' teams and odds no longer hold."""
    theirs = player.league.lobbies.filter(seats__player=player)
    if lobby := theirs.filter(status=Lobby.Status.REPORTED).first():
        message = (
            f"{player.name} played in {str(lobby).lower()}, whose result is reported. Settle that first."
        )
        raise Conflict(message, code="player_has_games")
    cancel_unplayed(theirs, actor)
    # With a seat missing, cancelled teams cannot be recorded after all.
    theirs.filter(status=Lobby.Status.CANCELLED).update(chances=[], random_chances=[])


def _record(
    lobby: Lobby, actor: Actor, teams: Sequence[StoredTeam], outcome: Outcome, played_at: date | datetime
) -> Game:
    ids = [player for team in teams for player in team.players]
    players = {seat.player_id: seat.player for seat in lobby.seats.all()}
    players |= lobby.league.players.in_bulk(set(ids) - players.keys())
    names = {pk: player.name for pk, player in players.items()}
    named, rated = tuple(team.named(names) for team in teams), outcome.rated and len(teams) > 1
    result = GameResult(named, played_at, map=lobby.map, rated=rated, is_forfeit=outcome.is_forfeit)
    return record_game(lobby.mode, actor, result, players=[players[pk] for pk in ids])


def _when(lobby: Lobby) -> datetime:
    """When it was first reported. A result that comes after its night or its teams is dated with them."""
    moment = lobby.waiting_report.created_at if lobby.waiting_report else timezone.now()
    is_late = lobby.is_cancelled or (lobby.night and moment > lobby.night.ends_at)
    return lobby.created_at if is_late else moment
