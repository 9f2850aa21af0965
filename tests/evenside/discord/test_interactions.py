"""Signatures, repeats and deferred work."""

from datetime import timedelta

import pytest
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from django.core.management import CommandError, call_command
from django.utils import timezone

from evenside.models.discord import DiscordInteraction
from evenside.webhooks import client as discord_client
from matchmaking.lobbies import making as lobbies
from tests import settings as test_settings
from tests.evenside.discord.support import APPLICATION, Reply
from tests.support.leagues import play, settle


def test_without_a_stand_in_tests_have_nowhere_to_send(settings):
    settings.DISCORD_API_URL = test_settings.DISCORD_API_URL
    assert settings.DISCORD_API_URL == ""
    assert discord_client.send("POST", ["x"], {}).summary == "DISCORD_API_URL is empty."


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


def test_slow_work_waits_in_the_database_and_is_done_once(guild, organizer, league, players, stand_in):
    asked = organizer.command("teams", players=f"Ana, Bo, Cy <@{organizer.id}>")
    assert guild.post(asked).json() == {"type": 5}
    guild.post(asked)
    assert not league.lobbies.exists()

    stand_in.answers = [(404, {}), (503, {}), (None, None)]
    for _ in range(4):
        DiscordInteraction.objects.exclude(due_at=None).update(due_at=timezone.now())
        settle()
    path = f"/api/webhooks/{APPLICATION}/{asked['token']}/messages/@original"
    assert [(each.method, each.path) for each in stand_in.heard] == [("PATCH", path)] * 4
    assert f"Lobby {league.lobbies.get().pk}" in stand_in.heard[-1].body["content"]
    assert asked["token"] not in str(list(DiscordInteraction.objects.values()))


def test_work_that_a_dying_worker_had_done_is_not_done_again(guild, organizer, league, players, stand_in):
    organizer.says("teams", players="Ana, Bo")
    before = DiscordInteraction.objects.get()
    settle()
    before.save()
    settle()
    assert (len(stand_in.heard), league.lobbies.count()) == (2, 1)


def test_work_that_can_no_longer_be_answered_is_dropped(organizer, league, players, stand_in):
    organizer.says("teams", players="Ana, Bo")
    DiscordInteraction.objects.update(received_at=timezone.now() - timedelta(minutes=16))
    settle()
    assert not league.lobbies.exists() and not stand_in.heard


def test_slow_work_that_fails_is_still_answered(organizer, players, stand_in, monkeypatch):
    monkeypatch.setattr(lobbies, "plan_teams", lambda *args, **kwargs: 1 / 0)
    organizer.says("teams", players="Ana, Bo")
    settle()
    assert stand_in.heard[0].body["content"] == "Something went wrong. Try again."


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
