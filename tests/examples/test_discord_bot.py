"""The example bot against a live server. Discord's side is a stand-in, and the bot never logs in."""

import asyncio
import itertools
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace
from unittest.mock import AsyncMock

import pytest
from discord import HTTPException, app_commands

from examples.discord_bot import Bot, Evenside
from tests.support.queues import make_queue

NAMES = {11: "Ana", 22: "**Bo**", 33: "@everyone", 44: "Ana"}


class Server:
    """Runs commands as discord.py does: the group's check, the command, and on an error its handler."""

    def __init__(self, address, key):
        self.bot, self.ids = Bot(Evenside(address, key), channel=1), itertools.count(1)
        self.bot.channel = AsyncMock()
        self.play = self.bot.tree.get_command("play")

    def run(self, coroutine):
        # Playwright may have an event loop in this thread.
        with ThreadPoolExecutor(1) as pool:
            return pool.submit(asyncio.run, coroutine).result()

    def command(self, user, name, **options):
        interaction = AsyncMock(id=next(self.ids), user=SimpleNamespace(id=user, display_name=NAMES[user]))

        async def invoke():
            await self.play.interaction_check(interaction)
            try:
                await self.play.get_command(name)._do_call(interaction, options)
            except app_commands.AppCommandError as error:
                await self.play.on_error(interaction, error)

        self.run(invoke())
        interaction.response.defer.assert_awaited_once()
        return interaction.followup.send.await_args.args[0]

    def news(self):
        self.bot.channel.reset_mock()
        self.run(self.bot.announce())
        return [call.args[0] for call in self.bot.channel.send.await_args_list]


@pytest.fixture
def server(live_server, transactional_db, api):
    return Server(live_server.url + api.prefix, api.secret)


def test_a_game_from_joining_to_the_leaderboard(server, mode):
    assert server.news() == []
    assert server.command(11, "join") == "Name a queue: none is open."
    make_queue(mode, "Duel", team_size=1)
    assert server.command(11, "join") == "Duel: Waiting for 1 more player."
    assert server.command(44, "join") == "There is already a player called Ana."
    assert server.command(11, "leave") == "You are in no queue."
    assert server.command(11, "ready") == "You have no game that is waiting for that."

    for user in (11, 22):
        server.command(user, "join", queue="duel")
    assert server.news() == ["A game in Duel! <@11> <@22>: /play ready or /play decline."]
    assert server.command(11, "decline") == "You have left every queue."
    assert server.news() == ["The game is off. Dropped: <@11>. The rest keep their places."]

    server.command(33, "join")
    assert [server.command(user, "ready") for user in (22, 33)] == ["You are ready."] * 2
    assert server.command(22, "status").startswith("You are playing in lobby")
    assert server.news()[-1] == "Blue (50%): \\*\\*Bo\\*\\*\nOrange (50%): @\u200beveryone"

    assert server.command(22, "report", winner="Blue") == "Blue won: pending."
    assert server.command(33, "dispute", reason="Lag") == "Blue won: disputed."
    assert server.command(33, "confirm") == "Blue won: confirmed."
    assert server.news()[-1].endswith("Blue won. Confirmed.")
    assert server.command(11, "leaderboard").startswith("1. \\*\\*Bo\\*\\* ")


@pytest.mark.parametrize(("status", "is_tried_again"), [(400, False), (503, True)])
def test_a_message_that_discord_will_never_take_blocks_no_other(server, mode, status, is_tried_again):
    server.news()
    make_queue(mode, "Duel", team_size=1)
    for user in (11, 22):
        server.command(user, "join")
    server.bot.channel.send.side_effect = HTTPException(SimpleNamespace(status=status, reason=""), "No")
    [refused] = server.news()
    server.bot.channel.send.side_effect = None
    assert server.news() == [refused] * is_tried_again


@pytest.mark.parametrize(("commands", "endpoint"), [(["join", "play"], None), ([], "https://example.com/")])
def test_it_leaves_the_commands_of_an_application_in_use_alone(commands, endpoint):
    server = Server("", "")
    server.bot.tree.fetch_commands = AsyncMock(return_value=[SimpleNamespace(name=name) for name in commands])
    server.bot.application_info = AsyncMock(return_value=SimpleNamespace(interactions_endpoint_url=endpoint))
    server.bot.tree.sync = AsyncMock()
    with pytest.raises(SystemExit, match="in use"):
        server.run(server.bot.setup_hook())
    server.bot.tree.sync.assert_not_awaited()
