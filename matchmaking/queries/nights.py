from collections import Counter
from itertools import groupby
from operator import itemgetter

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


def times_sat_out(night: Night) -> Counter[int]:
    return Counter(player for _, player in _benched(night))


def turns_of(night: Night | None) -> Turns:
    """Only games that were played count, so turning teams down costs nobody a turn.

    One game on the bench brings a player level with those who have sat out most. Otherwise a latecomer, or
    a winner who stayed on for long, would sit out game after game to catch up.
    """
    if night is None:
        return Turns()
    rests: dict[int, int] = {}
    for _, bench in groupby(_benched(night), itemgetter(0)):
        most = max(rests.values(), default=0)
        rests |= {player: max(rests.get(player, 0) + 1, most) for _, player in bench}
    seats = Seat.objects.filter(lobby__night=night, lobby__status=Lobby.Status.PLAYED)
    return Turns(sat_out=rests, played=Counter(seats.values_list("player", flat=True)))


def _benched(night: Night) -> list[tuple[int, int]]:
    bench = BenchSeat.objects.filter(lobby__night=night, lobby__status=Lobby.Status.PLAYED)
    return list(bench.order_by("lobby_id").values_list("lobby", "player"))
