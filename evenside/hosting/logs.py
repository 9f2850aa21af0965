"""Keeping secrets out of the log."""

import logging
import re

# Each pattern keeps its first group and hides the rest of its match.
_SECRETS = [
    # One-time links, group links, calendars and match files, also as the `next` of a login page.
    re.compile(r"((?:/|%2F)(?:link|join|calendar|matches)(?:/|%2F))[\w-]{20,}", re.IGNORECASE),
    # The code that Discord sends a visitor back with.
    re.compile(r"(/login/discord/return/\?)\S+"),
    # API keys.
    re.compile(r"(evs_)[\w-]{20,}"),
    # Discord's webhook and interaction addresses end in their token.
    re.compile(r"(/(?:webhooks|interactions)/\d+/)[\w.-]+"),
    # The password in a database's or broker's address.
    re.compile(r"(://[^/\s:@]*:)[^/\s]+(?=@)"),
]


def redact(text: str) -> str:
    for pattern in _SECRETS:
        text = pattern.sub(r"\1***", text)
    return text


class RedactingFormatter(logging.Formatter):
    """A formatter and not a filter, so that it also sees tracebacks."""

    def format(self, record: logging.LogRecord) -> str:
        return redact(super().format(record))
