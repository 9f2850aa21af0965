import pytest

from league.services.players import create_player
from tests.support.leagues import ACTOR


@pytest.fixture
def twelve(league, players):
    return players | {name: create_player(league, ACTOR, name) for name in ("Ivo", "Jo", "Kit", "Lu")}
