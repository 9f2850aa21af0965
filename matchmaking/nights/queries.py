from django.db.models import Exists, OuterRef, Q

from league.models import Mode, Player
from matchmaking.lobbies.shapes import Shape
from matchmaking.models import BenchSeat, Lobby, Night, Seat
from matchmaking.models.lobbies import LobbyQuerySet


def live_night(mode: Mode) -> Night | None:
    return mode.nights.live().first()


def coming_night(mode: Mode) -> Night:
    """Tonight. If it has not begun, an unsaved night with the last one's shape."""
    last = mode.nights.first()
    if last is None:
        return Night(league=mode.league, mode=mode, lot=mode.pk)
    if last.is_live:
        return last
    return Night(
        league=mode.league, mode=mode, lot=last.lot + 1, teams=last.teams, sizes=last.sizes, equal=last.equal
    )


def shape_of(night: Night | None) -> Shape:
    return Shape(night.teams, tuple(night.sizes), night.equal) if night else Shape()


def players_here(night: Night) -> list[Player]:
    return list(Player.objects.filter(attendances__night=night, attendances__left_at=None))


def ids_here(night: Night) -> set[int]:
    return set(night.attendances.filter(left_at=None).values_list("player", flat=True))


def players_gone(night: Night | None) -> list[Player]:
    gone = Player.objects.filter(attendances__night=night, attendances__left_at__isnull=False)
    return list(gone) if night else []


def lobbies_of(night: Night) -> LobbyQuerySet:
    return Lobby.objects.filter(turn__night=night)


def single_lobbies(night: Night) -> LobbyQuerySet:
    """Those that are a turn by themselves."""
    return lobbies_of(night).filter(number=None)


def last_players(mode: Mode) -> set[int]:
    """Who is here tonight. Else everyone who came last time: to the last night, lobby or game."""
    night, lobby = mode.nights.first(), mode.lobbies.select_related("turn").first()
    if night and night.is_live and night.attendances.exists():
        return ids_here(night)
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
