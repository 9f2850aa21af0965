"""Pools of players, and rounds made of them."""

from league.services.players import create_player
from matchmaking.rounds.ordering import order_round
from matchmaking.rounds.shown import show_round
from tests.support.leagues import ACTOR, settle


def crowd(league, count, first=0):
    """P00 is the weakest, and each next player is a little stronger."""
    return [
        create_player(league, ACTOR, f"P{number:02}", first_guess=3 * (number / 100) ** 1.1 - 1)
        for number in range(first, first + count)
    ]


def draft(mode, players, **options):
    job = order_round(mode, ACTOR, players, **{"team_size": 2, "seed": 1} | options)
    settle()
    job.refresh_from_db()
    assert job.is_done, job.error
    return job.round


def lineups(round):
    return [[set(team.names) for team in lobby.teams] for lobby in show_round(round).lobbies]


def benched(round):
    return [seat.player for seat in show_round(round).bench]
