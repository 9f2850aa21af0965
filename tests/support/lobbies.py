"""Short ways to make lobbies of players who are given by name."""

from league.services.players import with_guests
from matchmaking.lobbies.making import make_lobby, open_alone
from matchmaking.lobbies.matchups import TeamOrder
from matchmaking.lobbies.seating import Seating
from matchmaking.lobbies.shapes import Shape
from ratings.queries.ladders import load_forecaster, official_ladder


def create_lobby(mode, actor, names, *, teams=2, sizes=(), equal=False, create_guests=False, **options):
    with with_guests(mode.league, actor, names, create=create_guests) as players:
        return make_lobby(mode, actor, TeamOrder(players, Shape(teams, tuple(sizes), equal), **options))


def start_draft(mode, actor, names, captains="rating", **options):
    return create_lobby(mode, actor, names, captains=captains, **options)


def lobby_of(mode, actor, teams):
    """Of ready-made teams, given as ids."""
    forecaster = load_forecaster(official_ladder(mode), [player for team in teams for player in team])
    return open_alone(mode, actor, Seating(forecaster=forecaster, teams=teams))
