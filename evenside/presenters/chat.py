"""Users' text in chat messages."""

import re

# An underscore or hyphen inside a word formats nothing, so ordinary names stay readable in any chat.
_MARKUP = re.compile(r"[\\*~`|<>\[\]]|(?<![^\W_])_|_(?![^\W_])|^[#-]")


def chat_text(text: str) -> str:
    """Formats nothing, links nowhere and pings nobody, wherever it is pasted."""
    escaped = _MARKUP.sub(r"\\\g<0>", text)
    return escaped.replace("@", "@\u200b").replace("://", ":\u200b//")
