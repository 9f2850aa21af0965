"""A command is declared once, and from that it is registered with Discord, completed and run."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from evenside.discord.calls import Call
from evenside.presenters.discord.messages import Message
from league.names import is_found, search_pattern

TEXT, INTEGER, BOOLEAN = 3, 4, 5
IN_SERVERS = 0
MAX_SUGGESTIONS, MAX_SUGGESTION_LENGTH = 25, 100

Handler = Callable[[Call], Message]


@dataclass(frozen=True)
class Option:
    name: str
    description: str
    kind: int = TEXT
    required: bool = False
    # From what has been typed so far, the values that could be meant.
    suggest: Callable[[Call, str], Iterable[str]] | None = None

    def as_data(self) -> dict[str, Any]:
        data = {"name": self.name, "description": self.description, "type": self.kind}
        return data | {"required": self.required} | ({"autocomplete": True} if self.suggest else {})


@dataclass(frozen=True)
class Command:
    name: str
    run: Handler
    # Without one, it is only behind buttons.
    description: str
    options: tuple[Option, ...]

    def as_data(self) -> dict[str, Any]:
        options = [option.as_data() for option in self.options]
        return {
            "name": self.name,
            "description": self.description,
            "options": options,
            "contexts": [IN_SERVERS],
        }


COMMANDS: dict[str, Command] = {}


def command(description: str = "", *options: Option) -> Callable[[Handler], Handler]:
    """The command has the function's name."""

    def register(run: Handler) -> Handler:
        COMMANDS[run.__name__] = Command(run.__name__, run, description, options)
        return run

    return register


def containing(typed: str, names: Iterable[str]) -> list[str]:
    pattern = search_pattern(typed)
    return [name for name in names if is_found(name, pattern)]


def suggest_players(call: Call, typed: str) -> Iterable[str]:
    players = call.league.players.filter(key__regex=search_pattern(typed))
    return players.values_list("name", flat=True)[:MAX_SUGGESTIONS]


MODE = Option(
    "mode",
    "Left out, the league's default.",
    suggest=lambda call, typed: containing(typed, (mode.name for mode in call.league.modes.all())),
)
