"""Signatures, repeats and late answers."""

from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from django.core.management import CommandError, call_command

from evenside.discord import interactions
from evenside.webhooks import discord_api
from evenside.webhooks.client import Answer
from league.services.changes import writing
from matchmaking.lobbies import making as lobbies
from tests import settings as test_settings
from tests.evenside.discord.support import APPLICATION, Reply
from tests.support.leagues import play
from tests.support.queues import line, make_queue
from tests.support.servers import wait_until


def test_without_a_stand_in_tests_have_nowhere_to_send(settings):
    settings.DISCORD_API_URL = test_settings.DISCORD_API_URL
    assert settings.DISCORD_API_URL == ""
    assert discord_api.call("POST", ["x"], {}).summary == "DISCORD_API_URL is empty."


def test_a_ping(discord):
    assert discord.post({"type": 1}).json() == {"type": 1}


@pytest.mark.parametrize("how", [{"key": Ed25519PrivateKey.generate()}, {"age": 305}, {"age": -305}])
def test_forged_and_stale_interactions_do_nothing(guild, league, how):
    assert guild.post(guild.user("Ana").command("rank"), **how).status_code == 401
    assert not league.players.exists()


@pytest.mark.parametrize("signature", ["", "zz", "é", "ab" * 64])
def test_malformed_signatures(discord, client, signature):
    headers = {"X-Signature-Ed25519": signature, "X-Signature-Timestamp": "soon"}
    assert client.post("/discord/interactions/", {}, "application/json", headers=headers).status_code == 401


def test_a_site_without_a_key_takes_nothing(discord, settings):
    settings.DISCORD_PUBLIC_KEY = ""
    assert discord.post({"type": 1}).status_code == 401


@pytest.mark.parametrize("body", [b"", b"\xff", b"[]", b'{"type": 2}', b'{"type": 5, "data": 1}'])
def test_signed_nonsense(discord, body):
    assert discord.post(body).status_code == 400


def test_a_repeat_does_nothing(guild, organizer, mode):
    play(mode, "Ana", "Bo")
    play(mode, "Ana", "Bo")
    undo = organizer.command("undo")
    guild.post(undo)
    assert Reply(guild.post(undo).json()).text == "That has been done already."
    assert mode.games.confirmed().count() == 1


@pytest.fixture
def impatient(transactional_db, monkeypatch):
    """With real commits, so that commands run in threads of their own."""
    monkeypatch.setattr(interactions, "PATIENCE_SECONDS", 0.05)
    monkeypatch.setattr(Answer, "pause", lambda self, attempts: timedelta())
    with ThreadPoolExecutor(1) as answering:
        monkeypatch.setattr(interactions, "_late_answers", answering)
        yield answering


def heard_by(stand_in, count):
    wait_until(lambda: len(stand_in.heard) >= count, "the late answer")
    return [(each.method, each.path.rpartition("/")[2], each.body["content"]) for each in stand_in.heard]


def test_a_locked_database_defers_the_answer_and_the_command_runs_once(impatient, guild, mode, stand_in):
    queue, ana = make_queue(mode), guild.user("Ana")
    asked = ana.command("join")
    stand_in.answers = [(404, {}), (503, {}), (None, None)]
    with writing(mode.league), ThreadPoolExecutor(1) as other_connection:
        reply = Reply(other_connection.submit(guild.post, asked).result().json())
        assert (reply.type, reply.is_private, line(queue), stand_in.heard) == (5, True, [], [])
    said = "**Ana** joined 2v2: 1 waiting, and a game takes 4."
    assert heard_by(stand_in, 5) == [("PATCH", "@original", said)] * 4 + [("POST", asked["token"], said)]
    assert line(queue) == ["Ana"]


def test_a_late_answer_that_is_private_stays_so(impatient, guild, league, stand_in):
    with writing(league), ThreadPoolExecutor(1) as other_connection:
        assert other_connection.submit(guild.user("Ana").says, "login").result().is_private
    [(method, _, said)] = heard_by(stand_in, 1)
    impatient.shutdown()
    assert method == "PATCH" and "/link/" in said and len(stand_in.heard) == 1


def test_a_command_that_fails_is_still_answered(transactional_db, organizer, players, monkeypatch):
    monkeypatch.setattr(interactions, "PATIENCE_SECONDS", 60)
    monkeypatch.setattr(lobbies, "plan_teams", lambda *args, **kwargs: 1 / 0)
    reply = organizer.says("teams", players="Ana, Bo")
    assert reply.is_private and reply.text.startswith("Something went wrong.")


def test_registering_the_commands(discord, settings, stand_in):
    with pytest.raises(CommandError, match="Set DISCORD_BOT_TOKEN"):
        call_command("register_discord_commands")
    settings.DISCORD_BOT_TOKEN = "bot-secret"
    call_command("register_discord_commands", "--server", "12")
    [request] = stand_in.heard
    assert (request.method, request.path) == ("PUT", f"/api/applications/{APPLICATION}/guilds/12/commands")
    assert request.headers["Authorization"] == "Bot bot-secret"
    wanted = "join leave queue ready teams report confirm dispute rank leaderboard undo bind claim login"
    assert {command["name"] for command in request.body} >= set(wanted.split())
    for command in request.body:
        required = [option["required"] for option in command["options"]]
        assert required == sorted(required, reverse=True)
        assert all(0 < len(each["description"]) <= 100 for each in [command, *command["options"]])

    stand_in.answers = [(401, {})]
    with pytest.raises(CommandError, match="Check DISCORD_BOT_TOKEN"):
        call_command("register_discord_commands")
