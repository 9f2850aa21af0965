"""Storing a report and its votes, and weighing them by the mode's rule. Call these while `writing`."""

from contextlib import suppress
from dataclasses import replace
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.utils import timezone

from league.actors import Actor
from league.errors import Refusal
from league.models import Player
from league.services.changes import validate
from league.work.deadlines import GRACE
from matchmaking.lobbies.counts import (
    contradicts,
    news_in,
    overlaid,
    packed,
)
from matchmaking.lobbies.ending import end_lobby, log_report, set_report_status
from matchmaking.lobbies.late_disputes import leave_open, weigh_late
from matchmaking.lobbies.outcomes import Outcome, teams_changed
from matchmaking.lobbies.queries import lineup_of, report_rules
from matchmaking.lobbies.signals import result_awaited
from matchmaking.lobbies.twins import recorded_by_hand
from matchmaking.models import Lobby, Report, ReportRules, Vote

Status, Confirmer = Report.Status, ReportRules.Confirmer


def file_report(
    lobby: Lobby, actor: Actor, player: Player | None, said: Outcome, earlier: Report | None = None
) -> Report:
    """The first report or its correction; with no player, a shared tablet's."""
    if earlier:
        before = Outcome.reported(earlier)
        if said.agrees_with(before) and not teams_changed(lobby, earlier):
            if not says_more(said, before):
                return earlier
            said = said.filled_from(before)
        # Another winner or score leaves the scorers as they were.
        said = replace(said, stats=overlaid(before.stats, said.stats))
    filed = earlier or Report(lobby=lobby, reporter=player, from_tablet=not player, version=0)
    filed.lineup = lineup_of(lobby)
    filed.deadline = timezone.now() + timedelta(minutes=report_rules(lobby.mode).confirm_minutes)
    filed.status, filed.version = Status.PENDING, filed.version + 1
    # Support was for the old result. Those who said all along what it now says, now support it.
    Vote.objects.filter(report=lobby.pk, agrees=True).delete()
    for vote in Vote.objects.filter(report=lobby.pk).exclude(claim=None):
        if vote.claim and bears_out(claim := Outcome.claimed(vote.claim), said):
            said = claim.filled_from(said)
            Vote.objects.filter(pk=vote.pk).update(agrees=True, claim=None, reason="")
    _say(filed, said)
    filed.save()
    if player:
        Vote.objects.update_or_create(report=filed, player=player, defaults={"agrees": True, "reason": ""})
    lobby.status, lobby.cancelled_as = Lobby.Status.REPORTED, ""
    lobby.ended_at = lobby.abandon_at = None
    _changed(lobby)
    action = "report.corrected" if earlier else "report.made"
    log_report(filed, actor, action, players=[player.pk] if player else [], **_logged(said))
    _weigh(filed, actor)
    if lobby.waiting_report:
        result_awaited.send(Lobby, lobby=lobby)
    return filed


def fill_in(report: Report, actor: Actor, player: Player, said: Outcome) -> None:
    """With the score or stats that another player adds to the same result."""
    _say(report, said.filled_from(Outcome.reported(report)))
    report.version += 1
    report.save()
    _changed(report.lobby)
    log_report(report, actor, "report.corrected", players=[player.pk], **_logged(said))


def bears_out(later: Outcome, earlier: Outcome) -> bool:
    return later.agrees_with(earlier) and not contradicts(later.stats, earlier.stats)


def says_more(later: Outcome, earlier: Outcome) -> bool:
    return later.adds_to(earlier) or bool(news_in(later.stats, earlier.stats))


def _say(report: Report, said: Outcome) -> None:
    report.ranks, report.scores, report.sets = said.ranks, said.scores, said.sets
    report.stats = packed(said.stats)


def _logged(said: Outcome) -> dict[str, Any]:
    return replace(said, stats={}).as_claim


def _changed(lobby: Lobby) -> None:
    lobby.version += 1
    lobby.save()


def cast_vote(
    report: Report,
    actor: Actor,
    player: Player,
    *,
    agrees: bool,
    claim: Outcome | None = None,
    reason: str = "",
) -> Report:
    vote = Vote.objects.filter(report=report, player=player).first() or Vote(report=report, player=player)
    before = (vote.agrees, vote.claim, vote.reason)
    vote.agrees = agrees
    if agrees:
        vote.claim, vote.reason = None, ""
    else:
        vote.claim, vote.reason = claim.as_claim if claim else vote.claim, reason or vote.reason
    if (vote.agrees, vote.claim, vote.reason) != before:
        validate(vote, constraints=False)
        vote.save()
        if not agrees:
            _changed(report.lobby)
        log_report(report, actor, "report.supported" if agrees else "report.disputed", players=[player.pk])
        (weigh_late if report.lobby.game_id else _weigh)(report, actor)
    return report


def _weigh(report: Report, actor: Actor) -> None:
    """Apply the mode's rule to the votes so far."""
    rule = report_rules(report.lobby.mode).confirmed_by
    votes = dict(Vote.objects.filter(report=report).values_list("player", "agrees"))
    sides = {place for place, team in enumerate(report.lineup) if any(player in votes for player in team)}
    if report.from_tablet and report.ranks.count(1) == 1:
        # Anyone can type at a tablet, so it speaks only for the winners, and needs a loser's word.
        sides.add(report.ranks.index(1))
    # Where everyone won or lost together, any second voice stands in for an opponent's.
    teams_for = len(sides) if len(report.lineup) > 1 else len(votes) + report.from_tablet
    enough = {
        Confirmer.NOBODY: True,
        Confirmer.OPPONENT: teams_for > 1,
        # With unequal teams, the larger must not be able to outvote the other by itself.
        Confirmer.MAJORITY: teams_for > 1 and 2 * len(votes) > sum(map(len, report.lineup)),
    }
    if not all(votes.values()):
        report.status = Status.DISPUTED
        report.save(update_fields=["status"])
    elif rule == Confirmer.ORGANIZER or report.stopped:
        set_report_status(report, actor, Status.REFERRED)
    elif enough[Confirmer(rule)]:
        accept(report, actor)
    elif report.status == Status.DISPUTED:
        # A deadline that ran out during the dispute was nobody's silence.
        report.status, report.deadline = Status.PENDING, max(report.deadline, timezone.now() + GRACE)
        report.save(update_fields=["status", "deadline"])


def accept(report: Report, actor: Actor, *, by_silence: bool = False) -> None:
    """Record it, unless it may be there already, or its teams or the mode have changed too much."""
    if not (teams_changed(report.lobby, report) or recorded_by_hand(report)):
        with suppress(Refusal), transaction.atomic():
            end_lobby(report.lobby, actor, Outcome.reported(report))
            # Those named in a player's own game never saw its teams before, and may not have played at all.
            if report.lobby.game and (by_silence or report.lobby.is_own_game):
                leave_open(report)
            return
    set_report_status(report, actor, Status.REFERRED)
