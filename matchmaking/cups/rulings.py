"""An organizer's word on a cup that has begun."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date

from django.utils import timezone

from league.actors import Actor
from league.errors import Conflict, NotAllowed, Refusal
from league.names import clean_name
from league.services.changes import log_event, save_changes, writing
from matchmaking.algorithms.cups.ties import GROUP, NOBODY, Sides
from matchmaking.cups.following import follow, release
from matchmaking.cups.queries import CupState
from matchmaking.cups.starting import check_day
from matchmaking.lobbies.checks import moved_on
from matchmaking.models import CourtPlan, Cup, Entrant, Tie


@contextmanager
def _changing(cup: Cup, *, replay: bool = False) -> Iterator[CupState]:
    """Gives the cup as it stands under the lock, and moves it on afterwards."""
    with writing(cup.league):
        if not Cup.objects.filter(pk=cup.pk).exists():
            raise Conflict("This cup has been deleted.", code="cup_deleted")
        cup.refresh_from_db()
        yield CupState(cup)
        follow(cup.pk, replay=replay)
    cup.refresh_from_db()


def rename(cup: Cup, actor: Actor, name: str) -> None:
    with _changing(cup):
        before, after = save_changes(cup, {"name": clean_name(name)})
        if after:
            log_event(cup.league, actor, "cup.renamed", cup, before=before, after=after)


def set_withdrawn(cup: Cup, actor: Actor, seed: int, is_withdrawn: bool) -> None:
    """What they have played stands, and each tie that they have left is a walkover."""
    with _changing(cup) as state:
        if seed not in state.entrants:
            raise Refusal(f"This cup has no entrant {seed}.", code="unknown_entrant", field="entrant")
        entrant = state.entrants[seed]
        if bool(entrant.withdrawn_at) == is_withdrawn:
            return
        if is_withdrawn and (cup.ended_at or entrant.place):
            raise Conflict(f"{entrant} has nothing left to play in this cup.", code="cup_ended")
        if not is_withdrawn:
            _check_in_one_team(state, entrant)
        is_under_way = any(tie.is_started for tie in state.progress.ties.values() if tie.stage != GROUP)
        entrant.withdrawn_at = timezone.now() if is_withdrawn else None
        entrant.keeps_its_place = is_withdrawn and is_under_way
        entrant.save()
        action = "cup.withdrew" if is_withdrawn else "cup.reinstated"
        log_event(cup.league, actor, action, cup, after={"players": state.players(seed)})


def award(cup: Cup, actor: Actor, number: int, winner: int | None, *, seen: Sides | None = None) -> None:
    """A walkover, or who goes through from a level tie. NOBODY puts both out, and None takes it back.

    It makes no game, and moves no rating. `seen` are the sides that the organizer was shown.
    """
    with _changing(cup) as state:
        tie = _playable(state, number)
        if seen not in (None, (tie.first, tie.second)):
            raise moved_on("This tie has other sides by now.")
        if winner not in (None, NOBODY, tie.first, tie.second):
            raise Refusal("The winner must be one of this tie's sides.", code="bad_winner", field="winner")
        if winner == tie.awarded:
            return
        if winner is not None and state.progress.ties[number].is_reported:
            raise Conflict("A game of this tie has been reported. Settle that first.", code="tie_reported")
        if winner is not None and state.progress.ties[number].winner_on_games is not None:
            raise Conflict("This tie has been played. Edit or void its game instead.", code="tie_played")
        Tie.objects.filter(pk=tie.pk).update(awarded=winner)
        action = "cup.award_undone" if winner is None else "cup.awarded"
        log_event(cup.league, actor, action, cup, after={"tie": str(tie), "players": state.players(winner)})


def move_tie(cup: Cup, actor: Actor, number: int, day: date | None = None) -> None:
    """Without a day it is to be played now, out of its turn, which its own players may also ask for."""
    with _changing(cup) as state:
        tie = _playable(state, number) if day is None else _tie(state, number)
        is_theirs = any(map(actor.may_act_for, [*state.players(tie.first), *state.players(tie.second)]))
        if not (actor.is_organizer or (is_theirs and day is None)):
            raise NotAllowed("Only an organizer can move a tie, or its own players bring it forward.")
        if number in state.progress.verdicts:
            raise Conflict("This tie is over.", code="tie_played")
        if day is None and tie.pk in state.unfinished:
            return
        today = cup.league.today()
        check_day(cup.mode, day := day or today, "day")
        if day > today:
            release(tie.lobbies.unplayed())
        Tie.objects.filter(pk=tie.pk).update(day=day)
        log_event(cup.league, actor, "cup.tie_moved", cup, after={"tie": str(tie), "day": day})


def answer(cup: Cup, actor: Actor, *, replay: bool, seen: str | None = None) -> None:
    """To a correction that came too late: `replay` from there, or let what was played stand.

    `seen` is the `question_mark` of what the organizer was asked.
    """
    with _changing(cup, replay=replay) as state:
        if not state.progress.questions:
            raise Conflict("This cup has no question to answer now.", code="no_question")
        if seen not in (None, question_mark(state)):
            raise moved_on("More has been played or corrected meanwhile.")
        if not replay:
            _let_stand(state)
        log_event(cup.league, actor, "cup.replayed" if replay else "cup.upheld", cup)


def question_mark(state: CupState) -> str:
    """It changes with what is asked, and with what a replay would undo."""
    progress = state.progress
    games = sum(len(tie.games) for tie in progress.ties.values())
    return "-".join(
        map(str, [games, *(each for item in progress.questions.items() for each in (item[0], *item[1]))])
    )


def delete_cup(cup: Cup, actor: Actor) -> None:
    """Its games stay, as any others."""
    with writing(cup.league):
        if Cup.objects.filter(pk=cup.pk).exists():
            release(cup.league.lobbies.filter(tie__cup=cup))
            CourtPlan.objects.filter(cup=cup, way=CourtPlan.Way.CUP).delete()
            log_event(cup.league, actor, "cup.deleted", cup)
            Cup.objects.filter(pk=cup.pk).delete()


def _tie(state: CupState, number: int) -> Tie:
    if number not in state.ties:
        raise Refusal(f"This cup has no tie {number}.", code="unknown_tie", field="tie")
    return state.ties[number]


def _playable(state: CupState, number: int) -> Tie:
    tie = _tie(state, number)
    if not (tie.first and tie.second):
        raise Conflict("This tie does not have both of its sides.", code="tie_not_ready")
    return tie


def _check_in_one_team(state: CupState, entrant: Entrant) -> None:
    """A merge may have put one of its players in another team since."""
    others = Entrant.objects.filter(cup=state.cup, withdrawn_at=None, players__in=entrant.players.all())
    if other := others.first():
        raise Conflict(f"One of these players is in {other} by now.", code="duplicate_player")


def _let_stand(state: CupState) -> None:
    """Whoever went on is given the tie or the place that they came from."""
    cup, ties = state.cup, state.progress.ties
    for number, due in state.progress.questions.items():
        for (kind, origin, _), side, other in zip(ties[number].sources, ties[number].sides, due, strict=True):
            if side == other or side is None:
                continue
            if kind == "group":
                _keep_qualifiers(state, origin)
            else:
                winner = side if kind == "winner" or side == NOBODY else ties[origin].other(side)
                cup.ties.filter(number=origin).update(awarded=winner)


def _keep_qualifiers(state: CupState, group: int) -> None:
    cup = state.cup
    went_on = [
        [group, source.place, side]
        for tie in state.progress.ties.values()
        for source, side in zip(tie.sources, tie.sides, strict=True)
        if source[:2] == ("group", group)
    ]
    cup.qualified = [*(each for each in cup.qualified if each[0] != group), *went_on]
    cup.save(update_fields=["qualified"])
