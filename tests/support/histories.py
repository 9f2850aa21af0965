"""Seeded histories with every kind of game, and a plain reading of them to test against."""

import random
from dataclasses import replace
from datetime import timedelta

from league.queries.games import result_of
from league.results import GameResult, TeamResult, checked
from league.services.games import edit_game, void_game
from league.services.imports import import_games
from tests.support.leagues import ACTOR, NAMES, START, settle


def mixed_game(rng, names, high_score_wins):
    """Two to four teams; draws, tie-breaks, games without scores and unrated games among them."""
    count = rng.choice([2, 2, 2, 3, 4])
    size = rng.randint(1, min(2, len(names) // count))
    seated = rng.sample(names, count * size)
    teams = []
    for number in range(count):
        players = tuple(seated[number::count])
        stats = tuple({"goals": rng.randint(0, 9)} if rng.random() < 0.7 else {} for _ in players)
        teams.append(TeamResult(players, None, rng.randint(0, 6), stats))
    game = checked(GameResult(tuple(teams), rated=rng.random() > 0.1), high_score_wins=high_score_wins)
    if game.is_level and rng.random() < 0.5:
        teams = [replace(team, rank=rank) for rank, team in enumerate(game.teams, 1)]
        return replace(game, teams=tuple(teams))
    if rng.random() < 0.2:
        return replace(game, teams=tuple(replace(team, score=None) for team in game.teams))
    return game


def add_mixed_history(mode, days, seed):
    """Four of the players meet on each day. Afterwards some games are voided, and some edited."""
    rng, games = random.Random(seed), []
    for day in range(days):
        present = rng.sample(NAMES, 4)
        for hour in range(rng.randint(2, 6)):
            when = START + timedelta(days=7 * day, minutes=20 * hour)
            games.append(replace(mixed_game(rng, present, mode.high_score_wins), played_at=when))
    import_games(mode, ACTOR, games, name="history.csv")
    settle()
    changed_games = rng.sample(list(mode.games.all()), 4)
    edited, voided = changed_games[:2], changed_games[2:]
    for game in edited:
        changed = replace(mixed_game(rng, NAMES, mode.high_score_wins), played_at=game.played_at)
        edit_game(game, ACTOR, changed, create_players=True)
    for game in voided:
        void_game(game, ACTOR)
    settle()


def counted_games(mode):
    """(game, result), oldest first."""
    games = sorted(mode.games.all(), key=lambda game: (game.sort_time, game.pk))
    return [(game, result_of(game)) for game in games if not game.is_voided]


def team_of(result, name):
    return next((team for team in result.teams if name in team.players), None)


def letter_of(result, name):
    """W, D or L."""
    best = min(team.rank for team in result.teams)
    first = [team for team in result.teams if team.rank == best]
    if team_of(result, name) not in first:
        return "L"
    return "W" if len(first) == 1 else "D"
