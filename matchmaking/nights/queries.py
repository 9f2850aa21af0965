from collections.abc import Collection
from datetime import datetime, time, timedelta
from typing import Any

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from league.errors import Refusal
from league.models import Game, League, Mode, Player
from matchmaking.lobbies.shapes import AS_MANY, Shape, shape_in
from matchmaking.models import BenchSeat, Lobby, Night, Seat, SignUp
from matchmaking.models.lobbies import LobbyQuerySet
from matchmaking.models.nights import LAPSE


def find_night(league: League, pk: int, *, field: str) -> Night:
    if night := league.nights.filter(pk=pk).first():
        return night
    raise Refusal("This league has no night with that id.", code="unknown_night", field=field)


def live_night(mode: Mode) -> Night | None:
    return mode.nights.live().first()


def coming_night(mode: Mode) -> Night:
    """Tonight: the one going on, or the one planned for today, or else an `unplanned_night`."""
    return _live_or_planned(mode) or unplanned_night(mode)


def night_for(mode: Mode, players: Collection[int]) -> Night:
    """The `coming_night`, unless that is planned for much later and for other people."""
    night = coming_night(mode)
    return unplanned_night(mode) if night.is_planned and is_another_crowd(night, players) else night


def is_another_crowd(night: Night, players: Collection[int]) -> bool:
    """Hours ahead of its time, a game is a planned night's only if most of its players signed up."""
    if not night.is_hours_ahead:
        return False
    signed_up = set(night.sign_ups.exclude(status=SignUp.Status.OUT).values_list("player", flat=True))
    return 2 * len(signed_up.intersection(players)) <= len(players)


def _live_or_planned(mode: Mode) -> Night | None:
    """Of several plans for today, the nearest in time. One just after midnight counts as today."""
    now, league = timezone.now(), mode.league
    midnight = datetime.combine(league.today() + timedelta(days=1), time(), league.zone)
    today = mode.nights.planned().filter(starts_at__lt=max(midnight, now + LAPSE))
    return min(
        mode.nights.live() | today, key=lambda night: (night.is_planned, abs(night.time - now)), default=None
    )


def unplanned_night(mode: Mode) -> Night:
    """Unsaved, with the last night's shape, or else the mode's."""
    last = mode.nights.begun().first()
    night = Night(league=mode.league, mode=mode, lot=mode.pk, teams=shape_in(mode).teams)
    if last:
        night.lot, night.sizes, night.equal = last.lot + 1, last.sizes, last.equal
        # The usual number of teams was nobody's choice, so it follows a change of the mode's scoring.
        if last.sizes or last.teams not in (2, AS_MANY):
            night.teams = last.teams or night.teams
    return night


def shape_of(night: Night | None) -> Shape:
    return shape_in(night.mode, night.teams, night.sizes, night.equal) if night else Shape()


def players_here(night: Night) -> list[Player]:
    return list(Player.objects.filter(pk__in=_here(night)))


def ids_here(night: Night) -> set[int]:
    return set(_here(night))


def _here(night: Night) -> "QuerySet[Any, int]":
    """Until a planned night begins, those who have a place."""
    if night.started_at is None:
        return night.sign_ups.filter(status=SignUp.Status.IN, no_show=False).values_list("player", flat=True)
    return night.attendances.filter(left_at=None).values_list("player", flat=True)


def players_gone(night: Night | None) -> list[Player]:
    gone = Player.objects.filter(attendances__night=night, attendances__left_at__isnull=False)
    return list(gone) if night else []


def lobbies_of(night: Night) -> LobbyQuerySet:
    return Lobby.objects.filter(turn__night=night)


def single_lobbies(night: Night) -> LobbyQuerySet:
    """Those that are a turn by themselves."""
    return lobbies_of(night).filter(number=None)


def last_players(mode: Mode, *, as_planned: bool = True) -> set[int]:
    """Who is here tonight, or in for today. Else everyone who came to the last night, lobby or game."""
    night = _live_or_planned(mode) if as_planned else live_night(mode)
    if night and (here := ids_here(night)):
        return here
    lobby = mode.lobbies.exclude(origin=Lobby.Origin.RECORDED).select_related("turn").first()
    if lobby and lobby.night:
        # Someone who left without a game or a turn on the bench was ticked by mistake.
        seated = Seat.objects.filter(lobby__turn__night=lobby.night, player=OuterRef("player"))
        benched = BenchSeat.objects.filter(turn__night=lobby.night, player=OuterRef("player"))
        came = lobby.night.attendances.filter(Q(left_at=None) | Exists(seated) | Exists(benched))
        return set(came.values_list("player", flat=True))
    if lobby:
        return {
            *lobby.seats.values_list("player", flat=True),
            *lobby.turn.bench.values_list("player", flat=True),
        }
    game = mode.games.confirmed().first()
    return set(game.participations.values_list("player", flat=True)) if game else set()


def entered_meanwhile() -> Q:
    """Games that were entered as they were played, with teams that nobody made here."""
    is_own = Q(lobby=None) | Q(lobby__origin=Lobby.Origin.RECORDED)
    return is_own & Q(precision=Game.Precision.INSTANT, batch=None)
