"""Servers, newcomers, claims and logins."""

import re
from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from evenside.discord_links import codes, servers
from evenside.models.discord import DiscordCode, DiscordServer
from league.models import AccessLink, Role, User
from league.services.leagues import create_league
from league.services.players import create_player, update_player
from tests.evenside.discord.support import MANAGE_SERVER
from tests.support.leagues import ACTOR, add_member, play
from tests.support.queues import called, join, line, make_queue


def login_link(member):
    reply = member.says("login")
    assert reply.is_private
    return re.match(r"<(.+)>", reply.text)[1]


def follow(link):
    client = Client()
    client.post(link)
    return User.objects.filter(pk=client.session.get("_auth_user_id")).first()


def test_binding_takes_a_fresh_code_and_the_servers_own_permission(discord, league):
    admin, code = discord.user("Al", permissions=MANAGE_SERVER), servers.issue_binding_code(league, ACTOR)
    assert "no league yet" in admin.says("leaderboard").text
    assert "Manage Server" in discord.user("Bo").says("bind", code=code).text
    assert "wrong, used or expired" in admin.says("bind", code="guess").text
    assert not admin.says("bind", code=code).is_private
    elsewhere = discord.user("Cy", guild="5", permissions=MANAGE_SERVER)
    assert "wrong, used or expired" in elsewhere.says("bind", code=code).text
    late = servers.issue_binding_code(league, ACTOR)
    DiscordCode.objects.update(expires_at=timezone.now())
    assert "wrong, used or expired" in elsewhere.says("bind", code=late).text
    assert DiscordServer.objects.get().guild_id == admin.guild


def test_one_kind_of_code_is_no_good_for_the_other(guild, league, owner):
    admin = guild.user("Al", permissions=MANAGE_SERVER)
    assert "wrong, used" in admin.says("bind", code=codes.issue_code(league, owner)).text
    assert "wrong, used" in admin.says("connect", code=codes.issue_code(league)).text


def test_a_server_moves_to_another_league(guild):
    other = create_league(ACTOR, "Other")
    guild.user("Al", permissions=MANAGE_SERVER).says("bind", code=servers.issue_binding_code(other, ACTOR))
    assert DiscordServer.objects.get().league == other


def test_a_direct_message_has_no_league(guild):
    assert guild.user("Ana", guild="").says("join").text == "Use this in your league's server."


@pytest.mark.parametrize("name", ["ana", "id:1", "\u200b", "a\x07"])
def test_a_newcomer_never_becomes_someone_else(guild, league, players, name):
    member = guild.user(name)
    member.says("rank")
    member.says("rank")
    assert league.players.get(discord_id=member.id).name == f"user{member.id[-3:]}"


def test_a_claim_counts_only_once_an_organizer_approves(guild, league, players, organizer):
    ana = guild.user("Annie")
    account = follow(login_link(ana))
    claim = ana.says("claim", player="Ana")
    assert "Only an organizer" in ana.presses(claim, "Approve").text
    assert "**Annie**" in ana.says("rank").text
    organizer.presses(claim, "Approve")
    assert "**Ana**" in ana.says("rank").text
    assert follow(login_link(ana)) == account == league.players.get(name="Ana").user
    assert "settled" in organizer.presses(claim, "Reject").text
    assert "already linked" in guild.user("Eve").says("claim", player="Ana").text


def test_old_buttons_cannot_approve_a_new_claim(guild, league, players, organizer):
    eve = guild.user("Eve")
    first, second = eve.says("claim", player="Ana"), eve.says("claim", player="Bo")
    assert "replaced" in organizer.presses(first, "Approve").text
    assert "is not **Bo**" in organizer.presses(second, "Reject").text
    assert not league.players.filter(discord_id=eve.id).exists()


def test_an_organizers_player_cannot_be_claimed(guild, players, owner):
    update_player(players["Ana"], ACTOR, user=owner)
    assert "is an organizer" in guild.user("Eve").says("claim", player="Ana").text


def test_a_login_link_works_once_and_only_when_pressed(guild, league, client):
    link = login_link(guild.user("Ana"))
    assert "Log in as ana" in client.get(link).text
    assert "_auth_user_id" not in client.session
    assert client.post(link, follow=True).request["PATH_INFO"] == "/leagues/crew/"
    assert (league.memberships.get().role, league.players.get().user.username) == (Role.PLAYER, "ana")
    assert "Choose a password" in client.get("/password/", follow=True).text
    assert follow(link) is None


def test_a_login_link_expires_and_gives_way_to_the_next(guild):
    ana = guild.user("Ana")
    first, second = login_link(ana), login_link(ana)
    assert follow(first) is None
    assert AccessLink.objects.get().expires_at <= timezone.now() + timedelta(minutes=10)
    AccessLink.objects.update(expires_at=timezone.now())
    assert follow(second) is None


@pytest.mark.parametrize("role", [Role.PLAYER, Role.ORGANIZER, Role.OWNER])
def test_editing_a_discord_id_opens_nobodys_account(guild, league, players, api, role):
    update_player(players["Ana"], ACTOR, user=add_member(league, "ana", role))
    eve = guild.user("Eve")
    assert api.patch(f"players/{players['Ana'].pk}/", {"discord_id": eve.id}).status_code == 200
    assert "not connected to your Discord" in eve.says("login").text
    assert not AccessLink.objects.exists()


def test_nor_one_that_discord_made(guild, league, api):
    ana, eve = guild.user("Ana"), guild.user("Eve")
    login_link(ana)
    api.patch(f"players/{league.players.get().pk}/", {"discord_id": eve.id})
    assert "not connected to your Discord" in eve.says("login").text


def test_a_name_opens_nobodys_account(guild, owner):
    assert follow(login_link(guild.user("Olive"))) not in (None, owner)


def test_an_accounts_holder_connects_and_disconnects_it(guild, league, players, owner, owner_client):
    update_player(players["Ana"], ACTOR, user=owner)
    olive = guild.user("Olive")
    assert "playing as Ana" in olive.says("connect", code=codes.issue_code(league, owner)).text
    assert follow(login_link(olive)) == owner
    unused = login_link(olive)
    owner_client.post("/leagues/crew/settings/discord/account/", {"remove": ""})
    assert follow(unused) is None
    assert "not connected" in olive.says("login").text


def test_a_code_from_another_league_connects_nothing(guild, owner):
    code = codes.issue_code(create_league(ACTOR, "Other"), owner)
    assert "another league" in guild.user("Olive").says("connect", code=code).text


def test_a_switched_off_account_gets_no_link(guild):
    ana = guild.user("Ana")
    login_link(ana)
    User.objects.update(is_active=False)
    assert "switched off" in ana.says("login").text


def test_an_approved_claim_takes_the_place_in_the_queue_and_the_games_along(guild, mode, players, organizer):
    queue, annie = make_queue(mode, team_size=1), guild.user("Annie")
    annie.says("join")
    play(mode, "Annie", "Bo")
    join(queue, "Bo")
    claim = annie.says("claim", player="Ana")
    assert "merges **Annie** into them" in claim.text
    organizer.presses(claim, "Approve")
    assert called(queue) == ["Ana", "Bo"] and not mode.league.players.filter(name="Annie").exists()
    assert "**Ana** is ready" in annie.says("ready").text and "Won 1" in annie.says("rank").text


def test_a_claim_between_two_who_have_met_merges_nothing_and_leaves_no_ghost(guild, mode, players, organizer):
    queue, annie = make_queue(mode), guild.user("Annie")
    annie.says("join")
    play(mode, "Annie", "Ana")
    organizer.presses(annie.says("claim", player="Ana"), "Approve")
    assert line(queue) == [] and mode.league.players.get(name="Annie").discord_id == ""
    assert "**Ana** joined" in annie.says("join").text


@pytest.mark.parametrize("has_joined", [False, True])
def test_an_organizer_who_connects_is_their_name_on_the_roster(guild, league, mode, owner, has_joined):
    make_queue(mode)
    own, olive = create_player(league, ACTOR, "Olive"), guild.user("Olive")
    if has_joined:
        olive.says("join")
    assert "playing as Olive" in olive.says("connect", code=codes.issue_code(league, owner)).text
    assert list(league.players.values_list("pk", "user", "discord_id")) == [(own.pk, owner.pk, olive.id)]


def test_an_organizer_who_does_not_play_becomes_no_player(guild, league, mode, players, owner):
    olive = guild.user("Olive")
    olive.says("connect", code=codes.issue_code(league, owner))
    assert follow(login_link(olive)) == owner
    olive.says("teams", players="Ana, Bo")
    assert "won" in olive.says("report", winner="Blue").text and "voided" in olive.says("undo").text
    assert league.players.count() == len(players)
