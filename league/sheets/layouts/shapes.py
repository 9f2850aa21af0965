"""A table's best reading: as it stands, unless that looks wrong and another shape has nothing against it."""

from dataclasses import replace

from league.errors import Refusal
from league.sheets.choices import Choices
from league.sheets.layouts import doubts, reshaping
from league.sheets.layouts.failures import (
    ask_if_low_score_wins,
    ask_to_go_without,
    contradicts_scores,
    unreadable_details,
    weigh_failures,
)
from league.sheets.layouts.guess import guess_roles
from league.sheets.layouts.read import read_as_planned
from league.sheets.layouts.reading import Reading
from league.sheets.layouts.roles import OWN_ROLES, RESULT_ROLES, TELLING_SEATS
from league.sheets.problems import Problem
from league.sheets.table import Table

# Another shape is tried on this many rows first, so that a long sheet is read twice at most.
_TRIAL_ROWS = 200
# While one of these is open, the table may hold no games at all.
_DOUBTS = ("layout", "sides", "odd_names", "same_winner", "fixed_score")


def best_reading(table: Table, choices: Choices) -> Reading:
    if turned := _turned_reading(table, choices):
        turned.plan.notices.append("Each column is a game, so the lines named here count columns.")
        return turned
    if choices.players_in:
        return checked_reading(reshaping.with_full_names(table), choices)
    for other in reshaping.with_a_heading_missing(table):
        if _reads_cleanly(other, choices) and not _reads_cleanly(replace(table, overlong_lines=()), choices):
            reading = checked_reading(other, choices)
            reading.plan.notices.append("The header is one heading short, so the headings were moved along.")
            return reading
    parts = [part for part in reshaping.side_by_side(table) if _reads_cleanly(part, choices)]
    reading = checked_reading(reshaping.with_full_names(table), choices)
    if message := _not_read(reading, parts):
        reading.problems, reading.is_misread = [Problem(message, "unknown_layout")], True
        reading.plan.questions.clear()
    elif parts and not is_sound(reading):
        reading = checked_reading(parts[0], choices)
        reading.plan.notices.append("The columns beyond an empty one are another table, and were not read.")
    return reading


def _not_read(reading: Reading, parts: list[Table]) -> str:
    """Why a table of a kind that we know has no list of games in it."""
    plan = reading.plan
    if plan.is_games_file:
        return ""
    if len(parts) > 1:
        return "Several tables of games stand side by side. Put them one below the other."
    if (plan.having(*OWN_ROLES) or not is_sound(reading)) and reshaping.is_cross_table(plan.table):
        return "This is a cross table, with the players along the top and down the side. List one game a row."
    if (totals := plan.having("own_score")) and all(map(doubts.only_rises, totals)):
        return f"The numbers in {plan.named(totals)} are running totals. Give each game’s own scores."
    return ""


def checked_reading(table: Table, choices: Choices) -> Reading:
    reading = read_as_planned(guess_roles(replace(table, decimal_mark=choices.decimal_mark), choices))
    if reading.plan.is_games_file:
        return reading
    if columns := unreadable_details(reading):
        without = checked_reading(table, choices.ignoring(column.index for column in columns))
        if choices.unreadable or without.is_misread:
            return without
        ask_to_go_without(reading, columns)
        return reading
    if choices.high_score_wins and contradicts_scores(reading):
        other = read_as_planned(guess_roles(_head(reading.table), replace(choices, high_score_wins=False)))
        if other.games and not contradicts_scores(other) and other.failed_games <= len(other.games) / 10:
            ask_if_low_score_wins(reading)
            return reading
    weigh_failures(reading)
    if reading.games and not reading.is_misread:
        doubts.check_names(reading)
        doubts.check_winners(reading)
    return reading


def is_sound(reading: Reading) -> bool:
    """Whether it has games and their results, and nothing speaks against them."""
    plan = reading.plan
    has_results = plan.having(*RESULT_ROLES, *TELLING_SEATS, "lineup") or plan.first_side_won
    return bool(reading.games and has_results) and not reading.is_misread and not plan.is_asking(*_DOUBTS)


def _turned_reading(table: Table, choices: Choices) -> Reading | None:
    is_told = choices.layout == "column_per_game"
    if not is_told and (
        choices.layout or not reshaping.may_be_turned(table) or _reads_cleanly(table, choices)
    ):
        return None
    other = reshaping.turned(table)
    if is_told and not other:
        message = "The sheet has too many rows, or too few columns, to have a game in each column."
        raise Refusal(message, code="bad_choice", field="layout")
    reading = other and checked_reading(other, replace(choices, layout="row_per_game"))
    return reading if reading and (is_told or is_sound(reading)) else None


def _head(table: Table) -> Table:
    return reshaping.some_rows(table, range(min(len(table.lines), _TRIAL_ROWS)))


def _reads_cleanly(table: Table, choices: Choices) -> bool:
    reading = checked_reading(_head(table), choices)
    return is_sound(reading) and not reading.plan.is_asking("unused_results", "numbers", "winner")
