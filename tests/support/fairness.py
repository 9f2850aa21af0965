"""Histories with something for the fairness reports to find."""

import csv
import io
import random

from league.services.imports import import_games
from ratings.services.configuration import update_rating_settings
from tests.support.leagues import ACTOR, result, settle


def keep_apart(mode):
    """Ana and Bo never share a team in 80 games. Nobody's rating moves, so ratings cannot explain it."""
    update_rating_settings(mode, ACTOR, official_system="elo")
    rng, others, games = random.Random(0), [f"P{n}" for n in range(14)], []
    for _ in range(80):
        six = rng.sample(others, 6)
        games.append(result(" ".join(["Ana", *six[:3]]), " ".join(["Bo", *six[3:]]), ranks=[1, 1]))
    import_games(mode, ACTOR, games, name="apart.csv")
    settle()


def ready(client, path):
    """The answer once the report has been worked out."""
    client.get(path)
    settle()
    return client.get(path)


def rows_of(response):
    assert response["Content-Type"].startswith("text/csv")
    return list(csv.DictReader(io.StringIO(response.content.decode("utf-8-sig"))))
