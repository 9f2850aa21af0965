"""Short ways to run a night."""

from league.queries.players import find_players
from league.services.players import with_guests
from matchmaking.lobbies.queries import seats_by_team
from matchmaking.lobbies.results import record_result
from matchmaking.lobbies.shapes import Shape
from matchmaking.nights.queries import coming_night
from matchmaking.nights.services import change_night
from matchmaking.nights.teams import NEXT_TEAMS, reshuffle
from tests.support.leagues import ACTOR, NAMES


def begin(mode, names=NAMES, **shape):
    with with_guests(mode.league, ACTOR, names) as players:
        return change_night(coming_night(mode), ACTOR, arrived=players, left=None, shape=Shape(**shape))


def come_and_go(night, *, arrived=(), left=()):
    came, went = (find_players(night.league, names) for names in (arrived, left))
    return change_night(night, ACTOR, arrived=came, left=went)


def draft_next(night, actor, captains="rating", **options):
    return reshuffle(night, actor, captains=captains, **options)


def play_next(night, way="reshuffle", ranks=None):
    """Unless told otherwise, the teams finish in their own order."""
    lobby = NEXT_TEAMS[way](night, ACTOR)
    record_result(lobby, ACTOR, ranks=ranks or range(1, len(lobby.chances) + 1))
    return lobby


def teams_of(lobby):
    return [
        {seat.player.name for seat in seats} for seats in seats_by_team(type(lobby).objects.get(pk=lobby.pk))
    ]


def bench_of(lobby):
    return set(lobby.turn.bench.values_list("player__name", flat=True))


def together(lobby, *names):
    return any(set(names) <= team for team in teams_of(lobby))
