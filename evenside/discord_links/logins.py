"""Logging in to the pages from Discord.

Organizers and keys can give any player any Discord id, so that id never opens an account. Only a
`DiscordLogin` does, and one is made in two ways: together with a new account, or by a code that the
account's holder took from a page while logged in.
"""

import secrets
from collections.abc import Collection, Sequence

from django.db import transaction
from django.utils.text import slugify

from evenside.discord_links.codes import find_code, spend_code
from evenside.discord_links.players import SOMEONE, account_of, move_discord_id, welcome
from evenside.models.discord import DiscordCode, DiscordLogin
from league.actors import Actor
from league.errors import Conflict, Refusal
from league.models import AccessLink, League, Player, Role, User
from league.queries.leagues import leagues_of
from league.queries.players import players_named
from league.services import members
from league.services.changes import log_event, writing
from league.services.players import update_player


def issue_login_link(league: League, discord_id: str, names: Sequence[str], actor: Actor) -> str:
    with writing(league):
        return members.issue_login(league, _enter(league, discord_id, names), actor)


def admit(discord_id: str, names: Sequence[str], servers: Collection[str], wanted: str = "") -> User:
    """The account of a Discord user who has proved who they are, and that they are in these servers.

    They get into a league as by `/login` there: any that knows them, and else the `wanted` or only one.
    """
    bound = League.objects.filter(discord_server__guild_id__in=servers)
    known = list(bound.filter(players__discord_id=discord_id))
    has_account = DiscordLogin.objects.filter(discord_id=discord_id).exists()
    new = bound.filter(slug=wanted) or ([] if known or has_account or bound.count() > 1 else bound)
    refusal = Refusal(
        "No league here knows your Discord account. Open your league's own page and log in from there, "
        "or send /login in its server.",
        code="not_a_member",
    )
    for league in dict.fromkeys([*known, *new]):
        try:
            _enter(league, discord_id, names)
        except Refusal as its_reason:
            refusal = its_reason
    if user := User.objects.filter(discord_login__discord_id=discord_id, is_active=True).first():
        return user
    raise refusal


def connect_account(league: League, code: str, discord_id: str, names: Sequence[str], actor: Actor) -> User:
    """Let this Discord user log in to the code's account, and act as its player if it has one."""
    found = find_code(code, personal=True)
    user = found.user
    assert user
    with writing(league):
        if found.league != league or league not in leagues_of(user, Role.PLAYER):
            raise Conflict("That code belongs to another league.", code="bad_code", field="code")
        spend_code(found)
        for earlier in User.objects.filter(discord_login__discord_id=discord_id).exclude(pk=user.pk):
            for player in league.players.filter(user=earlier, discord_id=discord_id):
                update_player(player, actor, user=None)
            disconnect_account(earlier)
        disconnect_account(user)
        DiscordLogin.objects.create(user=user, discord_id=discord_id)
        _share_player(league, user, discord_id, names, actor)
        after = {"account": user.username}
        log_event(league, actor, "discord_login.connected", after=after, organizers_only=True)
    return user


def disconnect_account(user: User) -> None:
    with transaction.atomic():
        DiscordLogin.objects.filter(user=user).delete()
        DiscordCode.objects.filter(user=user).delete()
        AccessLink.objects.filter(user=user, purpose=AccessLink.Purpose.LOGIN).delete()


def _share_player(league: League, user: User, discord_id: str, names: Sequence[str], actor: Actor) -> None:
    """The account's player if it has one, or else the Discord user's, becomes the player of both."""
    if theirs := league.players.filter(user=user).first() or _namesake(league, user, names):
        move_discord_id(theirs, discord_id, actor)
    elif of_discord := league.players.filter(discord_id=discord_id).first():
        update_player(of_discord, actor, user=user)


def _namesake(league: League, user: User, names: Sequence[str]) -> Player | None:
    """An organizer is often on the roster, unlinked. They could link any player, so a name will do."""
    if league not in leagues_of(user, Role.ORGANIZER):
        return None
    named = set(players_named(league, [user.username, *names]).values())
    free = [each for each in named if not (each.user_id or each.discord_id or each.is_put_out)]
    return free[0] if len(free) == 1 else None


def _enter(league: League, discord_id: str, names: Sequence[str]) -> User:
    """A member who has no player is not given one, since they may be on the roster under another name."""
    with writing(league):
        if (user := account_of(league, discord_id)) and not league.players.filter(discord_id=discord_id):
            return user
        player = welcome(league, SOMEONE, discord_id, names)
        members.check_not_put_out(player)
        members.let_in(player, user := _account_for(player))
        return user


def _account_for(player: Player) -> User:
    """Their first login makes them one, with no password."""
    login = DiscordLogin.objects.filter(discord_id=player.discord_id).first()
    player.refresh_from_db(fields=["user"])
    if player.user_id and not (login and login.user_id == player.user_id):
        raise Conflict(
            f"{player.name} has an account that is not connected to your Discord. Log in with its "
            "password once, and connect them on the league's Discord page.",
            code="not_connected",
        )
    return (login or DiscordLogin.objects.create(discord_id=player.discord_id, user=_new_user(player))).user


def _new_user(player: Player) -> User:
    username = stem = slugify(player.name)[:30] or "player"
    while User.objects.filter(username__iexact=username).exists():
        username = f"{stem}-{secrets.token_hex(2)}"
    return User.objects.create_user(username)
