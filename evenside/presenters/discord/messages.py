"""Messages that stay within Discord's limits and ping only whom they mean to."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any
from urllib.parse import urlencode

from evenside.models.discord import DISCORD_ID
from evenside.presenters.chat import chat_text
from league.models import Player

# Discord's limits.
MAX_CONTENT = 2000
MAX_BUTTONS_A_ROW = 5
MAX_ROWS = 5
MAX_LABEL = 80
MAX_MENTIONS = 100
# About a phone's screen.
LINES_A_PAGE = 22
# Even the longest names, escaped, then keep a line within one message.
NAMES_A_LINE = 6
CUT_SHORT = "\n-# The rest does not fit in a message."
ROOM = MAX_CONTENT - len(CUT_SHORT)

SUPPRESS_EMBEDS, EPHEMERAL = 1 << 2, 1 << 6
BLUE, GREY, GREEN, RED = 1, 2, 3, 4


@dataclass(frozen=True)
class Button:
    """Pressing it runs a command, as whoever pressed it."""

    label: str
    command: str
    options: dict[str, Any]
    style: int = GREY

    def as_data(self) -> dict[str, Any]:
        custom_id = f"{self.command}?{urlencode(self.options)}"
        return {"type": 2, "style": self.style, "label": cut(self.label, MAX_LABEL), "custom_id": custom_id}


@dataclass(frozen=True)
class Message:
    """Its lines are Markdown: whatever a user wrote has been through `plain`."""

    lines: Sequence[str]
    buttons: Sequence[Button] = ()
    pings: Sequence[Player] = ()
    private: bool = False
    # The command and options that show this again, for turning its pages.
    again: tuple[str, dict[str, Any]] | None = None
    # Lines that say what to type next. Other chats go without them.
    commands: Sequence[str] = ()

    def pages(self) -> list[str]:
        pages: list[list[str]] = [[]]
        room = ROOM
        for line in (cut(line, ROOM) for line in (*self.lines, *self.commands)):
            if _length(line) > room or len(pages[-1]) == LINES_A_PAGE:
                pages.append([])
                room = ROOM
            pages[-1].append(line)
            room -= _length(line) + 1
        return ["\n".join(page) for page in pages if any(page)]

    def as_reply(self, page: int = 1) -> dict[str, Any]:
        """One page, with buttons to the others."""
        pages = self.pages()
        page = min(max(page, 1), len(pages))
        buttons = [*self._turners(page, len(pages)), *self.buttons][: MAX_ROWS * MAX_BUTTONS_A_ROW]
        rows = [
            {"type": 1, "components": [button.as_data() for button in row]}
            for row in in_groups(buttons, MAX_BUTTONS_A_ROW)
        ]
        ending = CUT_SHORT if len(pages) > 1 and self.again is None else ""
        return self._data(pages[page - 1] + ending) | {"components": rows}

    def as_posts(self) -> list[dict[str, Any]]:
        """Every page, for a channel's webhook, which cannot carry buttons."""
        return [self._data(page) for page in self.pages()]

    def _data(self, content: str) -> dict[str, Any]:
        users = list(
            dict.fromkeys(each.discord_id for each in self.pings if f"<@{each.discord_id}>" in content)
        )
        return {
            "content": content,
            "allowed_mentions": {"parse": [], "users": users[:MAX_MENTIONS]},
            "flags": SUPPRESS_EMBEDS,
        }

    def _turners(self, page: int, pages: int) -> list[Button]:
        if self.again is None:
            return []
        command, options = self.again
        ways = {"Previous": page - 1, "Next": page + 1}
        return [
            Button(f"{way} ({to} of {pages})", command, options | {"page": to})
            for way, to in ways.items()
            if 1 <= to <= pages
        ]


def notice(text: str) -> Message:
    """Plain text that only the caller sees."""
    return Message([plain(line) for line in text.splitlines()], private=True)


def plain(text: str) -> str:
    """On one line, since a new line could start a heading or a list."""
    return chat_text(" ".join(text.split()))


def bold(text: str) -> str:
    return f"**{plain(text)}**"


def countdown(deadline: datetime) -> str:
    """Each reader's Discord keeps it running."""
    return f"<t:{int(deadline.timestamp())}:R>"


def mention(player: Player) -> str:
    """Discord refuses a whole message for one id that cannot be its own."""
    return f"<@{player.discord_id}>" if re.fullmatch(DISCORD_ID, player.discord_id) else plain(player.name)


def name_lines(lead: str, names: Iterable[str]) -> list[str]:
    """A list of any length, as lines that can be paged. The names are Markdown already."""
    first, *rest = [", ".join(group) for group in in_groups(list(names), NAMES_A_LINE)] or ["nobody"]
    # The ellipsis keeps a name such as "1. x" from starting a list.
    return [f"{lead} {first}", *(f"… {line}" for line in rest)]


def in_groups(items: Sequence[Any], size: int) -> list[Sequence[Any]]:
    return [items[start : start + size] for start in range(0, len(items), size)]


def cut(text: str, limit: int) -> str:
    if _length(text) <= limit:
        return text
    return text.encode("utf-16-le", "replace")[: 2 * (limit - 1)].decode("utf-16-le", "ignore") + "…"


def _length(text: str) -> int:
    """An emoji counts as two, which is the stricter of the ways to count."""
    return len(text.encode("utf-16-le", "replace")) // 2
