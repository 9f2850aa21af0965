import pytest

from evenside.discord_links import servers
from evenside.webhooks.services import set_discord_channel
from league.models import Role
from league.services.players import create_player
from tests.evenside.discord.stand_in import StandIn
from tests.evenside.discord.support import APPLICATION, GUILD, WEBHOOK, Discord
from tests.support.leagues import ACTOR, add_member, settle


@pytest.fixture(autouse=True)
def stand_in(settings):
    with StandIn().running() as server:
        settings.DISCORD_API_URL, settings.DISCORD_BOT_TOKEN = server.url, ""
        yield server
    assert not server.faults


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
    set_discord_channel(league, ACTOR, WEBHOOK)
    settle()
    stand_in.heard.clear()
    return stand_in


@pytest.fixture
def bot(guild, stand_in, settings, clock):
    """The stand-in, for a site that has a bot. `clock.shift` passes its pauses."""
    settings.DISCORD_BOT_TOKEN = "bot-secret"
    return stand_in
