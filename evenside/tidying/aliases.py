"""Other names that stand for a player, in imports, the API and chat."""

from league.actors import Actor
from league.errors import Conflict, Refusal
from league.models import Alias, Player
from league.names import name_key
from league.services.changes import log_event, writing
from league.services.players import free_name


def add_alias(player: Player, actor: Actor, name: str) -> Alias:
    league = player.league
    with writing(league):
        check_present(player)
        name = free_name(league, name)
        alias = league.aliases.create(player=player, name=name, key=name_key(name))
        log_event(league, actor, "player.changed", player, after={"alias": name})
    return alias


def remove_alias(player: Player, actor: Actor, name: str) -> None:
    with writing(player.league):
        alias = next((each for each in player.aliases.all() if each.key == name_key(name)), None)
        if alias is None:
            raise Refusal(f"{player.name} has no such alias.", code="unknown_alias", field="name")
        alias.delete()
        log_event(player.league, actor, "player.changed", player, before={"alias": alias.name})


def check_present(player: Player) -> None:
    """Call it while `writing`. It also reloads them."""
    try:
        player.refresh_from_db()
    except Player.DoesNotExist:
        raise Conflict(
            f"{player.name} has been merged or removed meanwhile.", code="unknown_player"
        ) from None
