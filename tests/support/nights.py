"""Short ways to run a night."""

from matchmaking.lobbies import making as lobbies
from matchmaking.lobbies.queries import seats_by_team
from matchmaking.lobbies.shapes import Shape
from matchmaking.nights import services as nights
from tests.support.leagues import ACTOR, NAMES


def begin(mode, names=NAMES, **shape):
    return nights.take_attendance(mode, ACTOR, names, Shape(**shape), create_guests=True)


def play_next(night, way="reshuffle", ranks=None):
    """Unless told otherwise, the teams finish in their own order."""
    lobby = nights.NEXT_TEAMS[way](night, ACTOR)
    lobbies.record_result(lobby, ACTOR, ranks=ranks or range(1, len(lobby.chances) + 1))
    return lobby


def teams_of(lobby):
    return [{seat.player.name for seat in seats} for seats in seats_by_team(lobby)]


def bench_of(lobby):
    return {seat.player.name for seat in lobby.bench.all()}


def together(lobby, *names):
    return any(set(names) <= team for team in teams_of(lobby))
