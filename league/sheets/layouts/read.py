"""From a table with its roles to its games."""

from dataclasses import replace

from league.errors import Refusal
from league.sheets.layouts.by_game import read_by_game
from league.sheets.layouts.by_player import read_by_player
from league.sheets.layouts.plan import Plan
from league.sheets.layouts.reading import Names, Reading
from league.sheets.layouts.reshaping import some_rows
from league.sheets.layouts.roles import ROW_ROLES, SEAT_ROLES
from league.sheets.problems import Problem, Skipped
from league.sheets.text import ERROR_CELLS

_IDLE = {"", "0", *ERROR_CELLS}


def read_as_planned(plan: Plan) -> Reading:
    _drop_idle_formulas(plan)
    reading = Reading(plan, Names(plan.choices.merges.items()))
    try:
        if plan.is_by_player:
            read_by_player(reading)
        elif plan.having(*SEAT_ROLES):
            read_by_game(reading)
        elif len(plan.columns) == 1 and plan.table.lines:
            message = "The lines have no cells. Put commas between them, or write “Ana beat Bo” on each line."
            reading.problems.append(Problem(message, "no_cells"))
        elif plan.table.lines:
            reading.problems.append(Problem("No columns of players were found.", "unknown_layout"))
    except Refusal as refusal:
        reading.problems.append(Problem(refusal.message, refusal.code))
    return reading


def _drop_idle_formulas(plan: Plan) -> None:
    """Formulas that were filled down past the last game show errors for names, and no result."""
    table, count = plan.table, len(plan.table.lines)
    used = [table.columns[c.index] for c in plan.having(*SEAT_ROLES, *ROW_ROLES, "scores", "score")]
    while count and used and all(cells[count - 1] in _IDLE for cells in used):
        count -= 1
    if len(table.lines) - count > 1 and any(not ERROR_CELLS.isdisjoint(cells[count:]) for cells in used):
        skipped = (*table.skipped, Skipped("formulas with nothing to show", table.lines[count:]))
        plan.table = replace(some_rows(table, range(count)), skipped=skipped)
