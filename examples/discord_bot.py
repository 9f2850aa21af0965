"""A Discord bot for a league's two-team queues. It only calls out, so its host needs no public address.

pip install discord.py
export EVENSIDE_API=http://localhost:8000/api/v1/leagues/my-league/
export EVENSIDE_KEY=...        # from `evenside create_api_key --league my-league`
export DISCORD_BOT_TOKEN=...   # of an application of its own, not the site's
export DISCORD_CHANNEL=...     # the id of the channel to play in
python examples/discord_bot.py
"""

import logging
import os
from collections.abc import AsyncIterator
from http import HTTPStatus
from typing import Any, Literal

import aiohttp
import discord
from discord import app_commands
from discord.ext import tasks

MESSAGE_LIMIT = 2000
TEAMS = ("Blue", "Orange", "Green", "Purple")
RANKS = {"Blue": [1, 2], "Orange": [2, 1], "Draw": [1, 1]}
NEWS = (
    "ready_check.started,ready_check.failed,lobby.created,lobby.changed,"
    "report.made,report.corrected,report.confirmed"
)


class RefusedError(Exception):
    """Evenside's own sentence, fit to show to the player."""


class Evenside:
    def __init__(self, address: str, key: str) -> None:
        self.address, self.key = address.rstrip("/") + "/", key
        self.cursor: int | None = None

    async def call(self, path: str, body: Any = None, acting: discord.Interaction | None = None) -> Any:
        """A GET, or with a body a POST. For an interaction, its user's own permissions apply."""
        headers = {"Authorization": f"Bearer {self.key}"}
        if acting:
            headers |= {"On-Behalf-Of": f"discord:{acting.user.id}", "Idempotency-Key": str(acting.id)}
        method, timeout = "GET" if body is None else "POST", aiohttp.ClientTimeout(total=30)
        async with aiohttp.request(
            method, self.address + path, json=body, headers=headers, timeout=timeout
        ) as answer:
            data = await answer.json()
        if not answer.ok:
            raise RefusedError(data["message"])
        return data

    async def news(self) -> AsyncIterator[str]:
        """What has happened since the last call. The cursor moves on only once a message has been sent."""
        if self.cursor is None:
            self.cursor = (await self.call(""))["cursor"]
        for event in (await self.call(f"events/?after={self.cursor}&action={NEWS}"))["results"]:
            try:
                yield await self._describe(event["action"], event["subject_id"])
            except RefusedError as refusal:
                logging.warning("Skipped event %s: %s", event["id"], refusal)
            self.cursor = event["id"]

    async def _describe(self, action: str, subject: int) -> str:
        if action.startswith("lobby."):
            teams = (await self.call(f"lobbies/{subject}/"))["teams"]
            return "\n".join(
                f"{name} ({team['win_probability']:.0%}): {plain(', '.join(team['players']))}"
                for name, team in zip(TEAMS, teams, strict=False)
            )
        if action.startswith("report."):
            summary = (await self.call(f"reports/{subject}/"))["summary"]
            state = (
                "Confirmed." if action == "report.confirmed" else "Players: /play confirm or /play dispute."
            )
            return f"Lobby {subject}: {summary}. {state}"
        check = await self.call(f"ready-checks/{subject}/")
        players = " ".join(mention(each["player"]) for each in check["called"])
        if action == "ready_check.started":
            return f"A game in {plain(check['queue_name'])}! {players}: /play ready or /play decline."
        return f"The game is off. Dropped: {players or 'nobody'}. The rest keep their places."


def plain(text: str) -> str:
    """Players choose their own names, which must format nothing and ping nobody."""
    return discord.utils.escape_markdown(text, ignore_links=False).replace("@", "@\u200b")


def mention(player: dict[str, Any]) -> str:
    return f"<@{player['discord_id']}>" if player["discord_id"] else plain(player["name"])


class Play(app_commands.Group):
    """Queue for a game, and report how it went."""

    def __init__(self, evenside: Evenside) -> None:
        super().__init__()
        self.call = evenside.call

    async def interaction_check(self, interaction: discord.Interaction) -> bool:
        # Discord allows three seconds for a first answer.
        await interaction.response.defer(ephemeral=True)
        return True

    async def on_error(self, interaction: discord.Interaction, error: app_commands.AppCommandError) -> None:
        refused = isinstance(error.__cause__, RefusedError)
        await say(interaction, str(error.__cause__) if refused else "Evenside did not answer. Try again.")

    @app_commands.command(description="Join a queue")
    async def join(self, interaction: discord.Interaction, queue: str = "") -> None:
        user, queues = (
            interaction.user,
            [each for each in (await self.call("queues/"))["results"] if each["is_open"]],
        )
        found = [each for each in queues if queue.casefold() in ("", each["name"].casefold())]
        if len(found) != 1:
            raise RefusedError(
                f"Name a queue: {', '.join(each['name'] for each in queues) or 'none is open'}."
            )
        if not (await self.call(f"players/?player=discord:{user.id}"))["results"]:
            await self.call("players/", {"name": user.display_name, "discord_id": str(user.id)})
        await say(interaction, in_words(await self.call(f"queues/{found[0]['id']}/join/", {}, interaction)))

    @app_commands.command(description="Leave every queue")
    async def leave(self, interaction: discord.Interaction) -> None:
        await say(interaction, in_words(await self.call("queues/leave/", {}, interaction)))

    @app_commands.command(description="See why you have no game yet")
    async def status(self, interaction: discord.Interaction) -> None:
        await say(interaction, in_words(await self.call("queues/standing/", acting=interaction)))

    @app_commands.command(description="Say that you are ready")
    async def ready(self, interaction: discord.Interaction) -> None:
        check = await self._own(interaction, "ready_check")
        await self.call(f"ready-checks/{check['id']}/ready/", {}, interaction)
        await say(interaction, "You are ready.")

    @app_commands.command(description="Turn the game down, and leave every queue")
    async def decline(self, interaction: discord.Interaction) -> None:
        check = await self._own(interaction, "ready_check")
        await self.call(f"ready-checks/{check['id']}/decline/", {}, interaction)
        await say(interaction, "You have left every queue.")

    @app_commands.command(description="Report who won your game")
    async def report(
        self, interaction: discord.Interaction, winner: Literal["Blue", "Orange", "Draw"]
    ) -> None:
        body = {"lobby": await self._own(interaction, "to_report"), "ranks": RANKS[winner]}
        await self._answer(interaction, "reports/", body)

    @app_commands.command(description="Confirm the reported result")
    async def confirm(self, interaction: discord.Interaction) -> None:
        await self._answer(interaction, f"reports/{await self._own(interaction, 'to_confirm')}/confirm/", {})

    @app_commands.command(description="Send the reported result to the organizers")
    async def dispute(self, interaction: discord.Interaction, reason: str = "") -> None:
        lobby = await self._own(interaction, "to_confirm")
        await self._answer(interaction, f"reports/{lobby}/dispute/", {"reason": reason})

    @app_commands.command(description="The top ten")
    async def leaderboard(self, interaction: discord.Interaction) -> None:
        rows = (await self.call("leaderboard/?limit=10"))["results"]
        lines = [f"{place}. {row['name']} {row['rating']:.0f}" for place, row in enumerate(rows, 1)]
        await say(interaction, "\n".join(lines) or "Nobody has played yet.")

    async def _own(self, interaction: discord.Interaction, what: str) -> Any:
        if found := (await self.call("queues/standing/", acting=interaction))[what]:
            return found
        raise RefusedError("You have no game that is waiting for that.")

    async def _answer(self, interaction: discord.Interaction, path: str, body: Any) -> None:
        report = await self.call(path, body, interaction)
        await say(interaction, f"{report['summary']}: {report['status']}.")


def in_words(standing: dict[str, Any]) -> str:
    if standing["lobby"]:
        return f"You are playing in lobby {standing['lobby']}."
    lines = [f"{ticket['queue_name']}: {ticket['reason']['message']}" for ticket in standing["tickets"]]
    return "\n".join(lines) or "You are in no queue."


async def say(interaction: discord.Interaction, text: str) -> None:
    await interaction.followup.send(plain(text)[:MESSAGE_LIMIT])


class Bot(discord.Client):
    def __init__(self, evenside: Evenside, channel: int) -> None:
        only_users = discord.AllowedMentions(everyone=False, roles=False)
        super().__init__(intents=discord.Intents(guilds=True), allowed_mentions=only_users)
        self.evenside, self.channel = evenside, self.get_partial_messageable(channel)
        self.tree = app_commands.CommandTree(self)
        self.tree.add_command(Play(evenside))

    async def setup_hook(self) -> None:
        # Syncing replaces all of an application's commands, and one with an endpoint hears none by gateway.
        others = [command.name for command in await self.tree.fetch_commands() if command.name != "play"]
        if others or (await self.application_info()).interactions_endpoint_url:
            raise SystemExit("That Discord application is in use. Make another one for this bot.")
        await self.tree.sync()
        self.announce.start()

    @tasks.loop(seconds=2)
    async def announce(self) -> None:
        try:
            async for text in self.evenside.news():
                await self._post(text)
        except (RefusedError, aiohttp.ClientError, TimeoutError, discord.HTTPException) as error:
            logging.warning("Announcements will be tried again: %s", error)

    async def _post(self, text: str) -> None:
        try:
            await self.channel.send(text[:MESSAGE_LIMIT])
        except discord.HTTPException as error:
            # The same message would be refused for ever, and hold up all that follow.
            if error.status != HTTPStatus.BAD_REQUEST:
                raise
            logging.warning("Discord refused an announcement: %s", error)


if __name__ == "__main__":
    league = Evenside(os.environ["EVENSIDE_API"], os.environ["EVENSIDE_KEY"])
    Bot(league, int(os.environ["DISCORD_CHANNEL"])).run(os.environ["DISCORD_BOT_TOKEN"])
