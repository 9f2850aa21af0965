"""What failed rows say of a reading. A few are the sheet's mistakes; many are probably ours."""

from collections import Counter

from league.sheets.choices import LAYOUTS
from league.sheets.layouts.columns import Column
from league.sheets.layouts.plan import Plan
from league.sheets.layouts.reading import Reading
from league.sheets.layouts.roles import RESULT_ROLES, SEAT_ROLES, TELLING_SEATS
from league.sheets.problems import Problem

# With fewer bad rows than this there is no pattern to see.
_FEWEST = 3
_SHARE_FAILING_ALIKE = 0.2
# So many games, and over this share of all, that fail for one cause.
_PATTERNS = ((_FEWEST, _SHARE_FAILING_ALIKE), (10, 0.1))
_SHARE_FAILING = 0.4
# These are true of the row, however the columns were meant.
_OF_THE_ROW = {"future_date", "broken_formula"}
# A game stands without these.
_DETAILS = ("date", "time", "rated", "stat")
# Rows may fail only because one of these is still open.
_COME_FIRST = ("unused_results", "numbers", "players_in")
_MAY_EXPLAIN = ("team_cells", "date_order")


def weigh_failures(reading: Reading) -> None:
    """Sets `is_misread` unless the failures are few, or the organizer has said what the columns hold."""
    if _low_score_wins(reading):
        return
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
    reading.is_misread = not (reading.games and _is_told(plan))
    is_waiting = plan.is_asking(*_COME_FIRST) or (reading.games and plan.is_asking(*_MAY_EXPLAIN))
    if reading.is_misread and not is_waiting:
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


def _low_score_wins(reading: Reading) -> bool:
    against = sum(problem.code == "ranks_contradict_scores" for problem in reading.problems)
    agreeing = sum(len({team.score for team in game.teams} - {None}) > 1 for game in reading.games)
    is_reversed = (against > 1 and agreeing <= against / 10) or (against and reading.plan.is_low_score_first)
    if not (is_reversed and reading.choices.high_score_wins):
        return False
    text = "The winners seem to have the lower score. Does the low score win?"
    reading.plan.ask("high_score_wins", text, **{"False": "yes, as in golf"})
    reading.is_misread = True
    return True


def _is_told(plan: Plan) -> bool:
    seats, results = plan.having(*SEAT_ROLES, "player", "members"), plan.having(*RESULT_ROLES, *TELLING_SEATS)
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
