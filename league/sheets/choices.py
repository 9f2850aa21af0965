"""What an organizer may decide about a sheet. Whatever is left as None is worked out from the file."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, field, fields, replace
from datetime import date
from typing import Any, Self

from league.errors import Refusal, listed
from league.names import clean_name
from league.results import MAX_NUMBER
from league.sheets.layouts.roles import Role

# Excel allows no asterisk in a worksheet's name.
ALL_WORKSHEETS = "*"
ALL_CORRECTIONS = "*"
# Correct the game, keep it as it is, or add the row as another game.
CORRECTION_ANSWERS = ("correct", "keep", "add")

# What one row is in each.
LAYOUTS = {
    "row_per_game": "a whole game",
    "row_per_player": "one player or team in a game",
    "column_per_game": "one detail of every game, each game being a column",
}
OPTIONS = {
    "layout": tuple(LAYOUTS),
    "date_order": ("day_first", "month_first", "year_first"),
    "decimal_mark": (".", ","),
    "winner": ("first", "last"),
    "sides": ("teams", "alone"),
    "team_cells": ("split", "whole"),
    "numbers": ("scores", "places"),
    "row_order": ("oldest_first", "newest_first"),
    "unused_results": ("use", "loser", "ignore"),
    "lone_score": ("winners", "losers", "ignore"),
    "unreadable": ("ignore",),
    "fixed_score": ("ignore", "keep"),
    "odd_names": ("skip", "keep"),
    "same_winner": ("keep",),
    "repeats": ("skip", "add"),
    "doubtful_rows": CORRECTION_ANSWERS,
}
# The choices that are answered in the organizer's own words.
TEXTS = ("worksheet", "players_in", "result_in", "kept_by")
_LETTERS = re.compile(r"[A-Z]{1,3}(?:,[A-Z]{1,3})*")


@dataclass(frozen=True)
class Choices:
    high_score_wins: bool = True
    skip_bad_rows: bool = False
    # Games after this day are problems. It is the caller's clock, so it is not part of the JSON.
    today: date | None = None
    worksheet: str | None = None
    has_header: bool | None = None
    # From a column's index, counted from 0, to a role such as "players:2".
    roles: Mapping[int, str] = field(default_factory=dict)
    # From a spelling in the file to the name that it stands for.
    merges: Mapping[str, str] = field(default_factory=dict)
    # What games are played to. It is given to winners for whom the sheet has only the losers' score.
    winning_score: float | None = None
    layout: str | None = None
    # Columns by their letters, as in "B,C": a plainer way than roles to say who played and who won.
    players_in: str | None = None
    result_in: str | None = None
    # Whose diary it is, where the sheet names only partners and opponents.
    kept_by: str | None = None
    date_order: str | None = None
    decimal_mark: str | None = None
    # The side that won where nothing else says so, or that a 1 in a column of 0 and 1 stands for.
    winner: str | None = None
    # Whether players whom the sheet does not put in teams played in teams or each alone.
    sides: str | None = None
    # Whether "Silva, Ana" is two players or one.
    team_cells: str | None = None
    # What the numbers under players' names are.
    numbers: str | None = None
    row_order: str | None = None
    # The answers to what the checks of a reading may ask.
    unused_results: str | None = None
    lone_score: str | None = None
    unreadable: str | None = None
    fixed_score: str | None = None
    odd_names: str | None = None
    same_winner: str | None = None
    # What to do with games that look like ones the league has.
    repeats: str | None = None
    # Names that are someone new, though they are a player's alias or former name.
    new_people: Sequence[str] = field(default_factory=list)
    # What to do with a row that differs from a stored game, by that game's id.
    corrections: Mapping[str, str] = field(default_factory=dict)
    # And with those that may as well be other games.
    doubtful_rows: str | None = None

    def __post_init__(self) -> None:
        for name, options in OPTIONS.items():
            _require(getattr(self, name) in (None, *options), name, listed(map(repr, options), "or"))
        for name in ("high_score_wins", "skip_bad_rows"):
            _require(isinstance(getattr(self, name), bool), name, "true or false")
        _require(isinstance(self.has_header, bool | None), "has_header", "true or false")
        for name in TEXTS:
            _require(isinstance(getattr(self, name), str | None), name, "text")
        for name in ("players_in", "result_in"):
            _require(
                bool(_LETTERS.fullmatch(getattr(self, name) or "A")), name, "columns’ letters, as in B,C"
            )
        score = self.winning_score
        is_score = score is None or (type(score) in (int, float) and abs(score) <= MAX_NUMBER)
        _require(is_score, "winning_score", "a number")
        _require(_maps(self.merges, str), "merges", "pairs of names")
        _require(_maps(self.roles, int), "roles", "pairs of a column's number and a role")
        is_list = isinstance(self.new_people, list | tuple)
        _require(is_list and all(isinstance(name, str) for name in self.new_people), "new_people", "names")
        is_answered = _maps(self.corrections, str) and all(
            (game.isdecimal() or game == ALL_CORRECTIONS) and answer in CORRECTION_ANSWERS
            for game, answer in self.corrections.items()
        )
        _require(is_answered, "corrections", f"a game's id, or *, with {listed(CORRECTION_ANSWERS, 'or')}")
        for name in (*self.merges, *self.merges.values(), *self.new_people, *filter(None, [self.kept_by])):
            clean_name(name)
        for role in self.roles.values():
            Role.parse(role)

    def ignoring(self, columns: Iterable[int]) -> Self:
        return replace(self, roles={**self.roles, **dict.fromkeys(columns, "ignore")})

    def to_json(self) -> dict[str, Any]:
        data = asdict(self) | {"roles": {str(column): role for column, role in self.roles.items()}}
        del data["today"]
        return data

    @classmethod
    def from_json(cls, data: Mapping[str, Any], *, today: date | None = None) -> Self:
        names = [known.name for known in fields(cls) if known.name != "today"]
        _require(isinstance(data, Mapping) and set(data) <= set(names), "choices", f"among {listed(names)}")
        roles = data.get("roles", {})
        numbered = _maps(roles, str) and all(key.isdecimal() and len(key) < 6 for key in roles)
        _require(numbered, "roles", "pairs of a column's number and a role")
        return cls(**{**data, "today": today, "roles": {int(column): role for column, role in roles.items()}})


def _maps(value: object, key_type: type) -> bool:
    return isinstance(value, Mapping) and all(
        isinstance(key, key_type) and isinstance(text, str) for key, text in value.items()
    )


def _require(holds: bool, name: str, wanted: str) -> None:
    if not holds:
        raise Refusal(f"The {name.replace('_', ' ')} must be {wanted}.", code="bad_choice", field=name)
