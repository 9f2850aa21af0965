"""The options that say how to read a sheet, for every command that takes a file of games."""

from argparse import ArgumentParser, ArgumentTypeError, BooleanOptionalAction
from collections.abc import Collection, Mapping
from shlex import quote
from typing import Any

from league.errors import listed
from league.sheets.choices import OPTIONS, TEXTS, Choices
from league.sheets.limits import MAX_COLUMNS
from league.sheets.problems import Question
from league.sheets.reader import Sheet
from league.sheets.similar import Lookalike, lookalikes
from league.sheets.table import column_letter

_MERGES_OFFERED = 10
HELP = {
    "layout": "What one row is.",
    "date_order": "How to read 03/04/2026.",
    "decimal_mark": "How to read 1,250.",
    "winner": "Which side won where no column says.",
    "sides": "Whether players in unlabelled columns played in teams.",
    "team_cells": "Whether “Silva, Ana” is two players.",
    "numbers": "What unlabelled numbers are.",
    "row_order": "The order of games that dates do not order.",
    "unused_results": "What to do with a column that looks like results.",
    "lone_score": "Whose score it is, where a game has only one.",
    "unreadable": "Go without a column of dates or stats that cannot be read.",
    "fixed_score": "What to do with a score that never varies.",
    "odd_names": "What to do with players who look like numbers or headings.",
    "same_winner": "The same side really wins every game.",
    "doubtful_rows": "What to do with rows that may be corrections or other games.",
    "repeats": "Skip, or add, every game that looks like one the league has.",
}


def add_sheet_options(
    parser: ArgumentParser, *, without: Collection[str] = ("repeats", "doubtful_rows")
) -> None:
    group = parser.add_argument_group("how to read the file")
    add, scoring = group.add_argument, group.add_mutually_exclusive_group()
    add("--skip-bad-rows", action="store_true", help="Use the rest.")
    scoring.add_argument("--low-score-wins", action="store_true", help="As in golf, or race times.")
    scoring.add_argument(
        "--high-score-wins", action="store_true", help="To say so where the file suggests not."
    )
    add("--column", type=_column_and_role, action="append", metavar="LETTER=ROLE", help="As in B=winners.")
    add("--merge", type=pair_of, action="append", metavar="SPELLING=NAME", help="One player, spelt two ways.")
    add("--worksheet", metavar="NAME", help="Or '*' for all.")
    add("--players-in", type=str.upper, metavar="LETTERS", help="The columns that say who played, as in B,C.")
    add("--result-in", type=str.upper, metavar="LETTERS", help="The columns that say who won.")
    add("--kept-by", metavar="NAME", help="Whose diary it is, if it names only partners and opponents.")
    add("--header", action=BooleanOptionalAction, dest="has_header", help="Whether there are headings.")
    add("--winning-score", type=float, metavar="N", help="Where only the losers' score is given.")
    for choice, values in OPTIONS.items():
        if choice not in without:
            add(_option(choice), choices=values, metavar="|".join(values), help=HELP[choice])


def chosen_in(options: Mapping[str, Any]) -> dict[str, Any]:
    """As the JSON of `Choices`."""
    plain = (*OPTIONS, *TEXTS, "skip_bad_rows", "has_header", "winning_score")
    pairs = {"roles": dict(options["column"] or ()), "merges": dict(options["merge"] or ())}
    chosen = pairs | {name: options.get(name) for name in plain}
    if options["low_score_wins"] or options["high_score_wins"]:
        return chosen | {"high_score_wins": options["high_score_wins"]}
    return chosen


def choices_in(options: Mapping[str, Any]) -> Choices:
    """For a command that has no league to say which score wins."""
    return Choices.from_json(chosen_in(options))


def remarks_on(sheet: Sheet) -> list[str]:
    """For a command that has no preview."""
    return [*sheet.notices, *map(offer_to_merge, lookalikes(sheet.games)[:_MERGES_OFFERED])]


def offer_to_merge(pair: Lookalike) -> str:
    merge = quote(f"{pair.name}={pair.other}")
    return f"{pair.name} may be {pair.other} ({pair.reason}). If so, add --merge {merge}"


def with_its_options(question: Question) -> str:
    answers = (f"{_answering(question.choice, each.value)} ({each.label})" for each in question.answers)
    letters = f"{_option(question.choice)} and their letters, as in B,C"
    return f"{question.text} Add {listed(answers, 'or') or letters}."


def _answering(choice: str, value: str) -> str:
    if choice == "high_score_wins":
        return "--high-score-wins" if value == "True" else "--low-score-wins"
    return f"{_option(choice)} {quote(value)}"


def _option(choice: str) -> str:
    return f"--{choice.replace('_', '-')}"


def pair_of(text: str) -> tuple[str, str]:
    left, _, right = text.partition("=")
    if not (left and right):
        raise ArgumentTypeError(f"{text!r} needs an = between its two parts.")
    return left, right


def _column_and_role(text: str) -> tuple[str, str]:
    letter, role = pair_of(text)
    indexes = {column_letter(index): str(index) for index in range(MAX_COLUMNS)}
    if letter.upper() not in indexes:
        raise ArgumentTypeError("Name the column by its letter, as in B=winners.")
    return indexes[letter.upper()], role
