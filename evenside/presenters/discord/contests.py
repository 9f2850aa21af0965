"""How a lobby's maps look in a channel."""

from evenside.presenters.discord.messages import (
    BLUE,
    RED,
    Button,
    Message,
    bold,
    countdown,
    mention,
    name_lines,
    plain,
)
from evenside.presenters.lobbies import LobbyView


def map_card(shown: LobbyView) -> Message:
    card = map_part(shown)
    lead = [f"{plain(str(shown.lobby))}: {line}" for line in card.lines[:1]]
    return Message([*lead, *card.lines[1:]], card.buttons, card.pings, commands=card.commands)


def map_part(shown: LobbyView) -> Message:
    """The map, or else the vote or the bans as they stand. It may have no lines."""
    lobby, view = shown.lobby, shown.contest
    if not (view and view.contest.choose_by and view.on_offer):
        maps = view.contest.maps if view and lobby.map in view.contest.maps else [lobby.map]
        names = [bold(name) if name == lobby.map else plain(name) for name in maps]
        return Message(name_lines("Maps:" if maps[1:] else "Map:", names) if lobby.map else [])
    deadline = countdown(view.contest.choose_by)
    left = [(at, each) for at, each in enumerate(view.on_offer) if not each.is_banned]
    if view.captain:
        verb, style, pings = "ban", RED, [view.captain]
        lines = [f"{mention(view.captain)} bans a map, or the lot does {deadline}."]
        lines += name_lines("Left:", (plain(each.name) for _, each in left))
        lines += name_lines("Banned:", map(plain, view.contest.banned)) if view.contest.banned else []
    else:
        verb, style, pings = "vote", BLUE, []
        names = [plain(each.name) + f" ({each.votes})" * bool(each.votes) for _, each in left]
        lines = [f"The vote for the map ends {deadline}.", *name_lines("On offer:", names)]
    buttons = [
        # A map goes by its place, since its name might not fit in a button's id.
        Button(f"{verb.capitalize()} {each.name}", verb, {"lobby": lobby.pk, "place": at}, style)
        for at, each in left
    ]
    return Message(lines, buttons, pings, commands=[f"-# Say `/{verb}`."])
