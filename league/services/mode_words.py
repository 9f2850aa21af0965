"""What a mode may call its teams and the place where they play."""

import unicodedata
from collections.abc import Mapping, Sequence
from typing import Any

from league.errors import Refusal, listed
from league.models import Mode
from league.models.leagues import MAX_TEAM_NAME_LENGTH, NAMED_TEAMS, Colour
from league.names import name_key, tidy

# Whoever reports a result types a team's name, or one of these.
RESULT_WORDS = frozenset({"draw", "not played", "us", "them"})


def with_tidy_words(fields: Mapping[str, Any]) -> dict[str, Any]:
    """A mode's fields, as they are stored."""
    cleaners: dict[str, Any] = {"venue": _venue, "team_names": _names, "team_colours": _colours}
    return {name: cleaners[name](value) if name in cleaners else value for name, value in fields.items()}


def check_teams_differ(mode: Mode) -> None:
    """Also from a team that has no name of its own, and so goes by its colour."""
    names = [mode.team_name(number, NAMED_TEAMS) for number in range(1, NAMED_TEAMS + 1)]
    keys = [name_key(name) for name in names]
    for name, key in zip(names, keys, strict=True):
        if keys.count(key) > 1:
            raise Refusal(f"Two teams would be called “{name}”.", code="bad_team_name", field="team_names")


def check_stored_words(mode: Mode) -> None:
    """For a mode from an archive. Its names need not differ, since anonymising may have made two alike."""
    _venue(mode.venue)
    _names(mode.team_names)
    _colours(mode.team_colours)


def _venue(text: str) -> str:
    """It stands in the middle of sentences, and before a number."""
    venue = tidy(text).lower()
    if not all(unicodedata.category(character)[0] in "LM" or character == " " for character in venue):
        raise Refusal("Give a word such as court, pitch or table, with no number or sign.", field="venue")
    return venue


def _names(texts: Sequence[str]) -> list[str]:
    names = _by_team([tidy(text) for text in texts], "team_names")
    for name in names:
        if problem := _problem_with(name):
            raise Refusal(problem, code="bad_team_name", field="team_names")
    return names


def _problem_with(name: str) -> str:
    if len(name) > MAX_TEAM_NAME_LENGTH:
        return f"A team's name has at most {MAX_TEAM_NAME_LENGTH} characters."
    if any(unicodedata.category(character) in ("Cc", "Cs") for character in name):
        return f"The name {name!a} holds a control character."
    if name_key(name) in RESULT_WORDS or name_key(name).isdecimal():
        return f"A team cannot be called “{name}”, which means something else in a result."
    if "," in name:
        return "A team's name cannot hold a comma, which parts the teams in a finishing order."
    return ""


def _colours(given: Sequence[str]) -> list[str]:
    colours = _by_team([str(colour) for colour in given], "team_colours")
    for colour in filter(None, colours):
        if colour not in Colour.values:
            message = f"A team's colour is {listed(Colour.values, 'or')}."
            raise Refusal(message, code="bad_team_colour", field="team_colours")
        if colours.count(colour) > 1:
            raise Refusal(f"Two teams would be {colour}.", code="bad_team_colour", field="team_colours")
    return colours


def _by_team(values: list[str], field: str) -> list[str]:
    if len(values) > NAMED_TEAMS:
        raise Refusal(f"Only the first {NAMED_TEAMS} teams have names and colours.", field=field)
    while values and not values[-1]:
        values.pop()
    return values
