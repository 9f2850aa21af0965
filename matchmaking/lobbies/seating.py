"""Storing teams that were worked out before the lock was taken. Every seat is given here."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain
from typing import Any, NamedTuple

from django.db.models import Exists, OuterRef

from league.actors import Actor
from league.bulk import insert_objects
from league.errors import Conflict, some_of
from league.models import Event
from league.services.changes import new_event
from matchmaking.algorithms.teams import Proposal
from matchmaking.lobbies.checks import check_seen, check_unfinished, moved_on
from matchmaking.lobbies.doubt import doubt_about
from matchmaking.lobbies.queries import live_seats, reload
from matchmaking.lobbies.signals import players_seated
from matchmaking.models import Attendance, BenchSeat, Draft, Lobby, Seat
from ratings.queries.ladders import Forecaster
from ratings.systems.base import Lineup


@dataclass(frozen=True, kw_only=True)
class Seating:
    """Players are given by id."""

    # The official ladder's.
    forecaster: Forecaster
    teams: Lineup
    bench: Sequence[int] = ()
    roles: Mapping[int, str] = field(default_factory=dict)
    origin: str = Lobby.Origin.BALANCED
    matched_on: str = ""
    # How the official forecast judges these teams. Ready-made ones were compared with nothing.
    judged: Proposal | None = None
    # These three as `Lobby` stores them.
    proposals: Sequence[Mapping[str, Any]] = ()
    own_wishes: Sequence[Mapping[str, Any]] = ()
    broken_wishes: Sequence[Mapping[str, Any]] = ()
    # Of a captains' draft, which goes on while anyone is unpicked.
    draft: Draft | None = None
    unpicked: Sequence[int] = ()

    @property
    def players(self) -> list[int]:
        return [*chain(*self.teams), *self.unpicked]


class Placing(NamedTuple):
    lobby: Lobby
    seating: Seating
    # Those who were not in the lobby before.
    newcomers: Sequence[int]


def seat(actor: Actor, *placings: Placing) -> None:
    """Call it while `writing`. Several take the queries of one: they are a round's or a cup's, all new."""
    lobbies, first = [each.lobby for each in placings], placings[0].lobby
    newcomers = [player for each in placings for player in each.newcomers]
    beside = [player for each in placings for player in (*each.seating.players, *each.seating.bench)]
    _check_here(first, set(newcomers), beside)
    for lobby, seating, _ in placings:
        _describe(lobby, seating)
    if first.pk:
        first.save()
    else:
        Lobby.objects.bulk_create(lobbies)
    insert_objects([each for lobby, seating, _ in placings for each in _seats(lobby, seating)])
    for lobby, seating, joining in placings:
        if seating.draft:
            seating.draft.lobby = lobby
            seating.draft.save()
        if joining and lobby.teams_version > 1:
            lobby.turn.bench.filter(player__in=joining).delete()
        bench = [BenchSeat(turn=lobby.turn, player_id=player) for player in seating.bench]
        BenchSeat.objects.bulk_create(bench, ignore_conflicts=True)
    hold(first, actor, newcomers, together_with=lobbies)


def _describe(lobby: Lobby, seating: Seating) -> None:
    judged = seating.judged
    if seating.unpicked:
        lobby.status = Lobby.Status.DRAFTING
    elif lobby.is_drafting:
        lobby.status = Lobby.Status.OPEN
    lobby.system = seating.forecaster.ladder.system
    lobby.origin, lobby.matched_on = seating.origin, seating.matched_on
    lobby.chances = _chances(seating)
    lobby.doubt = doubt_about(seating.forecaster, seating.teams) if len(lobby.chances) > 1 else {}
    lobby.proven = bool(judged and judged.proven)
    for name in ("best_chances", "random_chances", "greedy_chances"):
        setattr(lobby, name, list(getattr(judged.explanation, name)) if judged else [])
    for name in ("proposals", "own_wishes", "broken_wishes"):
        setattr(lobby, name, list(getattr(seating, name)))


def _seats(lobby: Lobby, seating: Seating) -> list[Seat]:
    off_role = _off_role(lobby, seating.roles) if seating.roles else ()
    return [
        Seat(
            lobby_id=lobby.pk,
            player_id=player,
            team=number or None,
            pick=place if seating.draft else None,
            rating=seating.forecaster.system.skill(player).rating,
            role=seating.roles.get(player, ""),
            is_off_role=player in off_role,
        )
        for number, team in enumerate([seating.unpicked, *seating.teams])
        for place, player in enumerate(team)
    ]


def _off_role(lobby: Lobby, roles: Mapping[int, str]) -> set[int]:
    """Those whose favourite, among the roles of this game, is another."""
    cast = {role.casefold() for role in roles.values()}
    off = set()
    for player, chosen in lobby.mode.role_choices.filter(player__in=roles).values_list("player", "roles"):
        favourite = next((role.casefold() for role in chosen if role.casefold() in cast), None)
        if favourite and favourite != roles[player].casefold():
            off.add(player)
    return off


def _chances(seating: Seating) -> list[float]:
    """An only team has no odds to show, but a lobby has as many teams as chances."""
    if seating.unpicked:
        return []
    return seating.forecaster.system.win_chances(seating.teams) if len(seating.teams) > 1 else [1.0]


def reseat(lobby: Lobby, actor: Actor, seating: Seating) -> None:
    """Other teams, if the lobby is still as it was when they were worked out. Call it while `writing`."""
    version = lobby.version
    reload(lobby)
    check_unfinished(lobby)
    check_seen(lobby, version)
    before = {each.player_id for each in lobby.seats.all()}
    lobby.version = lobby.teams_version = version + 1
    Seat.objects.filter(lobby=lobby).delete()
    seat(actor, Placing(lobby, seating, [player for player in seating.players if player not in before]))
    reload(lobby)


def _check_here(lobby: Lobby, players: set[int], beside: Sequence[int]) -> None:
    """Nobody who has left is seated."""
    gone = Attendance.objects.filter(night=lobby.turn.night_id or 0, left_at__isnull=False)
    everyone, has_gone = {*players, *beside}, Exists(gone.filter(player=OuterRef("pk")))
    rows = lobby.league.players.filter(pk__in=everyone).values_list("pk", "name", has_gone)
    # A player may have been merged away or removed during the search.
    if len(rows) < len(everyone):
        raise moved_on()
    if left := [name for pk, name, has_left in rows if has_left and pk in players]:
        raise left_already(left)


def hold(lobby: Lobby, actor: Actor, players: Sequence[int], together_with: Sequence[Lobby] = ()) -> None:
    """Nobody is in two live lobbies: a try lets go of them, and any other lobby refuses."""
    if not lobby.holds_players:
        players = ()
    held = live_seats(lobby.league, players).exclude(lobby__in=[lobby, *together_with])
    held = held.select_related("player", "lobby__turn")
    if busy := [each for each in held if not each.lobby.is_a_try]:
        raise still_playing(busy)
    Lobby.objects.filter(pk__in=[each.lobby_id for each in held]).update(is_set_aside=True)
    players_seated.send(Lobby, lobby=lobby, actor=actor, players=players)


def still_playing(seats: Sequence[Seat]) -> Conflict:
    lobbies = list(dict.fromkeys(str(each.lobby).lower() for each in seats))
    names = sorted(each.player.name for each in seats)
    message = f"Still playing in {some_of(lobbies, 4)}: {some_of(names, 8)}. Record or cancel that first."
    return Conflict(message, code="already_playing", field="players")


def left_already(names: Sequence[str]) -> Conflict:
    message = (
        f"These teams need {some_of(names, 8)}, who left. If they are back, say so on tonight's page first."
    )
    return Conflict(message, code="player_left", field="players")


def log_teams(lobby: Lobby, actor: Actor, action: str, seating: Seating) -> None:
    teams_event(lobby, actor, action, seating).save()


def teams_event(lobby: Lobby, actor: Actor, action: str, seating: Seating) -> Event:
    teams = [{"players": list(team)} for team in seating.teams]
    return new_event(lobby.league, actor, action, lobby, after={"teams": teams})
