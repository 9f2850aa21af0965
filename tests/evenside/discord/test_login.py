"""Logging in to the pages with Discord."""

from urllib.parse import parse_qsl, urlsplit

import pytest
from django.test import Client

from evenside.discord_links import codes
from league.models import User
from league.services.claims import put_out
from league.services.players import update_player
from tests.evenside.discord.support import APPLICATION, GUILD
from tests.support.leagues import ACTOR

HOME = "/leagues/crew/"


@pytest.fixture
def log_in(guild, stand_in, settings):
    settings.DISCORD_CLIENT_SECRET = "client-secret"

    def log_in(member, *, servers=(GUILD,), next=HOME, returning=None, **changed):
        browser = Client()
        asked = dict(parse_qsl(urlsplit(browser.get("/login/discord/", {"next": next}).url).query))
        assert (asked["client_id"], asked["scope"]) == (APPLICATION, "identify guilds")
        stand_in.always = {
            "POST /oauth2/token": (200, {"access_token": "bearer-secret"}),
            "GET /users/@me$": (200, {"id": member.id, "username": "someone", "global_name": member.name}),
            "GET /users/@me/guilds": (200, [{"id": each} for each in servers]),
        }
        browser = returning or browser
        page = browser.get(
            asked["redirect_uri"], {"code": "abc", "state": asked["state"]} | changed, follow=True
        )
        return User.objects.filter(pk=browser.session.get("_auth_user_id")).first(), page

    return log_in


def test_it_is_offered_only_with_a_client_secret(client, discord, settings, league):
    assert client.get("/login/discord/").status_code == 404
    assert "with Discord" not in client.get("/login/").text
    settings.DISCORD_CLIENT_SECRET = "client-secret"
    assert "Log in with Discord" in client.get("/login/").text


def test_a_member_of_the_server_is_the_player_that_commands_know(log_in, guild, league, stand_in):
    ana = guild.user("Ana")
    ana.says("rank")
    user, page = log_in(ana, next=HOME + "queues/")
    assert page.redirect_chain[-1][0] == HOME + "queues/" and page.status_code == 200
    assert league.players.get().user == user == log_in(ana)[0] and not user.has_usable_password()
    token, who, *_ = stand_in.heard
    assert (token.body["code"], token.body["client_secret"]) == ("abc", "client-secret")
    assert who.headers["Authorization"] == "Bearer bearer-secret"


def test_a_stranger_gets_no_account_and_no_player(log_in, guild, league):
    user, page = log_in(guild.user("Eve"), servers=["5"])
    assert user is None and "No league here knows" in page.text
    assert not User.objects.exists() and not league.players.exists()


@pytest.mark.parametrize("changed", [{"state": "guess"}, {"code": ""}, {"returning": Client()}])
def test_only_the_browser_that_asked_is_logged_in(log_in, guild, stand_in, changed):
    assert log_in(guild.user("Ana"), **changed)[0] is None and stand_in.heard == []


def test_a_refusal_by_discord_is_shown(log_in, guild, stand_in):
    stand_in.once["oauth2/token"] = 400, {"error": "invalid_grant"}
    user, page = log_in(guild.user("Ana"))
    assert user is None and "Discord answered 400" in page.text


@pytest.mark.parametrize("elsewhere", ["https://example.com/", "//example.com/", "/\\example.com"])
def test_it_leads_to_no_other_site(log_in, guild, elsewhere):
    assert log_in(guild.user("Ana"), next=elsewhere)[1].redirect_chain[0][0] == "/"


def test_a_typed_id_opens_no_account_until_its_holder_connects_it(log_in, guild, league, players, owner):
    olive = guild.user("Olive")
    update_player(players["Ana"], ACTOR, discord_id=olive.id, user=owner)
    user, page = log_in(olive)
    assert user is None and "not connected" in page.text
    olive.says("connect", code=codes.issue_code(league, owner))
    assert log_in(olive)[0] == owner


def test_someone_who_was_put_out_stays_out(log_in, guild, league):
    eve = guild.user("Eve")
    log_in(eve)
    put_out(league.players.get(), ACTOR)
    assert log_in(eve)[1].status_code in (403, 404) and not league.memberships.exists()
