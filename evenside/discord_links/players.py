"""Which player a Discord user is: a new one, or an existing one that an organizer agrees to."""

from collections.abc import Sequence
from itertools import chain, count

from evenside.models.discord import DiscordClaim, DiscordLogin
from league.actors import Actor
from league.errors import Conflict, Refusal
from league.models import League, Player, Role
from league.names import MAX_NAME_LENGTH
from league.queries.leagues import leagues_of, role_of_player
from league.services.changes import log_event, writing
from league.services.players import create_player, free_name, update_player


def welcome(league: League, actor: Actor, discord_id: str, names: Sequence[str]) -> Player:
    """Their player, made under the first of their names that is free. A shared name proves nothing."""
    with writing(league):
        if player := league.players.filter(discord_id=discord_id).first():
            return player
        numbered = (f"Player {number}" for number in count(league.players.count() + 1))
        name = next(name for name in chain(names, numbered) if _is_free(league, name))
        # An account that was connected before it had a player here.
        login = (
            DiscordLogin.objects.filter(discord_id=discord_id).exclude(user__players__league=league).first()
        )
        user = login.user if login and league in leagues_of(login.user, Role.PLAYER) else None
        return create_player(league, actor, name, discord_id=discord_id, user=user)


def claim_player(player: Player, actor: Actor, discord_id: str, username: str) -> DiscordClaim:
    """It replaces this user's earlier claim."""
    league = player.league
    with writing(league):
        _check_claimable(player)
        # A new row, so that the buttons of the old claim cannot approve this one unseen.
        league.discord_claims.filter(discord_id=discord_id).delete()
        claim = league.discord_claims.create(
            player=player, discord_id=discord_id, username=username[:MAX_NAME_LENGTH]
        )
        _log(claim, actor, "discord_claim.made")
    return claim


def settle_claim(claim: DiscordClaim, actor: Actor, *, approve: bool) -> None:
    league = claim.league
    with writing(league):
        if not league.discord_claims.filter(pk=claim.pk).delete()[0]:
            raise Conflict("That claim has been settled or replaced.", code="claim_settled")
        if approve:
            _check_claimable(claim.player)
            move_discord_id(claim.player, claim.discord_id, actor)
            league.discord_claims.filter(player=claim.player).delete()
        _log(claim, actor, "discord_claim.approved" if approve else "discord_claim.rejected")


def move_discord_id(player: Player, discord_id: str, actor: Actor) -> None:
    """Its account moves with it. The player who had it stays, for an organizer to merge or remove."""
    for earlier in player.league.players.filter(discord_id=discord_id).exclude(pk=player.pk):
        update_player(earlier, actor, discord_id="")
        login = DiscordLogin.objects.filter(discord_id=discord_id, user__players=earlier).first()
        if login and not player.user_id:
            update_player(earlier, actor, user=None)
            update_player(player, actor, user=login.user)
    update_player(player, actor, discord_id=discord_id)


def _check_claimable(player: Player) -> None:
    player.refresh_from_db()
    if player.discord_id:
        raise Conflict(f"{player.name} is already linked to a Discord user.", code="player_linked")
    if role_of_player(player) > Role.PLAYER:
        message = f"{player.name} is an organizer, who connects with a code from the league's Discord page."
        raise Conflict(message, code="player_linked")


def _is_free(league: League, name: str) -> bool:
    try:
        return bool(free_name(league, name))
    except Refusal:
        return False


def _log(claim: DiscordClaim, actor: Actor, action: str) -> None:
    log_event(claim.league, actor, action, claim, after={"players": [claim.player_id]}, organizers_only=True)
