"""A list of players: names pasted or in a sheet, with what else is known of each."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from statistics import fmean, pstdev

from league.errors import Refusal
from league.names import clean_name, name_key
from league.numbers import is_unknown, parse_number
from league.results import check_number
from league.sheets.layouts.headings import parse_heading
from league.sheets.limits import check_size
from league.sheets.problems import Problem, SheetRefusal, on_lines, quoted
from league.sheets.table import Table, column_letter, read_table
from league.sheets.text import ERROR_CELLS, Record, text_lines, text_records, unguarded
from league.sheets.workbook import is_workbook, worksheets

MAX_ROSTER_BYTES = 8 * 2**20
# First guesses are in starting sigmas, which mean the same in every rating system.
GUESSES = {"beginner": -1.0, "weak": -0.5, "average": 0.0, "strong": 0.5, "expert": 1.0}
MAX_GUESS = 3.0

_GUESS_WORDS = GUESSES | {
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
# Steam's 64-bit ids count accounts from here.
_FIRST_STEAM_ID = 76_561_197_960_265_728
_BULLET = re.compile(r"(?:\d{1,3}[.)]|[-*•])\s+")
_NAME_AND_DETAIL = re.compile(r"(.+?)(?:\s*\(([^()]+)\)|(?::|\s[-–=])\s+(\S+)|\s([a-z]+|<@!?\d+>|\d{17,20}))")
_NAME_AND_NUMBER = re.compile(r"(.+)\s(-?\d+(?:\.\d+)?)")
_ROUNDED_ID = re.compile(r"\d(?:[.,]\d+)?[eE]\+?1[5-9]")


@dataclass(frozen=True, slots=True)
class RosterEntry:
    name: str
    line: int
    # From a word, or from where the player's number stands among the others.
    guess: float | None = None
    # The number as given, on its own scale.
    rating: float | None = None
    discord_id: str = ""
    steam_id: str = ""


@dataclass(frozen=True)
class Roster:
    entries: list[RosterEntry]
    notices: tuple[str, ...]


def read_roster(data: bytes) -> Roster:
    """A table if it has a heading such as "Name"; otherwise names, each followed by its details."""
    check_size(len(data), MAX_ROSTER_BYTES, "bytes")
    table = read_table(data, is_heading=lambda text: bool(_field_of(text)))
    fields = [_field_of(heading) for heading in table.header]
    problems: list[Problem] = []
    notices: list[str] = []
    if "name" in fields:
        entries = list(_from_table(table, fields, problems))
        notices += map(str, table.skipped)
        if unused := [
            table.label(c) for c, field in enumerate(fields) if not field and any(table.columns[c])
        ]:
            notices.append(f"Columns not used: {', '.join(unused)}.")
    elif len(set(fields) - {""}) > 1:
        raise SheetRefusal([Problem("The table has no column of names. Head it “Name”.", "no_names")])
    else:
        entries = _from_list(list(_records(data, table)), problems, notices)
    entries = _without_repeats(entries, problems, notices)
    if problems or not entries:
        raise SheetRefusal(problems or [Problem("The list has no names.", "no_names")])
    return Roster(_with_guesses(entries, notices), tuple(notices))


def steam_id(text: str) -> str:
    """The 64-bit id for any of Steam's ways to write one, or "" for other text."""
    if found := re.fullmatch(r"(?:https?://steamcommunity\.com/profiles/)?(7656119[0-9]{10})/?", text):
        return found[1]
    if found := re.fullmatch(r"STEAM_[01]:([01]):([0-9]{1,10})", text):
        return str(_FIRST_STEAM_ID + 2 * int(found[2]) + int(found[1]))
    found = re.fullmatch(r"\[?U:1:([0-9]{1,10})\]?", text)
    return str(_FIRST_STEAM_ID + int(found[1])) if found else ""


def _name(text: str) -> str:
    if text in ERROR_CELLS:
        raise Refusal(f"{quoted(text)} is a formula’s error, not a name.", code="bad_name")
    return clean_name(text)


def _discord_id(text: str) -> str:
    found = re.fullmatch(r"(?:<@!?)?([0-9]{17,20})>?", text)
    return found[1] if found else ""


def _field_of(text: str) -> str:
    heading, words = parse_heading(text), text.lower()
    if re.fullmatch(r"(discord|steam)[\W_]*(user)?[\W_]*(id)?[\W_]*(64)?", words):
        return "discord_id" if "discord" in words else "steam_id"
    if heading.says("player", "players", "name") and heading.says_only("player", "players", "name"):
        return "" if heading.marks else "name"
    strength = r"(first |starting |initial |current )?(guess|strength|level|skill|rating|elo|mmr|mu|mean)"
    return "strength" if re.fullmatch(strength, words.replace("_", " ")) else ""


def _from_table(table: Table, fields: list[str], problems: list[Problem]) -> Iterator[RosterEntry]:
    columns = {field: fields.index(field) for field in fields if field}
    numbers = table.number_values(columns["strength"]) if "strength" in columns else {}
    problems += [
        Problem("The row has more cells than the header.", "too_many_cells", n) for n in table.overlong_lines
    ]
    for row, (line, cells) in enumerate(table.rows):
        entry = RosterEntry("", line)
        for field, column in columns.items():
            try:
                if field == "name":
                    entry = replace(entry, name=_name(cells[column]))
                elif not is_unknown(cells[column]):
                    entry = _with_detail(entry, field, cells[column], numbers.get(cells[column]))
            except Refusal as refusal:
                problems.append(table.problem(row, column, refusal.message, refusal.code))
        if entry.name:
            yield entry


def _with_detail(entry: RosterEntry, field: str, text: str, number: float | None) -> RosterEntry:
    if _ROUNDED_ID.fullmatch(text):
        message = (
            f"A spreadsheet has rounded the id {quoted(text)}. Format the cells as text and enter it again."
        )
        raise Refusal(message, code="rounded_id")
    if field == "steam_id" and steam_id(text):
        return replace(entry, steam_id=steam_id(text))
    if field == "discord_id" and _discord_id(text):
        return replace(entry, discord_id=_discord_id(text))
    if field != "strength":
        kind = "Steam id" if field == "steam_id" else "Discord id, which has 17 to 20 digits"
        raise Refusal(f"{quoted(text)} is not a {kind}.", code="bad_id")
    if text.lower() in _GUESS_WORDS:
        return replace(entry, guess=_GUESS_WORDS[text.lower()])
    if number is None:
        raise Refusal(f"{quoted(text)} is not a number, nor one of {', '.join(GUESSES)}.", code="bad_guess")
    check_number(number, "A rating")
    return replace(entry, rating=number)


def _records(data: bytes, table: Table) -> Iterator[Record]:
    """Every line, because in a list a short first line is a player and no title."""
    if is_workbook(data):
        return (
            record for title, records in worksheets(data) if title == table.worksheet for record in records
        )
    lines = text_lines(data, table.encoding)
    return text_records(lines, table.separator if table.separator in ("\t", ";", "|") else ",")


def _detail_field(text: str) -> str:
    if steam_id(text):
        return "steam_id"
    if _discord_id(text) or _ROUNDED_ID.fullmatch(text):
        return "discord_id"
    return "strength" if text.lower() in _GUESS_WORDS or _number(text) is not None else ""


def _number(text: str) -> float | None:
    number = parse_number(text)
    return parse_number(text, ",") if number is None else number


def _from_list(records: list[Record], problems: list[Problem], notices: list[str]) -> list[RosterEntry]:
    entries: list[RosterEntry] = []
    for line, column, text, may_be_detail in _pieces(records):
        try:
            if may_be_detail and entries and (field := _detail_field(text)):
                if field == "strength" and (entries[-1].guess, entries[-1].rating) != (None, None):
                    raise Refusal(f"{entries[-1].name} has a strength already.", code="bad_guess")
                entries[-1] = _with_detail(entries[-1], field, text, _number(text))
            else:
                entries.append(RosterEntry(_name(text), line))
        except Refusal as refusal:
            problems.append(Problem(refusal.message, refusal.code, line, column_letter(column)))
    # "Agent 47" is a name, unless everyone has a number after a name of their own.
    numbered = [
        found
        for entry in entries
        if entry.rating is None and (found := _NAME_AND_NUMBER.fullmatch(entry.name))
    ]
    if len({found[1] for found in numbered}) == len(entries) > 1:
        notices.append("The number after each name was taken for a rating.")
        return [
            replace(e, name=found[1], rating=float(found[2]))
            for e, found in zip(entries, numbered, strict=True)
        ]
    return entries


def _pieces(records: list[Record]) -> Iterator[tuple[int, int, str, bool]]:
    """Line, column, text, and whether a name comes before it in its line."""
    for line, raw in records:
        cells = [(column, text) for column, text in enumerate(map(unguarded, raw)) if text.strip("-=_`")]
        if (
            len(cells) > 1
            and cells[0][1].isdecimal()
            and len(cells[0][1]) < 5
            and not _detail_field(cells[1][1])
        ):
            del cells[0]
        for position, (column, text) in enumerate(cells):
            text = text[bullet.end() :] if (bullet := _BULLET.match(text)) else text
            found = _NAME_AND_DETAIL.fullmatch(text) if len(text) < 200 else None
            if found and _detail_field(detail := found[2] or found[3] or found[4]):
                yield line, column, found[1], False
                yield line, column, detail, True
            else:
                yield line, column, text, position > 0


def _without_repeats(
    entries: list[RosterEntry], problems: list[Problem], notices: list[str]
) -> list[RosterEntry]:
    first: dict[str, RosterEntry] = {}
    owners: dict[str, RosterEntry] = {}
    repeats = []
    for entry in entries:
        known = first.setdefault(name_key(entry.name), entry)
        if known is entry:
            for number in filter(None, (entry.discord_id, entry.steam_id)):
                if (owner := owners.setdefault(number, entry)) is not entry:
                    problems.append(
                        Problem(f"{entry.name} has {owner.name}’s id.", "duplicate_id", entry.line)
                    )
        elif entry in (RosterEntry(entry.name, entry.line), replace(known, name=entry.name, line=entry.line)):
            repeats.append(entry.line)
        else:
            message = f"{entry.name} is on line {known.line} too, with other details."
            problems.append(Problem(message, "duplicate_player", entry.line))
    if repeats:
        notices.append(f"A name listed again was counted once ({on_lines(repeats)}).")
    return list(first.values())


def _with_guesses(entries: list[RosterEntry], notices: list[str]) -> list[RosterEntry]:
    """Another tool's scale is unknown, so a rating counts by its standard score within the list."""
    ratings = [entry.rating for entry in entries if entry.rating is not None]
    if not ratings:
        return entries
    middle, spread = fmean(ratings), pstdev(ratings)
    if min(ratings) >= -MAX_GUESS and max(ratings) <= MAX_GUESS and (min(ratings) < 0 or max(ratings) <= 1):
        middle, spread = 0, 1
    elif spread:
        notices.append(
            f"Ratings were compared with each other: {middle:g} is average, and higher is stronger."
        )
    else:
        notices.append("The ratings were not used: it takes two different ones to tell their scale.")
        return entries
    return [
        entry
        if entry.rating is None
        else replace(entry, guess=max(-MAX_GUESS, min(MAX_GUESS, (entry.rating - middle) / spread)))
        for entry in entries
    ]
