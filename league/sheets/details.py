"""What may follow a name in a list: a strength, a Discord id or a Steam id."""

import re

from league.numbers import parse_number

# First guesses are in starting sigmas, which mean the same in every rating system.
GUESSES = {"beginner": -1.0, "weak": -0.5, "average": 0.0, "strong": 0.5, "expert": 1.0}
GUESS_WORDS = GUESSES | {
    word: GUESSES[guess]
    for guess, words in {
        "beginner": ("new", "newbie", "novice"),
        "weak": ("low", "casual"),
        "average": ("medium", "intermediate"),
        "strong": ("good", "high", "advanced"),
        "expert": ("pro",),
    }.items()
    for word in words
}
ROUNDED_ID = re.compile(r"\d(?:[.,]\d+)?[eE]\+?1[5-9]")
# Steam's 64-bit ids count accounts from here.
_FIRST_STEAM_ID = 76_561_197_960_265_728


def steam_id(text: str) -> str:
    """The 64-bit id for any of Steam's ways to write one, or "" for other text."""
    if found := re.fullmatch(r"(?:https?://steamcommunity\.com/profiles/)?(7656119[0-9]{10})/?", text):
        return found[1]
    if found := re.fullmatch(r"STEAM_[01]:([01]):([0-9]{1,10})", text):
        return str(_FIRST_STEAM_ID + 2 * int(found[2]) + int(found[1]))
    found = re.fullmatch(r"\[?U:1:([0-9]{1,10})\]?", text)
    return str(_FIRST_STEAM_ID + int(found[1])) if found else ""


def discord_id(text: str) -> str:
    found = re.fullmatch(r"(?:<@!?)?([1-9][0-9]{16,19})>?", text)
    return found[1] if found else ""


def number_in(text: str) -> float | None:
    number = parse_number(text)
    return parse_number(text, ",") if number is None else number


def detail_field(text: str) -> str:
    """The field of a roster that this text could fill, or "" if it is no detail."""
    if steam_id(text):
        return "steam_id"
    if discord_id(text) or ROUNDED_ID.fullmatch(text):
        return "discord_id"
    return "strength" if text.lower() in GUESS_WORDS or number_in(text) is not None else ""
