from collections.abc import Collection
from typing import Any

from django.db.models import Count, Max, Q, QuerySet

from league.models import Mode, Player
from league.results import MAX_PLAYERS
from matchmaking.lobbies.shapes import Shape
from matchmaking.models import Lobby, Night, Round

UNPLAYED = (Lobby.Status.OPEN, Lobby.Status.DRAFTING)


def live_night(mode: Mode) -> Night | None:
    return mode.nights.live().first()


def shape_of(night: Night | None) -> Shape:
    return Shape(night.teams, tuple(night.sizes), night.equal) if night else Shape()


def players_here(night: Night) -> list[Player]:
    return list(Player.objects.filter(attendances__night=night, attendances__is_here=True))


def ids_here(night: Night) -> set[int]:
    return set(night.attendances.filter(is_here=True).values_list("player", flat=True))


def night_to_join(mode: Mode, players: Collection[int]) -> Night | None:
    """Tonight, unless these players are another crowd altogether or more than it can hold."""
    if not (night := live_night(mode)):
        return None
    here = ids_here(night)
    is_theirs = not here or not here.isdisjoint(players)
    return night if is_theirs and len(here.union(players)) <= MAX_PLAYERS else None


def single_lobbies(night: Night) -> QuerySet[Lobby]:
    """Those that follow each other one at a time. A round's lobbies are run from the round."""
    return night.lobbies.filter(in_round=None)


def unplayed_lobby(night: Night) -> Lobby | None:
    return single_lobbies(night).filter(status__in=UNPLAYED).first()


def last_played(night: Night) -> Lobby | None:
    return single_lobbies(night).filter(game__status="confirmed").select_related("game").first()


def rounds_of(night: Night) -> list[Any]:
    """Rounds, latest first, each with its count of `open_lobbies` and the id of its `last_lobby`."""
    kept = (Lobby.Status.OPEN, Lobby.Status.PLAYED)
    rounds = Round.objects.filter(lobbies__lobby__night=night, lobbies__lobby__status__in=kept)
    waiting = Count("lobbies", filter=Q(lobbies__lobby__status=Lobby.Status.OPEN))
    return list(
        rounds.annotate(open_lobbies=waiting, last_lobby=Max("lobbies__lobby")).order_by("-last_lobby")
    )
