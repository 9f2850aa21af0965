"""Games with players' stats."""

import random
from dataclasses import replace

from league.services.games import record_game
from league.services.imports import import_games
from ratings.services.configuration import track_system
from tests.support.leagues import ACTOR, NAMES, random_results, result, settle


def with_stats(game, line_of):
    teams = (replace(team, stats=tuple(map(line_of, team.players))) for team in game.teams)
    return replace(game, teams=tuple(teams))


def play_with_stats(mode, lines):
    """The first player named beats the second."""
    return record_game(mode, ACTOR, with_stats(result(*lines), lines.get), create_players=True)


def add_shooter_history(mode, count, names=NAMES):
    """Names later in the list get more kills."""
    rng = random.Random(0)

    def line_of(name):
        return {"kills": 5 + names.index(name) + rng.randrange(3), "deaths": 10, "rounds": 20}

    games = [with_stats(game, line_of) for game in random_results(count, names=names)]
    import_games(mode, ACTOR, games, name="stats.csv", stat_names=["kills", "deaths", "rounds"])
    track_system(mode, ACTOR, "sbipr")
    settle()
    mode.refresh_from_db()
