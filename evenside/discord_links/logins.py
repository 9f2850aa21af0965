"""Logging in to the pages from Discord.

Organizers and keys can give any player any Discord id, so that id never opens an account. Only a
`DiscordLogin` does, and one is made in two ways: together with a new account, or by a code that the
account's holder took from a page while logged in.
"""

import secrets

from django.db import transaction
from django.utils.text import slugify

from evenside.discord_links.codes import find_code, spend_code
from evenside.discord_links.players import move_discord_id
from evenside.models.discord import DiscordCode, DiscordLogin
from league.actors import Actor
from league.errors import Conflict
from league.models import AccessLink, League, Player, Role, User
from league.queries.leagues import leagues_of
from league.services import members
from league.services.changes import log_event, writing
from league.services.players import update_player


def issue_login_link(player: Player, actor: Actor) -> str:
    """For the Discord user who is this player. Their first makes them an account, with no password."""
    with writing(player.league):
        login = DiscordLogin.objects.filter(discord_id=player.discord_id).first()
        player.refresh_from_db(fields=["user"])
        if player.user_id and not (login and login.user_id == player.user_id):
            raise Conflict(
                f"{player.name} has an account that is not connected to your Discord. Log in with its "
                "password once, and connect them on the league's Discord page.",
                code="not_connected",
            )
        login = login or DiscordLogin.objects.create(discord_id=player.discord_id, user=_new_user(player))
        return members.issue_login(player, login.user, actor)


def connect_account(league: League, code: str, discord_id: str, actor: Actor) -> User:
    """Let this Discord user log in to the code's account, and act as its player."""
    found = find_code(code, personal=True)
    user = found.user
    assert user
    with writing(league):
        if found.league != league or league not in leagues_of(user, Role.PLAYER):
            raise Conflict("That code belongs to another league.", code="bad_code", field="code")
        spend_code(found)
        for earlier in User.objects.filter(discord_login__discord_id=discord_id):
            disconnect_account(earlier)
        disconnect_account(user)
        DiscordLogin.objects.create(user=user, discord_id=discord_id)
        _share_player(league, user, discord_id, actor)
        after = {"account": user.username}
        log_event(league, actor, "discord_login.connected", after=after, organizers_only=True)
    return user


def disconnect_account(user: User) -> None:
    with transaction.atomic():
        DiscordLogin.objects.filter(user=user).delete()
        DiscordCode.objects.filter(user=user).delete()
        AccessLink.objects.filter(user=user, purpose=AccessLink.Purpose.LOGIN).delete()


def _share_player(league: League, user: User, discord_id: str, actor: Actor) -> None:
    """The account's player if it has one, or else the Discord user's, becomes the player of both."""
    of_account = league.players.filter(user=user).first()
    of_discord = league.players.filter(discord_id=discord_id).first()
    if of_account:
        move_discord_id(of_account, discord_id, actor)
    elif of_discord:
        update_player(of_discord, actor, user=user)


def _new_user(player: Player) -> User:
    username = stem = slugify(player.name)[:30] or "player"
    while User.objects.filter(username__iexact=username).exists():
        username = f"{stem}-{secrets.token_hex(2)}"
    return User.objects.create_user(username)
