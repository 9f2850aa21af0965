"""Commands for getting into a game: vote, ban and details."""

from collections.abc import Iterable
from dataclasses import replace

from evenside.discord.calls import Call
from evenside.discord.commands.games import LOBBY, named_lobby
from evenside.discord.commands.registry import Option, command, containing
from evenside.presenters.discord import cards
from evenside.presenters.discord.contests import map_card
from evenside.presenters.discord.messages import Message, bold, plain
from evenside.presenters.lobbies import view_lobby
from evenside.transfer.match_files import match_offer
from league.errors import Conflict, NotAllowed
from matchmaking.contests.maps import choose_map, set_map
from matchmaking.lobbies.details import set_details
from matchmaking.models import Contest, Lobby, LobbyDetails


def suggest_maps(call: Call, typed: str) -> Iterable[str]:
    lobby = named_lobby(call) or _own_lobby(call)
    return containing(typed, lobby.contest.maps_left if lobby.contest else [])


MAP = Option("map", "Its name.", required=True, suggest=suggest_maps)


@command("Vote for your game's map.", MAP, LOBBY)
def vote(call: Call) -> Message:
    return _choose(call, Contest.MapBy.VOTE)


@command("As a captain, ban a map.", MAP, LOBBY)
def ban(call: Call) -> Message:
    return _choose(call, Contest.MapBy.BANS)


@command(
    "Your lobby's name, password and server, in private. Or change them.",
    Option("name", "A new name for the lobby."),
    Option("password", "A new password."),
    Option("server", "Where to connect."),
    Option("map", "For organizers: the map to play.", suggest=suggest_maps),
    LOBBY,
)
def details(call: Call) -> Message:
    lobby, actor = named_lobby(call) or _own_lobby(call), call.bystander
    if "map" in call.options:
        call.need_organizer()
        set_map(lobby, actor, call.options["map"])
    if changes := {name: call.options[name] for name in LobbyDetails.FIELDS if name in call.options}:
        set_details(lobby, actor, **changes)
    shown = view_lobby(lobby, actor)
    if shown.details is None:
        raise NotAllowed("Only its players and the organizers see that, and only until the game is over.")
    facts = [*shown.details.facts, ("map", shown.lobby.map)]
    lines = [f"{label.capitalize()}: {_to_copy(value)}" for label, value in facts if value]
    if offer := match_offer(shown.lobby, actor, call.site_url):
        lines.append(f"For MatchZy: {_to_copy(offer.command) if offer.command else plain(offer.lacks)}")
    empty = ["It has no details yet. Whoever hosts it can give them with `/details password`."]
    return Message([bold(str(lobby)), *(lines or empty)], private=True)


def _choose(call: Call, way: Contest.MapBy) -> Message:
    lobby, name = named_lobby(call) or _own_lobby(call), call.options.get("map", "")
    if (contest := lobby.contest) and lobby.is_choosing_map and contest.map_by != way:
        raise Conflict(
            f"This lobby's map is chosen {contest.get_map_by_display().lower()}.", code="map_chosen"
        )
    if contest and (place := call.number("place")) is not None:
        name = "".join(contest.pool[place : place + 1])
    shown = view_lobby(choose_map(lobby, call.bystander, name), call.bystander)
    if not shown.lobby.is_choosing_map:
        return cards.lobby_card(lobby)
    # Ten votes would be ten messages.
    return replace(map_card(shown), private=way == Contest.MapBy.VOTE)


def _own_lobby(call: Call) -> Lobby:
    """An organizer who is not playing means the only one that is."""
    live = call.league.lobbies.live()
    if lobby := live.filter(seats__player__discord_id=call.user_id).first():
        return lobby
    if call.bystander.is_organizer and len(only := live[:2]) == 1:
        return only[0]
    raise Conflict("You are in no game. An organizer says which lobby, by its number.", code="no_lobby")


def _to_copy(text: str) -> str:
    """Escaping would put invisible marks in it. Within code nothing formats or pings."""
    return plain(text) if "`" in text else f"`{text}`"
