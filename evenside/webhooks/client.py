"""The one place that talks to Discord."""

import json
from contextlib import closing, suppress
from dataclasses import dataclass
from datetime import timedelta
from http.client import HTTPConnection, HTTPException, HTTPSConnection
from typing import Any
from urllib.parse import quote, urlsplit

from django.conf import settings

from evenside import __version__

# For each of connecting, sending and hearing back, which together must fit within a lease.
TIMEOUT_SECONDS = 4
MAX_ANSWER_BYTES = 2**16
# A pause that Discord asks for is obeyed up to this length.
MAX_PAUSE_SECONDS = 86_400


@dataclass(frozen=True)
class Outcome:
    """Holds nothing of the request or of the answer's text, so it is safe to show and to log."""

    # None when no answer came.
    status: int | None
    summary: str
    retry_after: float = 0

    @property
    def is_ok(self) -> bool:
        return self.status is not None and 200 <= self.status < 300

    @property
    def may_pass(self) -> bool:
        """Whether the same request could succeed later."""
        return self.status is None or self.status == 429 or self.status >= 500

    def pause(self, attempts: int) -> timedelta:
        """Doubles with each attempt, and is never less than Discord asked for."""
        return timedelta(seconds=max(2 ** (attempts - 1), self.retry_after))


def send(method: str, parts: list[str], body: Any, *, query: str = "", as_bot: bool = False) -> Outcome:
    """`parts` make the path below the base address. `http.client` follows no redirect."""
    base = urlsplit(settings.DISCORD_API_URL)
    if not base.hostname:
        return Outcome(None, "DISCORD_API_URL is empty.")
    path = "/".join([base.path, *(quote(part, safe="@") for part in parts)]) + (query and f"?{query}")
    headers = {
        "Content-Type": "application/json",
        "User-Agent": f"DiscordBot ({settings.SITE_URL or 'Evenside'}, {__version__})",
    }
    if as_bot:
        headers["Authorization"] = f"Bot {settings.DISCORD_BOT_TOKEN.strip()}"
    connect = HTTPConnection if base.scheme == "http" else HTTPSConnection
    try:
        with closing(connect(base.netloc, timeout=TIMEOUT_SECONDS)) as connection:
            connection.request(method, path, json.dumps(body).encode(), headers)
            response = connection.getresponse()
            text = response.read(MAX_ANSWER_BYTES)
    except (OSError, HTTPException, ValueError) as error:
        return Outcome(None, f"Discord could not be reached ({type(error).__name__}).")
    pause = _retry_after(text, response.getheader("Retry-After", "")) if response.status == 429 else 0
    return Outcome(response.status, f"Discord answered {response.status}.", pause)


def _retry_after(text: bytes, header: str) -> float:
    seconds = float(header) if header.isdecimal() else 0
    with suppress(ValueError, TypeError, LookupError):
        seconds = max(seconds, float(json.loads(text)["retry_after"]))
    return min(seconds, MAX_PAUSE_SECONDS)
