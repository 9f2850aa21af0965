"""Which player a Discord user is: a new one, or an existing one that an organizer agrees to."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import chain, count

from evenside.models.discord import DiscordClaim, DiscordLogin
from evenside.tidying.merging import merge_players
from league.actors import EVENSIDE, Actor
from league.errors import Conflict, Refusal
from league.models import League, Player, Role, User
from league.names import MAX_NAME_LENGTH
from league.queries.leagues import leagues_of, role_of_player
from league.services.changes import log_event, writing
from league.services.players import create_player, free_name, update_player
from matchmaking.queues import tickets

# For what is done before there is a player. A username in the log could never be anonymised.
SOMEONE = Actor("Someone in Discord")


def welcome(league: League, actor: Actor, discord_id: str, names: Sequence[str]) -> Player:
    """Their player, made under the first of their names that is free. A shared name proves nothing."""
    with writing(league):
        if player := league.players.filter(discord_id=discord_id).first():
            return player
        numbered = (f"Player {number}" for number in count(league.players.count() + 1))
        name = next(name for name in chain(names, numbered) if _is_free(league, name))
        return create_player(league, actor, name, discord_id=discord_id, user=account_of(league, discord_id))


def account_of(league: League, discord_id: str) -> User | None:
    """A member's that was connected before it had a player here."""
    user = User.objects.filter(discord_login__discord_id=discord_id, is_active=True)
    found = user.exclude(players__league=league).first()
    return found if found and league in leagues_of(found, Role.PLAYER) else None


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
            league.discord_claims.filter(player=claim.player).delete()
            move_discord_id(claim.player, claim.discord_id, actor)
        _log(claim, actor, "discord_claim.approved" if approve else "discord_claim.rejected")


def move_discord_id(player: Player, discord_id: str, actor: Actor) -> None:
    """One person is one player: the one that was made for them is merged in, with its games and places.

    Any other who had the id, or one that cannot be merged, stays without it and leaves the queues.
    """
    league = player.league
    if earlier := league.players.filter(discord_id=discord_id).exclude(pk=player.pk).first():
        is_double = _was_made_for_its_id(earlier)
        update_player(earlier, actor, discord_id="")
        if earlier.user and DiscordLogin.objects.filter(discord_id=discord_id, user=earlier.user).exists():
            update_player(earlier, actor, user=None)
        if not (is_double and _merged(earlier, player, actor)):
            tickets.leave(earlier, EVENSIDE)
    player.refresh_from_db()
    update_player(player, actor, discord_id=discord_id, user=player.user or account_of(league, discord_id))


def double_of(claim: DiscordClaim) -> Player | None:
    """Whom approving it would merge."""
    earlier = claim.league.players.filter(discord_id=claim.discord_id).first()
    return earlier if earlier and _was_made_for_its_id(earlier) else None


def _was_made_for_its_id(player: Player) -> bool:
    """An id that was typed in later may have been a slip, and then the player is somebody else."""
    changes = player.league.events.filter(action="player.changed", subject_id=player.pk)
    return not changes.filter(after__has_key="discord_id").exists()


def _merged(double: Player, player: Player, actor: Actor) -> bool:
    with suppress(Refusal), writing(player.league):
        # An organizer may have added the other name to a queue, where nobody answers for it.
        if double.tickets.filter(ended_at=None).exists():
            tickets.leave(player, EVENSIDE)
        merge_players(double, player, actor)
        return True
    return False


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
