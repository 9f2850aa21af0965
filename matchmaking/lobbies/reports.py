"""Players report a lobby's result, and it becomes a game once the mode's rule confirms it."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from league.errors import Conflict, NotAllowed, Refusal
from league.models import Mode, Player
from league.results import GameResult, TeamResult, checked
from league.services.changes import EVENSIDE, Actor, log_event, save_changes, validate, writing
from matchmaking.lobbies.making import cancel_lobby, record_result
from matchmaking.lobbies.queries import lineup_of
from matchmaking.lobbies.report_queries import report_rules
from matchmaking.lobbies.seating import check_open
from matchmaking.models import Lobby, Report, ReportRules, Vote

Status, Confirmer = Report.Status, ReportRules.Confirmer
Ranks = Sequence[int | None]
Scores = Sequence[float | None]


@dataclass(frozen=True)
class Claim:
    """What somebody says happened. No ranks means that the game was not played."""

    ranks: list[int]
    scores: list[float]

    def agrees_with(self, report: Report) -> bool:
        """Leaving the score out is no disagreement."""
        same_score = not (self.scores and report.scores) or self.scores == report.scores
        return self.ranks == report.ranks and same_score


def set_report_rules(mode: Mode, actor: Actor, **changes: Any) -> ReportRules:
    with writing(mode.league):
        rules, _ = ReportRules.objects.get_or_create(mode=mode)
        before, after = save_changes(rules, changes)
        if after:
            log_event(mode.league, actor, "report_rules_of.changed", mode, before=before, after=after)
    return rules


def report(
    lobby: Lobby, actor: Actor, player: Player, *, ranks: Ranks = (), scores: Scores = (), played: bool = True
) -> Report:
    """Ranks, scores or both, in the order of the teams; or `played=False`, to have the lobby cancelled.

    After the first, the same result confirms it and another disputes it. The reporter may correct their own.
    """
    with writing(lobby.league):
        existing = _report_for(lobby, player)
        claim = _claim(lobby, ranks, scores, played)
        if existing and existing.status == Status.CONFIRMED and claim.agrees_with(existing):
            return existing
        _check_open(lobby)
        if existing is None or existing.reporter_id == player.pk:
            return _file(lobby, actor, player, claim, existing)
        return _vote(existing, actor, player, agrees=claim.agrees_with(existing), claim=claim)


def confirm(lobby: Lobby, actor: Actor, player: Player, *, version: int | None = None) -> Report:
    """`version` is the one that the player saw. Confirming takes back their dispute, if they made one."""
    with writing(lobby.league):
        existing = _seen(_report_for(lobby, player), version)
        if existing.status == Status.CONFIRMED:
            return existing
        _check_open(lobby)
        if existing.reporter_id == player.pk:
            raise Conflict("Somebody else has to confirm your own report.", code="own_report")
        return _vote(existing, actor, player, agrees=True)


def dispute(lobby: Lobby, actor: Actor, player: Player, reason: str = "") -> Report:
    """The report then waits for an organizer, however many others confirm it."""
    with writing(lobby.league):
        existing = _seen(_report_for(lobby, player), None)
        _check_open(lobby)
        return _vote(existing, actor, player, agrees=False, reason=reason.strip())


def resolve(
    lobby: Lobby,
    actor: Actor,
    *,
    ranks: Ranks = (),
    scores: Scores = (),
    played: bool = True,
    version: int | None = None,
) -> Report:
    """An organizer's word: the report as it stands, another result, or that the game was not played."""
    with writing(lobby.league):
        existing = _seen(_report_for(lobby, None), version)
        claim = Claim(existing.ranks, existing.scores)
        if not played or any(value is not None for value in (*ranks, *scores)):
            claim = _claim(lobby, ranks, scores, played)
        elif lobby.is_open and _teams_changed(existing):
            message = "The teams were changed after this report. Enter the result yourself."
            raise Conflict(message, code="teams_changed")
        if existing.status == Status.CONFIRMED and claim.agrees_with(existing):
            return existing
        _check_open(lobby)
        _settle(existing, actor, claim)
    return existing


def overdue_reports() -> QuerySet[Report]:
    return Report.objects.filter(status=Status.PENDING, deadline__lte=timezone.now()).order_by()


def close_report(lobby_id: int) -> None:
    """At its deadline a report that nobody has disputed counts, or else goes to the organizers."""
    overdue = overdue_reports().filter(pk=lobby_id).select_related("lobby__league", "lobby__mode")
    if not (found := overdue.first()):
        return
    with writing(found.lobby.league):
        if not (existing := overdue.first()):
            return
        if not existing.lobby.is_open:
            overdue.update(status=Status.OVERRULED)
        elif report_rules(existing.lobby.mode).silence_confirms:
            _accept(existing, EVENSIDE)
        else:
            _set_status(existing, EVENSIDE, Status.REFERRED)


def _file(lobby: Lobby, actor: Actor, player: Player, claim: Claim, earlier: Report | None) -> Report:
    if earlier and claim == Claim(earlier.ranks, earlier.scores) and not _teams_changed(earlier):
        return earlier
    filed = earlier or Report(lobby=lobby, reporter=player, version=0)
    filed.ranks, filed.scores, filed.lineup = claim.ranks, claim.scores, lineup_of(lobby)
    filed.deadline = timezone.now() + timedelta(minutes=report_rules(lobby.mode).confirm_minutes)
    filed.status, filed.version = Status.PENDING, filed.version + 1
    filed.save()
    # Support was for the old result. Those who said all along what it now says, now support it.
    Vote.objects.filter(report=filed, agrees=True).delete()
    for vote in Vote.objects.filter(report=filed):
        if vote.claim and Claim(**vote.claim).agrees_with(filed):
            Vote.objects.filter(pk=vote.pk).update(agrees=True, claim=None, reason="")
    Vote.objects.update_or_create(report=filed, player=player, defaults={"agrees": True, "reason": ""})
    _log(filed, actor, "report.corrected" if earlier else "report.made", players=[player.pk], **asdict(claim))
    _weigh(filed, actor)
    return filed


def _vote(
    report: Report,
    actor: Actor,
    player: Player,
    *,
    agrees: bool,
    claim: Claim | None = None,
    reason: str = "",
) -> Report:
    vote = Vote.objects.filter(report=report, player=player).first() or Vote(report=report, player=player)
    before = (vote.agrees, vote.claim, vote.reason)
    vote.claim = None if agrees else asdict(claim) if claim else vote.claim
    vote.agrees, vote.reason = agrees, "" if agrees else reason or vote.reason
    if (vote.agrees, vote.claim, vote.reason) != before:
        validate(vote, constraints=False)
        vote.save()
        _log(report, actor, "report.supported" if agrees else "report.disputed", players=[player.pk])
        _weigh(report, actor)
    return report


def _weigh(report: Report, actor: Actor) -> None:
    """Apply the mode's rule to the votes so far."""
    rule = report_rules(report.lobby.mode).confirmed_by
    votes = dict(Vote.objects.filter(report=report).values_list("player", "agrees"))
    teams_for = sum(any(player in votes for player in team) for team in report.lineup)
    enough = {
        Confirmer.NOBODY: True,
        Confirmer.OPPONENT: teams_for > 1,
        # With unequal teams, the larger must not be able to outvote the other by itself.
        Confirmer.MAJORITY: teams_for > 1 and 2 * len(votes) > sum(map(len, report.lineup)),
    }
    if not all(votes.values()):
        report.status = Status.DISPUTED
        report.save(update_fields=["status"])
    elif rule == Confirmer.ORGANIZER:
        _set_status(report, actor, Status.REFERRED)
    elif enough[Confirmer(rule)]:
        _accept(report, actor)
    elif report.status == Status.DISPUTED:
        report.status = Status.PENDING
        report.save(update_fields=["status"])


def _accept(report: Report, actor: Actor) -> None:
    """Record it, unless its teams or the mode have since changed so that it no longer makes sense."""
    if not _teams_changed(report):
        try:
            with transaction.atomic():
                _settle(report, actor, Claim(report.ranks, report.scores))
            return
        except Refusal:
            report.lobby.refresh_from_db()
    _set_status(report, actor, Status.REFERRED)


def _settle(report: Report, actor: Actor, claim: Claim) -> None:
    if claim.ranks:
        # It was played when it was reported, however long the confirming took.
        record_result(
            report.lobby, actor, ranks=claim.ranks, scores=claim.scores, played_at=report.created_at
        )
    else:
        cancel_lobby(report.lobby, actor)
    status = Status.CONFIRMED if claim.agrees_with(report) else Status.OVERRULED
    _set_status(report, actor, status, game=report.lobby.game_id)


def _set_status(report: Report, actor: Actor, status: Report.Status, **facts: object) -> None:
    if report.status != status:
        report.status = status
        report.save(update_fields=["status"])
        _log(report, actor, f"report.{status.value}", **facts)


def _claim(lobby: Lobby, ranks: Ranks, scores: Scores, played: bool) -> Claim:
    """Checked as a game would be, with the ranks in one standard form so that claims can be compared."""
    if not played:
        return Claim([], [])
    lineup = lineup_of(lobby)
    ranks, scores = ranks or [None] * len(lineup), scores or [None] * len(lineup)
    given = [score for score in scores if score is not None]
    if not len(ranks) == len(scores) == len(lineup) or len(given) not in (0, len(lineup)):
        message = f"Give a result for each of the {len(lineup)} teams."
        raise Refusal(message, code="missing_result", field="teams")
    teams = tuple(
        TeamResult(tuple(f"id:{player}" for player in players), rank, score)
        for players, rank, score in zip(lineup, ranks, scores, strict=True)
    )
    result = checked(GameResult(teams), high_score_wins=lobby.mode.high_score_wins)
    places = [team.rank or 1 for team in result.teams]
    return Claim([sorted(places).index(place) + 1 for place in places], given)


def _report_for(lobby: Lobby, player: Player | None) -> Report | None:
    lobby.refresh_from_db()
    if lobby.is_drafting:
        check_open(lobby)
    if player and not lobby.seats.filter(player=player).exists():
        raise NotAllowed(f"{player.name} is not in this lobby.")
    if existing := Report.objects.filter(lobby=lobby).first():
        existing.lobby = lobby
    return existing


def _seen(report: Report | None, version: int | None) -> Report:
    if report is None:
        raise Conflict("Nobody has reported this game yet.", code="no_report")
    if version not in (None, report.version):
        raise Conflict("The report was corrected meanwhile. Look at it again.", code="report_changed")
    return report


def _teams_changed(report: Report) -> bool:
    return list(map(sorted, report.lineup)) != list(map(sorted, lineup_of(report.lobby)))


def _check_open(lobby: Lobby) -> None:
    if lobby.status == Lobby.Status.PLAYED:
        raise Conflict("This game's result is settled. An organizer can still edit it.", code="lobby_ended")
    check_open(lobby)


def _log(report: Report, actor: Actor, action: str, **facts: object) -> None:
    log_event(report.lobby.league, actor, action, report, after={"lobby": report.pk, **facts})
