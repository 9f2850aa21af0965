"""Requests to Discord. They go to the operator's `DISCORD_API_URL`, whatever host an organizer pasted."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any
from urllib.parse import quote

from django.conf import settings
from requests import Request

from evenside import __version__
from evenside.webhooks.client import Answer, send

# A server's 500 channels, as Discord lists them.
MAX_ANSWER_BYTES = 2**22
# No word is this long, and every token is longer.
_TOKEN = re.compile(r"[\w.-]{30,}")


def call(
    method: str,
    parts: Sequence[str],
    body: Any = None,
    *,
    query: Mapping[str, str] | None = None,
    form: Mapping[str, str] | None = None,
    authorization: str = "",
) -> Answer:
    """`parts` make the path. A refusal's summary has Discord's reason."""
    if not settings.DISCORD_API_URL:
        return Answer(None, "DISCORD_API_URL is empty.")
    url = "/".join([settings.DISCORD_API_URL, *(quote(part, safe="@") for part in parts)])
    headers = {"User-Agent": f"DiscordBot ({settings.SITE_URL or 'Evenside'}, {__version__})"}
    headers |= {"Authorization": authorization} if authorization else {}
    request = Request(method, url, headers, params=query, data=form, json=body)
    answer = send(request, "Discord", is_trusted=True, most_bytes=MAX_ANSWER_BYTES)
    if answer.is_ok or not isinstance(reason := answer.get("message"), str):
        return answer
    for token in parts[2:3] if parts[0] == "webhooks" else ():
        reason = reason.replace(token, "…")
    return with_reason(answer, reason, answer.get("code"))


def call_as_bot(method: str, parts: Sequence[str], body: Any = None) -> Answer:
    return call(method, parts, body, authorization=f"Bot {settings.DISCORD_BOT_TOKEN.strip()}")


def with_reason(answer: Answer, reason: str, code: object = None) -> Answer:
    said = _TOKEN.sub("…", "".join(filter(str.isprintable, reason)))[:120].rstrip(".")
    said += f" ({code})" if type(code) is int and 0 < code < 10**9 else ""
    return replace(answer, summary=f"{answer.summary[:-1]}: {said}.") if said else answer
