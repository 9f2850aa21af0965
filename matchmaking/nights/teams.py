"""A night's next teams. `seen` is the version of the night that the person was shown."""

from collections import defaultdict
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace
from itertools import chain
from typing import Any

from django.db.models import Q

from league.actors import Actor
from league.errors import Conflict, Refusal
from league.models import Game, Mode, Player
from league.queries.games import stored_teams
from league.services.changes import writing
from matchmaking.algorithms.teams import propose
from matchmaking.algorithms.wishes import Pin
from matchmaking.lobbies.checks import moved_on
from matchmaking.lobbies.ending import cancel_unplayed
from matchmaking.lobbies.making import make_lobby, open_alone, plan_rematch, plan_teams
from matchmaking.lobbies.matchups import TeamOrder, load_matchup
from matchmaking.lobbies.opening import LobbyRequest, made_before, new_turn, open_lobby
from matchmaking.lobbies.queries import own_bench, reload
from matchmaking.lobbies.seating import Seating, left_already, still_playing
from matchmaking.lobbies.shapes import Shape
from matchmaking.models import Lobby, Night, Seat
from matchmaking.nights.attendance import MOVED_ON, attend, begin, check_live, set_shape
from matchmaking.nights.queries import (
    live_night,
    lobbies_of,
    players_gone,
    players_here,
    shape_of,
    single_lobbies,
)


class _Floor:
    """What is being played in a night as its next teams are made."""

    def __init__(self, night: Night) -> None:
        seats = Seat.objects.filter(lobby__in=lobbies_of(night).live()) if night.pk else Seat.objects.none()
        self.in_rounds: list[Seat] = []
        teams = defaultdict[object, list[int]](list)
        for seat in seats.select_related("lobby", "player"):
            if seat.lobby.number:
                self.in_rounds.append(seat)
            else:
                teams[seat.lobby_id, seat.team].append(seat.player_id)
        self.turned_down = list(teams.values())

    def free(self, players: Sequence[Player], shape: Shape | None = None) -> list[Player]:
        """Those who are not playing in a round, if they are enough for the shape."""
        busy = {seat.player_id for seat in self.in_rounds}
        free = [player for player in players if player.pk not in busy]
        if shape and len(free) < len(players):
            try:
                shape.sizes_for(len(free))
            except Refusal:
                raise still_playing(self.in_rounds) from None
        return free


def make_teams(
    night: Night, actor: Actor, order: TeamOrder, *, token: str = "", seen: int | None = None
) -> Lobby:
    """Take attendance of exactly these players, set the shape and make the teams; or do none of it."""

    def take_attendance() -> None:
        attend(night, actor, [player.pk for player in order.players], None)
        set_shape(night, actor, order.shape)

    return _next_turn(night, actor, _plan(night, order), token, seen, take_attendance)


def reshuffle(
    night: Night, actor: Actor, *, token: str = "", seen: int | None = None, **options: Any
) -> Lobby:
    """Fresh teams of those who are here, with the bench taking turns. The options are a `TeamOrder`'s."""
    check_live(night)
    order = TeamOrder(players_here(night), shape_of(night), **options)
    return _next_turn(night, actor, _plan(night, order), token, seen)


def rematch(night: Night, actor: Actor, *, token: str = "", seen: int | None = None) -> Lobby:
    return play_again(_last_played(night), actor, token=token, seen=seen)


def play_again(earlier: Lobby, actor: Actor, *, token: str = "", seen: int | None = None) -> Lobby:
    """The same teams, in their night if that is still going on."""
    reload(earlier)
    if earlier.court or earlier.tie_id:
        message = "A court or a cup is given its next game by itself, and has no rematch."
        raise Conflict(message, code="teams_fixed")
    night = earlier.night
    if not (night and night.is_live):
        return open_alone(earlier.mode, actor, plan_rematch(earlier, own_bench(earlier)), token=token)
    # Beside a round's other lobbies, it is no turn for anyone else.
    bench = [] if earlier.number else _Floor(night).free(players_here(night))
    seating = plan_rematch(earlier, bench, night)
    return _next_turn(night, actor, seating, token, seen, replaces=not earlier.number)


def winner_stays(night: Night, actor: Actor, *, token: str = "", seen: int | None = None) -> Lobby:
    """The last winners keep their team and their colour. The others take turns on the bench."""
    place, winners = _winners(_last_played(night))
    here = _Floor(night).free(players_here(night), shape_of(night))
    staying = [player.pk for player in here if player.pk in winners]
    sizes = list(shape_of(night).sizes_for(len(here)))
    place = min(place, len(sizes) - 1)
    if not staying or len(staying) > max(sizes):
        problem = "no longer fit in one team" if staying else "have left"
        raise Conflict(f"The winners {problem}. Make new teams instead.", code="winners_cannot_stay")
    fitting = min(size for size in sizes if size >= len(staying))
    sizes.insert(place, sizes.pop(place if sizes[place] == fitting else sizes.index(fitting)))

    matchup = load_matchup(
        night.mode, TeamOrder(here, Shape(sizes=tuple(sizes)), variety=True, playing=staying), night
    )
    pins = [Pin(player, place, must=True) for player in staying]
    chosen = propose(replace(matchup.request, wishes=[*matchup.request.wishes, *pins], count=1))[0]
    seating = matchup.seating(matchup.explain(chosen.teams), origin=Lobby.Origin.WINNER_STAYS)
    return _next_turn(night, actor, seating, token, seen)


NEXT_TEAMS: Mapping[str, Callable[..., Lobby]] = {
    "reshuffle": reshuffle,
    "rematch": rematch,
    "winner_stays": winner_stays,
}


def teams_of_named(mode: Mode, actor: Actor, order: TeamOrder, *, token: str) -> Lobby:
    """None but these play. In tonight's gathering they are its next teams, and the others there sit out."""
    night, named = live_night(mode), [player.pk for player in order.players]
    if night is None:
        return make_lobby(mode, actor, order, token=token)
    if gone := [player.name for player in players_gone(night) if player.pk in named]:
        raise left_already(gone)
    here, floor = players_here(night), _Floor(night)
    # Another crowd altogether, or none but onlookers, must not cancel the game that is going on.
    if any(
        crowd and set(crowd).isdisjoint(named)
        for crowd in ([each.pk for each in here], [*chain(*floor.turned_down)])
    ):
        return make_lobby(mode, actor, order, token=token)
    present = [*order.players, *(player for player in floor.free(here) if player.pk not in named)]
    sizes = order.shape.sizes_for(len(named))
    playing = named if sum(sizes) == len(named) else list(load_matchup(mode, order, night).request.ratings)
    order = TeamOrder(present, Shape(sizes=sizes), variety=True, playing=playing)
    seating = plan_teams(mode, order, night, floor.turned_down)
    return _next_turn(night, actor, seating, token, None, lambda: attend(night, actor, named))


def _plan(night: Night, order: TeamOrder) -> Seating:
    floor = _Floor(night)
    order = replace(order, players=floor.free(order.players, order.shape), variety=True)
    return plan_teams(night.mode, order, night, floor.turned_down)


def _next_turn(
    night: Night,
    actor: Actor,
    seating: Seating,
    token: str,
    seen: int | None,
    take_attendance: Callable[[], None] = lambda: None,
    *,
    replaces: bool = True,
) -> Lobby:
    """Store teams that were worked out from the night as it was read. They replace those not yet played."""
    searched = night.version
    with writing(night.league):
        if earlier := made_before(night.mode, token):
            return earlier
        check_live(night, searched)
        if seen not in (None, searched):
            raise moved_on(MOVED_ON)
        if night.pk and replaces:
            cancel_unplayed(single_lobbies(night), actor, Lobby.Cancelled.REPLACED)
        begin(night, actor)
        take_attendance()
        return open_lobby(LobbyRequest(new_turn(night.mode, night), seating, token=token), actor)


def _last_played(night: Night) -> Lobby:
    check_live(night)
    played = Q(game__status=Game.Status.CONFIRMED) | Q(status=Lobby.Status.REPORTED)
    if lobby := single_lobbies(night).filter(played).first():
        return lobby
    raise Conflict("No game has been played tonight yet.", code="no_game_yet")


def _winners(lobby: Lobby) -> tuple[int, Collection[int]]:
    """Their team's place in the lineup, and their ids."""
    if lobby.game_id is None:
        raise Conflict("The last game's result is only reported. Settle it first.", code="no_winner")
    teams = stored_teams([lobby.game_id])[lobby.game_id]
    winners = [place for place, team in enumerate(teams) if team.rank == min(each.rank for each in teams)]
    if len(winners) > 1:
        raise Conflict("The last game had no single winner.", code="no_winner")
    return winners[0], teams[winners[0]].players
