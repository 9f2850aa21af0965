import pytest

from evenside.discord_links import servers
from league.models import Role
from league.services.players import create_player
from tests.evenside.discord.support import APPLICATION, GUILD, WEBHOOK, Discord, StandIn
from tests.support.leagues import ACTOR, add_member, settle


@pytest.fixture(autouse=True)
def stand_in(settings):
    server = StandIn()
    settings.DISCORD_API_URL = server.url
    yield server
    server.shutdown()
    server.server_close()


@pytest.fixture
def discord(settings, db):
    discord = Discord()
    settings.DISCORD_PUBLIC_KEY, settings.DISCORD_APPLICATION_ID = discord.public_key, APPLICATION
    return discord


@pytest.fixture
def guild(discord, league):
    """Discord, with its server bound to the league."""
    servers.bind_server(servers.issue_binding_code(league, ACTOR), GUILD, ACTOR)
    return discord


@pytest.fixture
def organizer(guild, league):
    member = guild.user("Otto")
    user = add_member(league, "otto", Role.ORGANIZER)
    create_player(league, ACTOR, "Otto", discord_id=member.id, user=user)
    return member


@pytest.fixture
def channel(league, stand_in):
    """The stand-in, once it has heard the greeting."""
    servers.set_webhook(league, ACTOR, WEBHOOK)
    settle()
    stand_in.heard.clear()
    return stand_in
