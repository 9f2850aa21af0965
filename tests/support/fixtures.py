import pytest
from django.core.cache import caches
from django.test import Client
from django.utils import timezone
from rest_framework.test import APIClient

from league.models import Role
from league.queries.leagues import find_mode
from league.services.keys import create_api_key
from league.services.leagues import create_league
from league.services.players import update_player
from tests.support.leagues import ACTOR, NAMES, add_member, add_players


@pytest.fixture
def league(db):
    """Private, with the slug "crew"."""
    caches["process"].clear()
    return create_league(ACTOR, "Crew")


@pytest.fixture
def mode(league):
    return find_mode(league)


@pytest.fixture
def players(league):
    return {player.name: player for player in add_players(league, NAMES)}


@pytest.fixture
def owner(league):
    return add_member(league, "olive", Role.OWNER)


@pytest.fixture
def owner_client(client, owner):
    client.force_login(owner)
    return client


@pytest.fixture
def clock(time_machine):
    """It runs on from now, and can be moved."""
    time_machine.move_to(timezone.now())
    return time_machine


def client_of(league, player):
    user, client = add_member(league, player.name.lower(), Role.PLAYER), Client()
    update_player(player, ACTOR, user=user)
    client.force_login(user)
    return client


class LeagueAPI(APIClient):
    """Takes paths below the league's own, such as "games/", and sends JSON."""

    default_format = "json"

    def __init__(self, league, *, can_write=True):
        super().__init__()
        self.prefix = f"/api/v1/leagues/{league.slug}/"
        self.key, self.secret = create_api_key(league, ACTOR, "Bot", can_write=can_write)
        self.credentials(HTTP_AUTHORIZATION=f"Bearer {self.secret}")

    def generic(self, method, path, *args, **kwargs):
        path = path if path.startswith(("/", "http")) else self.prefix + path
        return super().generic(method, path, *args, **kwargs)


@pytest.fixture
def api(league):
    return LeagueAPI(league)
