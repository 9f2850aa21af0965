"""Following a night: free courts are filled, and a mixer's next rounds are planned."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import chain

from django.db.models import F
from django.utils import timezone

from league.actors import EVENSIDE
from league.services.changes import log_event, writing
from matchmaking.algorithms.rotation.open_play import next_game
from matchmaking.courts.floor import Floor
from matchmaking.courts.opening import on_court, rotated_seating
from matchmaking.courts.queries import waiting_in_cup
from matchmaking.courts.rounds import schedule
from matchmaking.courts.staying import members, next_meetings
from matchmaking.lobbies.opening import new_turn, open_lobby
from matchmaking.lobbies.seating import Seating, hold
from matchmaking.models import CourtPlan, Night

Way = CourtPlan.Way
# After these, the sweep takes over.
TRIES = 3
# A court's number, its game, and the teams that stay, if it is theirs.
Offer = tuple[int, Seating, Sequence[int]]


def follow(plan_id: int) -> None:
    """It searches with no lock held, and begins again if the night has changed meanwhile."""
    behind = CourtPlan.objects.filter(pk=plan_id, changes__gt=F("changes_seen"))
    for _ in range(TRIES):
        if (night_id := behind.values_list("night", flat=True).first()) is None:
            return
        floor = Floor(night_id)
        store = _prepared(floor) if floor.night.is_live else None
        with writing(floor.night.league):
            if floor.is_current():
                floor.night.refresh_from_db(fields=["active_at", "ended_at", "started_at", "version"])
                if store and floor.night.is_live:
                    store()
                behind.update(changes_seen=F("changes"))


def fill_now(night: Night) -> None:
    """For a door whose answer should have the games already. Planning rounds can wait."""
    if (plan := CourtPlan.objects.filter(night=night).first()) and not plan.has_rounds:
        follow(plan.pk)


def _prepared(floor: Floor) -> Callable[[], object] | None:
    plan = floor.plan
    if plan.way == Way.MIXER and not floor.upcoming:
        upcoming = schedule(floor)
        return lambda: CourtPlan.objects.filter(pk=plan.pk).update(upcoming=upcoming)
    if plan.has_rounds:
        return None
    if plan.way == Way.CUP:
        return None if plan.is_paused else lambda: _give_courts_to_cup(floor)
    offers = [] if plan.is_paused else list(next_meetings(floor) if plan.has_teams else _open_games(floor))
    return lambda: _open(floor, offers)


def _open_games(floor: Floor) -> Iterator[Offer]:
    if not floor.free_courts:
        return
    request = floor.request(floor.free_since)
    waited = {
        player: sum(each.created_at > since for each in floor.games)
        for player, since in floor.free_since.items()
    }
    request = replace(request, turns=replace(request.turns, played=floor.played))
    for number, _ in floor.free_courts:
        if (game := next_game(request, waited)) is None:
            return
        yield number, rotated_seating(floor, request, game), ()
        left = {player: mean for player, mean in request.ratings.items() if player not in [*chain(*game)]}
        request = replace(request, ratings=left, past=[*request.past, game])
        waited = {player: waited[player] + 1 for player in left}


def _open(floor: Floor, offers: Sequence[Offer]) -> None:
    night = floor.night
    for team, players in members(floor).items() if floor.plan.has_teams else ():
        if joining := [player for player in players if floor.here[player].team != team]:
            night.attendances.filter(player__in=joining).update(team=team)
    for number, seating, staying in offers:
        open_lobby(on_court(floor, new_turn(night.mode, night), number, seating, staying), EVENSIDE)


def _give_courts_to_cup(floor: Floor) -> None:
    """In the order of its ties, where all of the players are here and free."""
    night, free, courts = floor.night, set(floor.free_since), floor.free_courts
    for lobby in waiting_in_cup(floor.plan).select_related("league", "turn").prefetch_related("seats"):
        players = [seat.player_id for seat in lobby.seats.all()]
        if courts and free.issuperset(players):
            free.difference_update(players)
            waited_in, lobby.turn = lobby.turn, new_turn(night.mode, night)
            lobby.number, lobby.court = courts.pop(0)
            # It holds its players for a while from this time, and a late result is dated with it.
            lobby.created_at, lobby.total = timezone.now(), floor.plan.total
            lobby.save()
            waited_in.delete()
            hold(lobby, EVENSIDE, players)
            log_event(night.league, EVENSIDE, "lobby.called", lobby)
