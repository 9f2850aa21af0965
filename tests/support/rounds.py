"""Pools of players, and rounds made of them."""

from matchmaking.rounds.ordering import order_round
from matchmaking.rounds.shown import ShownRound
from tests.support.leagues import ACTOR, add_players, settle


def crowd(league, count, first=0):
    """P00 is the weakest, and each next player is a little stronger."""
    numbers = range(first, first + count)
    return add_players(league, [f"P{n:02}" for n in numbers], [3 * (n / 100) ** 1.1 - 1 for n in numbers])


def draft(mode, players, **options):
    job = order_round(mode, ACTOR, players, **{"team_size": 2, "seed": 1} | options)
    settle()
    job.refresh_from_db()
    assert job.is_done, job.error
    return job.round


def lineups(round):
    return [[set(team.names) for team in lobby.teams] for lobby in ShownRound(round).lobbies]


def benched(round):
    return [round.league.players.get(pk=seat.id) for seat in ShownRound(round).bench]
