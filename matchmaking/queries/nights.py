from collections import Counter

from league.models import Mode, Player
from matchmaking.algorithms.bench import Turns
from matchmaking.models import BenchSeat, Lobby, Night, Seat
from matchmaking.shapes import Shape

UNPLAYED = (Lobby.Status.OPEN, Lobby.Status.DRAFTING)


def live_night(mode: Mode) -> Night | None:
    return mode.nights.live().first()


def shape_of(night: Night | None) -> Shape:
    return Shape(night.teams, tuple(night.sizes), night.equal) if night else Shape()


def players_here(night: Night) -> list[Player]:
    return list(Player.objects.filter(attendances__night=night, attendances__is_here=True))


def unplayed_lobby(night: Night) -> Lobby | None:
    return night.lobbies.filter(status__in=UNPLAYED).first()


def last_played(night: Night) -> Lobby | None:
    return night.lobbies.filter(game__status="confirmed").select_related("game").first()


def turns_of(night: Night | None) -> Turns:
    """Only games that were played count, so turning teams down costs nobody a turn."""
    if night is None:
        return Turns()
    played = {"lobby__night": night, "lobby__status": Lobby.Status.PLAYED}
    return Turns(
        sat_out=Counter(BenchSeat.objects.filter(**played).values_list("player", flat=True)),
        played=Counter(Seat.objects.filter(**played).values_list("player", flat=True)),
    )
