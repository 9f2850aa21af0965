"""Rounds, in which every court starts together."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from league.actors import Actor
from league.errors import Conflict, Refusal, some_of
from league.services.changes import log_event, writing
from matchmaking.algorithms.rotation.mixer import plan_rounds, whole_rotation
from matchmaking.algorithms.rotation.ordered import seat_in_order
from matchmaking.algorithms.rotation.request import CourtRound, RotationRequest
from matchmaking.courts.floor import Floor
from matchmaking.courts.opening import on_court, rotated_seating
from matchmaking.courts.orders import by_standing, up_and_down
from matchmaking.courts.queries import plan_of
from matchmaking.lobbies.checks import moved_on
from matchmaking.lobbies.ending import cancel_unplayed
from matchmaking.lobbies.opening import new_turn, open_lobbies
from matchmaking.models import BenchSeat, CourtPlan, Lobby, Night
from matchmaking.nights.attendance import MOVED_ON, check_live

Way = CourtPlan.Way
# A whole rotation costs even odds, which is a waste where the night will end halfway through it.
ROUNDS_IN_A_NIGHT = 9


def next_round(night: Night, actor: Actor, *, number: int | None = None, anyway: bool = False) -> None:
    """Asking for a `number` that has begun changes nothing.

    With `anyway`, games that have no result yet give up their courts, and still take one.
    """
    floor = _floor(night)
    if number is not None and number <= len(floor.rounds):
        return
    if number not in (None, len(floor.rounds) + 1):
        raise moved_on(MOVED_ON)
    if floor.on_court and not anyway:
        courts = some_of([each.court for each in floor.on_court], 4)
        raise Conflict(f"There is no result yet from {courts}.", code="already_playing")
    request = floor.request(floor.available)
    rounds = floor.upcoming or _worked_out(floor, request, len(floor.rounds))
    with writing(night.league):
        if not floor.is_current():
            if number is not None and number <= len(Floor(night.pk).rounds):
                return
            raise moved_on(MOVED_ON)
        Lobby.objects.filter(pk__in=[each.pk for each in floor.on_court]).update(is_set_aside=True)
        _start(floor, actor, request, rounds, len(floor.rounds) + 1)


def draw_again(night: Night, actor: Actor, *, seen: int | None = None) -> None:
    """The latest round, for those who are here now, if none of it has been played."""
    floor = _floor(night, seen)
    if not (latest := floor.unplayed_round):
        raise Conflict("Only a round that has no result yet can be drawn again.", code="round_played")
    asked = BenchSeat.objects.filter(turn=latest[0].turn, is_volunteer=True, player__in=floor.available)
    request = floor.request(floor.available, without=latest)
    request = replace(request, resting={*request.resting, *asked.values_list("player", flat=True)})
    rounds = _worked_out(floor, request, len(floor.rounds) - 1)
    with writing(night.league):
        if not floor.is_current():
            raise moved_on(MOVED_ON)
        cancel_unplayed(Lobby.objects.filter(turn=latest[0].turn), actor, Lobby.Cancelled.REPLACED)
        _start(floor, actor, request, rounds, len(floor.rounds))


def schedule(floor: Floor) -> list[dict[str, Any]]:
    """A mixer's rounds to come, as its plan stores them. Without a number of rounds it looks one ahead."""
    # With too few here there is nothing to plan, and starting a round says so.
    with suppress(Refusal):
        request = floor.request(floor.available)
        if (count := _rounds_left(floor.plan, request, len(floor.rounds))) > 0:
            return _as_stored(plan_rounds(request, count))
    return []


def _floor(night: Night, seen: int | None = None) -> Floor:
    check_live(night, seen)
    if not plan_of(night).has_rounds:
        raise Conflict("Tonight each game starts as its court comes free.", code="no_rounds")
    return Floor(night.pk)


def _rounds_left(plan: CourtPlan, request: RotationRequest, begun: int) -> int:
    if plan.rounds:
        return plan.rounds - begun
    whole = whole_rotation(request)
    return whole if whole and whole <= ROUNDS_IN_A_NIGHT else 1


def _worked_out(floor: Floor, request: RotationRequest, begun: int) -> list[CourtRound]:
    """The next round, and any that had to be settled with it."""
    if floor.plan.way == Way.MIXER:
        is_whole = whole_rotation(request) is not None
        return plan_rounds(request, max(_rounds_left(floor.plan, request, begun), 1) if is_whole else 1)
    order = by_standing(floor) if floor.plan.way == Way.STANDING else up_and_down(floor)
    return [seat_in_order(request, order)]


def _start(
    floor: Floor, actor: Actor, request: RotationRequest, rounds: Sequence[CourtRound], number: int
) -> None:
    night, (first, *later) = floor.night, rounds
    check_live(night)
    turn = new_turn(night.mode, night, is_court_round=True)
    seatings = (rotated_seating(floor, request, game) for game in first.games)
    open_lobbies([on_court(floor, turn, court, each) for court, each in enumerate(seatings, 1)], actor)
    BenchSeat.objects.bulk_create(
        BenchSeat(turn=turn, player_id=pk, is_volunteer=pk in request.resting) for pk in first.bench
    )
    night.attendances.update(is_resting=False)
    CourtPlan.objects.filter(pk=floor.plan.pk).update(upcoming=_as_stored(later))
    log_event(night.league, actor, "night.round_started", night, after={"round": number})


def _as_stored(rounds: Sequence[CourtRound]) -> list[dict[str, Any]]:
    return [
        {"teams": [[list(team) for team in game] for game in each.games], "players": list(each.bench)}
        for each in rounds
    ]
