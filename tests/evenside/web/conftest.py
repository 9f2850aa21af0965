import pytest

from league.models import Role
from league.services.players import update_player
from tests.support.leagues import ACTOR, add_member


@pytest.fixture
def ana(phone_of, league, players):
    user = add_member(league, "ana", Role.PLAYER)
    update_player(players["Ana"], ACTOR, user=user)
    return user
