"""Disputing a report that counts already. Its game goes on counting until an organizer has ruled.

Call these while `writing`.
"""

from datetime import timedelta

from django.utils import timezone

from league.actors import EVENSIDE, Actor
from league.models import Game, Player
from league.queries.games import stored_teams
from league.services.games import void_game
from matchmaking.lobbies.additions import amend
from matchmaking.lobbies.ending import set_report_status
from matchmaking.lobbies.outcomes import Outcome, borne_out_by, claims_against
from matchmaking.models import Report

Status = Report.Status
# Long enough for someone who looks in only on the day that they play.
DISPUTABLE_FOR = timedelta(days=8)


def leave_open(report: Report) -> None:
    report.disputable_until = timezone.now() + DISPUTABLE_FOR
    report.save(update_fields=["disputable_until"])


def may_answer_late(report: Report, player: Player | None) -> bool:
    """Anyone in it who has not agreed. Whoever disputed in time can take that back afterwards."""
    if not (player and report.disputable_until and report.lobby.game_id):
        return False
    if not any(player.pk in team for team in report.lineup):
        return False
    vote = next((vote for vote in report.votes.all() if vote.player_id == player.pk), None)
    return not vote.agrees if vote else timezone.now() < report.disputable_until


def weigh_late(report: Report, actor: Actor) -> None:
    is_disputed = report.votes.filter(agrees=False).exists()
    report.status = Status.DISPUTED if is_disputed else Status.CONFIRMED
    report.save(update_fields=["status"])


def settle_late(report: Report, actor: Actor, outcome: Outcome) -> None:
    game = report.lobby.game
    assert game
    stands = outcome.agrees_with(Outcome.reported(report))
    _close(report, actor, Status.CONFIRMED if stands else Status.OVERRULED)
    if not outcome.ranks:
        void_game(game, actor)
    elif stands:
        amend(game, actor, outcome.filled_from(Outcome.stored(game)))
    else:
        amend(game, actor, borne_out_by(claims_against(report), outcome))


def follow_edit(game: Game) -> None:
    """An organizer who voids the game, or changes its players or its result, has ruled on it."""
    report = Report.objects.filter(lobby__game=game).exclude(disputable_until=None).first()
    if report is None:
        return
    teams = stored_teams([game.pk])[game.pk]
    has_players = [sorted(team.players) for team in teams] == [sorted(team) for team in report.lineup]
    said = Outcome.stored(Game.objects.get(pk=game.pk))
    is_as_reported = has_players and said.agrees_with(Outcome.reported(report))
    # Adding the score that was missing may be just what the dispute asked for.
    is_mended = report.status == Status.DISPUTED and (said.scores, said.sets) != (report.scores, report.sets)
    if game.is_voided or not is_as_reported or is_mended:
        _close(report, EVENSIDE, Status.OVERRULED if report.status == Status.DISPUTED else Status.CONFIRMED)


def _close(report: Report, actor: Actor, status: Report.Status) -> None:
    report.disputable_until = None
    report.save(update_fields=["disputable_until"])
    set_report_status(report, actor, status, game=report.lobby.game_id)
