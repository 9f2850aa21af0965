"""Players report a lobby's result, and it becomes a game once the mode's rule confirms it."""

from dataclasses import replace
from itertools import chain
from typing import Any

from django.utils import timezone

from league.actors import EVENSIDE, Actor
from league.errors import Conflict, NotAllowed
from league.models import Mode, Player
from league.services.changes import log_event, save_changes, writing
from league.work.deadlines import GRACE, watched_since
from matchmaking.lobbies.additions import amend, may_add
from matchmaking.lobbies.checks import check_has_teams, check_seen, check_unfinished
from matchmaking.lobbies.counts import (
    Counts,
    check_counted_by,
    counts_so_far,
    news_in,
    read_counts,
    stats_in,
)
from matchmaking.lobbies.ending import end_lobby, set_report_status
from matchmaking.lobbies.filing import accept, bears_out, cast_vote, file_report, fill_in, says_more
from matchmaking.lobbies.late_disputes import may_answer_late, settle_late
from matchmaking.lobbies.outcomes import Outcome, Ranks, Scores, Sets, read_outcome, teams_changed
from matchmaking.lobbies.queries import has_its_teams, lineup_of, reload, report_rules
from matchmaking.lobbies.results import is_stored
from matchmaking.models import Lobby, Report, ReportRules

Status, Confirmer = Report.Status, ReportRules.Confirmer


def set_report_rules(mode: Mode, actor: Actor, **changes: Any) -> ReportRules:
    with writing(mode.league):
        rules, _ = ReportRules.objects.get_or_create(mode=mode)
        before, after = save_changes(rules, changes)
        if after:
            log_event(mode.league, actor, "report_rules.changed", mode, before=before, after=after)
    return rules


def report(
    lobby: Lobby,
    actor: Actor,
    player: Player,
    *,
    ranks: Ranks = (),
    scores: Scores = (),
    sets: Sets = (),
    stats: Counts | None = None,
    played: bool = True,
    reason: str = "",
    seen: int | None = None,
) -> Report:
    """A result, in the order of the teams; or `played=False`, to have the lobby cancelled.

    After the first, the same result confirms it and another disputes it. The reporter may correct their own.
    Stats add to the report's, and dispute it only where they change what somebody has counted.
    """
    with writing(lobby.league):
        existing = _report_for(lobby, player)
        check_seen(lobby, seen, teams_only=True)
        check_counted_by(lobby.mode, stats_in(stats or {}))
        said = read_outcome(lobby, ranks, scores, played, sets=sets, stats=stats).standard
        if existing and existing.status == Status.CONFIRMED and _joins_in(existing, actor, player, said):
            return existing
        if existing and may_answer_late(existing, player):
            is_same = said.agrees_with(Outcome.reported(existing))
            is_same &= not news_in(said.stats, counts_so_far(lobby))
            return cast_vote(existing, actor, player, agrees=is_same, claim=said, reason=reason.strip())
        if not (played and seen and lobby.takes_late_report):
            check_unfinished(lobby)
        if existing is None or existing.reporter_id == player.pk:
            return file_report(lobby, actor, player, said, existing)
        before = Outcome.reported(existing)
        agrees = bears_out(said, before)
        if agrees and says_more(said, before) and not teams_changed(lobby, existing):
            fill_in(existing, actor, player, said)
        return cast_vote(existing, actor, player, agrees=agrees, claim=said, reason=reason.strip())


def confirm(
    lobby: Lobby, actor: Actor, player: Player, *, version: int | None = None, stats: Counts | None = None
) -> Report:
    """`version` is the report's that the player saw. Confirming takes back any dispute of theirs.

    With `stats`, it is as if they had reported the same result with those.
    """
    with writing(lobby.league):
        existing = _seen(_report_for(lobby, player), version)
        if stats and existing.ranks:
            said = replace(Outcome.reported(existing), stats=stats)
            return report(lobby, actor, player, **said.as_arguments)
        if may_answer_late(existing, player):
            return cast_vote(existing, actor, player, agrees=True)
        if existing.status == Status.CONFIRMED:
            return existing
        check_unfinished(lobby)
        if existing.reporter_id == player.pk:
            raise Conflict("Somebody else has to confirm your own report.", code="own_report")
        return cast_vote(existing, actor, player, agrees=True)


def dispute(
    lobby: Lobby,
    actor: Actor,
    player: Player,
    reason: str = "",
    *,
    version: int | None = None,
    stats: Counts | None = None,
) -> Report:
    """The report then waits for an organizer, however many others confirm it.

    A game that counts already goes on counting until then. `stats` are what the player counted instead.
    """
    with writing(lobby.league):
        existing = _seen(_report_for(lobby, player), version)
        if not may_answer_late(existing, player):
            check_unfinished(lobby)
        claim = None
        if stats and existing.ranks:
            check_counted_by(lobby.mode, stats_in(stats))
            claim = read_outcome(lobby, **replace(Outcome.reported(existing), stats=stats).as_arguments)
        return cast_vote(existing, actor, player, agrees=False, claim=claim, reason=reason.strip())


def resolve(
    lobby: Lobby,
    actor: Actor,
    *,
    ranks: Ranks = (),
    scores: Scores = (),
    sets: Sets = (),
    stats: Counts | None = None,
    played: bool = True,
    version: int | None = None,
    seen: int | None = None,
) -> Report:
    """An organizer's word: the report as it stands, another result, or that the game was not played."""
    with writing(lobby.league):
        existing = _seen(_report_for(lobby, None), version)
        if not played or any(sets) or any(value is not None for value in (*ranks, *scores)):
            outcome = read_outcome(lobby, ranks, scores, played, sets=sets, stats=stats)
        elif lobby.awaits_result and teams_changed(lobby, existing):
            message = "The teams were changed after this report. Enter the result yourself."
            raise Conflict(message, code="teams_changed")
        else:
            counts = read_counts(lobby, stats or {}, [*chain(*lineup_of(lobby))])
            outcome = replace(Outcome.reported(existing), stats=counts)
        is_open = lobby.game and existing.disputable_until
        if is_open and (existing.status == Status.DISPUTED or _ended_so(lobby, outcome)):
            check_seen(lobby, seen)
            settle_late(existing, actor, outcome)
        elif not (existing.status == Status.CONFIRMED and _ended_so(lobby, outcome)):
            check_unfinished(lobby)
            check_seen(lobby, seen)
            end_lobby(lobby, actor, outcome)
        elif lobby.game and outcome.stats:
            amend(lobby.game, actor, Outcome([], [], stats=outcome.stats))
    return existing


def close_report(lobby: Lobby) -> None:
    """At its deadline a report that nobody has disputed counts, or else goes to the organizers."""
    with writing(lobby.league):
        reload(lobby)
        existing = lobby.waiting_report
        if not existing or existing.status != Status.PENDING or existing.deadline > timezone.now():
            return
        if existing.deadline < watched_since():
            Report.objects.filter(pk=existing.pk).update(deadline=timezone.now() + GRACE)
        elif report_rules(lobby.mode).silence_confirms:
            accept(existing, EVENSIDE, by_silence=True)
        else:
            set_report_status(existing, EVENSIDE, Status.REFERRED)


def _ended_so(lobby: Lobby, outcome: Outcome) -> bool:
    return is_stored(lobby, outcome) if outcome.ranks else lobby.is_cancelled


def _joins_in(report: Report, actor: Actor, player: Player, said: Outcome) -> bool:
    """Whether a report that comes after the settling is taken. In time, it may bring a score or stats."""
    lobby, game = report.lobby, report.lobby.game
    is_players_word = report_rules(lobby.mode).confirmed_by != Confirmer.ORGANIZER
    is_in_time = is_players_word and report.deadline > timezone.now()
    if game and said.stats and not may_add(lobby, player, said.stats):
        return False
    # An organizer may have taken the reported score out, or changed who played.
    is_news = said.adds_to(Outcome.reported(report)) and has_its_teams(lobby)
    if is_in_time and is_news and game and not game.is_voided and said.adds_to(Outcome.stored(game)):
        report.scores, report.sets = said.scores, said.sets
        report.save(update_fields=["scores", "sets"])
        amend(game, actor, said)
    elif game and said.stats and _ended_so(lobby, said):
        amend(game, actor, Outcome([], [], stats=said.stats))
    return _ended_so(lobby, said)


def _report_for(lobby: Lobby, player: Player | None) -> Report | None:
    reload(lobby)
    check_has_teams(lobby)
    if player and not lobby.has_player(player):
        raise NotAllowed(f"{player.name} is not in this lobby.")
    return getattr(lobby, "report", None)


def _seen(report: Report | None, version: int | None) -> Report:
    if report is None:
        raise Conflict("Nobody has reported this game yet.", code="no_report")
    if version not in (None, report.version):
        raise Conflict("The report was corrected meanwhile. Look at it again.", code="report_changed")
    return report
