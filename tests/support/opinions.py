from league.actors import Actor
from league.models import Role
from ratings.queries.leaderboard import leaderboard
from ratings.services.opinions import give_opinion
from tests.support.leagues import NAMES, settle

# The histories of `random_results` have the later names stronger.
TRUE_ORDER = NAMES[::-1]


def as_player(player):
    return Actor(player.name, Role.PLAYER, player)


def opine(mode, authors, order=TRUE_ORDER):
    players = {player.name: player for player in mode.league.players.all()}
    for author in authors:
        give_opinion(mode, as_player(players[author]), [[players[name]] for name in order])


def means(mode):
    """By name, strongest first, once the ratings have caught up."""
    settle()
    return {row.name: row.mean for row in leaderboard(mode).rows}
