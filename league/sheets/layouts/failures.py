"""What failed rows say of a reading. A few are the sheet's mistakes; many are probably ours."""

from collections import Counter

from league.sheets.choices import LAYOUTS
from league.sheets.layouts.columns import Column
from league.sheets.layouts.plan import Plan
from league.sheets.layouts.reading import Reading
from league.sheets.layouts.roles import RESULT_ROLES, ROW_ROLES, SEAT_ROLES, TELLING_SEATS
from league.sheets.problems import Problem

# With fewer bad rows than this there is no pattern to see.
_FEWEST = 3
_SHARE_FAILING_ALIKE = 0.2
# So many games, and over this share of all, that fail for one cause.
_PATTERNS = ((_FEWEST, _SHARE_FAILING_ALIKE), (10, 0.1))
_SHARE_FAILING = 0.4
# These are true of the row, however the columns were meant.
_OF_THE_ROW = {"future_date", "broken_formula", "garbled_name"}
# A game stands without these.
_DETAILS = ("date", "time", "rated", "stat")
# The failures that may come only of a question that is still open.
_EXPLAINED_BY = {
    "unused_results": ("missing_result",),
    "numbers": ("missing_result", "ranks_contradict_scores"),
    "team_cells": ("duplicate_player", "unknown_winner"),
    "date_order": ("bad_date",),
}


def weigh_failures(reading: Reading) -> None:
    """Sets `is_misread` unless few games fail, or most are read with columns that the organizer has named."""
    plan = reading.plan
    failed = reading.failed_games - sum(problem.code in _OF_THE_ROW for problem in reading.problems)
    total = reading.failed_games + len(reading.games)
    causes = Counter(p.code for p in reading.problems if p.line and p.code not in _OF_THE_ROW)
    alike = min(failed, max(causes.values(), default=0))
    is_pattern = any(alike >= count and alike > part * total for count, part in _PATTERNS)
    is_many = failed >= 2 * _FEWEST and failed > _SHARE_FAILING * total
    is_unknown = any(problem.code == "unknown_layout" for problem in reading.problems)
    if not (is_unknown or is_pattern or is_many):
        return
    reading.is_misread = not (_is_told(plan) and failed <= total / 2 and reading.games)
    is_waiting = any(
        plan.is_asking(choice) and sum(causes[code] for code in codes) > failed / 2
        for choice, codes in _EXPLAINED_BY.items()
    )
    if reading.is_misread and not is_waiting and not plan.is_asking("players_in"):
        if failed >= _FEWEST:
            message = f"{failed:,} of {total:,} games could not be read, so the columns may be misunderstood."
            reading.problems.insert(0, Problem(message, "unknown_layout"))
        _ask_plainly(plan)


def unreadable_details(reading: Reading) -> list[Column]:
    """The columns of dates or other details in which many games fail."""
    plan = reading.plan
    counts = Counter(p.column for p in reading.problems if p.code not in _OF_THE_ROW)
    most = max(_FEWEST - 1, _SHARE_FAILING_ALIKE * (reading.failed_games + len(reading.games)))
    return [column for column in plan.having(*_DETAILS) if counts[plan.table.label(column.index)] > most]


def ask_to_go_without(reading: Reading, columns: list[Column]) -> None:
    plan, where = reading.plan, reading.plan.named(columns)
    problem = next(p for p in reading.problems if p.column == plan.table.label(columns[0].index))
    text = f"Many cells in {where} cannot be read. {problem.message}"
    plan.ask("unreadable", text, ignore=f"import the games without {where}")
    reading.is_misread = True


def contradicts_scores(reading: Reading) -> bool:
    """Whether the winners named often have the worse scores."""
    against = sum(problem.code == "ranks_contradict_scores" for problem in reading.problems)
    return against > max(1, len(reading.games) / 4)


def ask_if_low_score_wins(reading: Reading) -> None:
    text = "The winners have the lower scores. Does the low score win?"
    reading.plan.ask("high_score_wins", text, **{"False": "yes, as in golf"})
    reading.is_misread = True


def _is_told(plan: Plan) -> bool:
    seats, results = plan.having(*SEAT_ROLES, *ROW_ROLES), plan.having(*RESULT_ROLES, *TELLING_SEATS)
    return plan.is_chosen(seats) and plan.is_chosen(results)


def _ask_plainly(plan: Plan) -> None:
    # The other questions took the layout for granted.
    plan.questions.clear()
    if not plan.choices.layout:
        plan.ask("layout", "What is one row?", **LAYOUTS)
    if not plan.choices.players_in:
        plan.ask("players_in", "Which columns say who played?")
    if not plan.choices.result_in:
        plan.ask("result_in", "Which columns say who won?")
