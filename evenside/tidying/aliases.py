"""Other names that stand for a player, in imports, the API and chat."""

from league.actors import Actor
from league.errors import Conflict, Refusal
from league.models import Alias, Player
from league.names import name_key
from league.services.changes import writing
from league.services.players import give_alias, release_name


def add_alias(player: Player, actor: Actor, name: str) -> Alias:
    with writing(player.league):
        check_present(player)
        return give_alias(player, actor, name)


def remove_alias(player: Player, actor: Actor, name: str) -> None:
    with writing(player.league):
        if not any(alias.key == name_key(name) for alias in player.aliases.all()):
            raise Refusal(f"{player.name} has no such alias.", code="unknown_alias", field="name")
        release_name(player.league, actor, name)


def check_present(player: Player) -> None:
    """Call it while `writing`. It also reloads them."""
    try:
        player.refresh_from_db()
    except Player.DoesNotExist:
        raise Conflict(
            f"{player.name} has been merged or removed meanwhile.", code="unknown_player"
        ) from None
