"""An organizer's word on a lobby. `seen` is the version of it that they were shown."""

from dataclasses import replace
from datetime import date, datetime, timedelta

from django.db.models import Q
from django.utils import timezone

from league.actors import Actor
from league.errors import Conflict
from league.models import Game, Role
from league.services.changes import log_event, writing
from league.services.games import void_game
from matchmaking.lobbies.additions import amend
from matchmaking.lobbies.checks import check_seen, check_unfinished
from matchmaking.lobbies.counts import Counts, counts_so_far, packed
from matchmaking.lobbies.ending import cancel_unplayed, end_lobby, set_report_status
from matchmaking.lobbies.outcomes import NOT_PLAYED, Outcome, Ranks, Scores, Sets, read_outcome, teams_changed
from matchmaking.lobbies.queries import has_its_teams, reload
from matchmaking.lobbies.seating import hold
from matchmaking.lobbies.signals import result_awaited
from matchmaking.models import Lobby, Report

# A slip is noticed at once. After this, the game's own page is the place to change it.
UNDO_WITHIN = timedelta(hours=1)


def record_result(
    lobby: Lobby,
    actor: Actor,
    *,
    ranks: Ranks = (),
    scores: Scores = (),
    sets: Sets = (),
    stats: Counts | None = None,
    is_forfeit: bool = False,
    rated: bool = True,
    played_at: date | datetime | None = None,
    seen: int | None = None,
) -> Game:
    """In the order of the teams. The same result again returns the same game, with whatever it adds.

    Someone who has seen that the lobby was cancelled may say that it was played after all.
    """
    with writing(lobby.league):
        reload(lobby)
        outcome = read_outcome(lobby, ranks, scores, sets=sets, stats=stats)
        outcome = replace(outcome, is_forfeit=is_forfeit, rated=rated)
        if lobby.game and _can_add(lobby, outcome):
            amend(lobby.game, actor, Outcome.stored(lobby.game).filled_from(outcome))
        elif outcome.stats or not is_stored(lobby, outcome):
            if lobby.game or seen is None:
                check_unfinished(lobby)
            check_seen(lobby, seen, teams_only=_only_confirms(lobby, outcome))
            end_lobby(lobby, actor, outcome, played_at=played_at)
    assert lobby.game
    return lobby.game


def cancel_lobby(lobby: Lobby, actor: Actor, *, seen: int | None = None) -> Lobby:
    with writing(lobby.league):
        reload(lobby)
        check_unfinished(lobby)
        check_seen(lobby, seen)
        end_lobby(lobby, actor, NOT_PLAYED)
    return lobby


def can_undo(lobby: Lobby) -> bool:
    is_recent = lobby.ended_at and lobby.ended_at > timezone.now() - UNDO_WITHIN
    return bool(is_recent and lobby.game and not lobby.game.is_voided)


def undo_result(lobby: Lobby, actor: Actor, *, seen: int | None = None) -> Lobby:
    """Void the game, and have the lobby wait for its result again. Any report waits for an organizer."""
    actor.require(Role.ORGANIZER)
    with writing(lobby.league):
        reload(lobby)
        if not (lobby.game and can_undo(lobby)):
            raise Conflict("There is no fresh result to undo here.", code="nothing_to_undo")
        check_seen(lobby, seen)
        game, report, counts = lobby.game, getattr(lobby, "report", None), counts_so_far(lobby)
        lobby.status = Lobby.Status.REPORTED if report else Lobby.Status.OPEN
        lobby.game, lobby.ended_at, lobby.version = None, None, lobby.version + 1
        if lobby.court and _has_been_followed(lobby):
            lobby.is_set_aside = True
        lobby.save()
        if lobby.contest and not report:
            later = lobby.contest.lobbies.filter(pk__gt=lobby.pk)
            cancel_unplayed(later, actor, Lobby.Cancelled.REPLACED)
        try:
            hold(lobby, actor, [seat.player_id for seat in lobby.seats.all()])
        except Conflict as busy:
            raise Conflict(
                "These players are in their next game. Edit or void this one instead.", code=busy.code
            ) from None
        void_game(game, actor)
        if report:
            # The scorers may have been corrected since they were reported.
            report.disputable_until, report.stats = None, packed(counts)
            report.save(update_fields=["disputable_until", "stats"])
            set_report_status(report, actor, Report.Status.REFERRED)
        log_event(lobby.league, actor, "lobby.reopened", lobby)
        result_awaited.send(Lobby, lobby=lobby)
    return lobby


def _has_been_followed(lobby: Lobby) -> bool:
    """Its court or its players have another game, as they often do within a second, or its night is over."""
    if not (lobby.night and lobby.night.is_live):
        return True
    later = lobby.league.lobbies.live().filter(turn__night=lobby.turn.night_id)
    return later.filter(Q(court=lobby.court) | Q(seats__player__in=lobby.seats.values("player"))).exists()


def is_stored(lobby: Lobby, outcome: Outcome) -> bool:
    """Whether the lobby's game says all that this does, other than its stats."""
    if not lobby.game or lobby.game.is_voided:
        return False
    stored = Outcome.stored(lobby.game)
    return _is_same(outcome, stored) and not outcome.adds_to(stored)


def _is_same(outcome: Outcome, stored: Outcome) -> bool:
    return outcome.agrees_with(stored) and (outcome.rated or not stored.rated)


def _can_add(lobby: Lobby, outcome: Outcome) -> bool:
    """It agrees with the lobby's game, and says more."""
    assert lobby.game
    stored = Outcome.stored(lobby.game)
    says_more = bool(outcome.stats) or outcome.adds_to(stored)
    return says_more and _is_same(outcome, stored) and has_its_teams(lobby)


def _only_confirms(lobby: Lobby, outcome: Outcome) -> bool:
    """Then it does not matter that the report came after the page was shown."""
    report = lobby.waiting_report
    if report is None or report.status == Report.Status.DISPUTED:
        return False
    return outcome.agrees_with(Outcome.reported(report)) and not teams_changed(lobby, report)
