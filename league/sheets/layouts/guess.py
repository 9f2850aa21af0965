"""Gives each column a role, by its heading and its content."""

from league.sheets.choices import Choices
from league.sheets.dates import is_date, lacks_year, parse_time
from league.sheets.layouts import games_file
from league.sheets.layouts.agreement import weigh_columns
from league.sheets.layouts.columns import Column, describe_columns
from league.sheets.layouts.doubts import fixed_scores
from league.sheets.layouts.guess_by_player import guess_by_player
from league.sheets.layouts.guess_results import guess_results
from league.sheets.layouts.guess_sides import guess_sides
from league.sheets.layouts.plan import Plan
from league.sheets.layouts.roles import SEAT_ROLES, Role
from league.sheets.problems import quoted
from league.sheets.table import Table

# Excel's day numbers from 2000 to 2050, and Unix times, in seconds or milliseconds, from 2001 to 2033.
_COUNTED_DATES = ((36_526, 54_789), (1e9, 2e9), (1e12, 2e12))


def guess_roles(table: Table, choices: Choices) -> Plan:
    """
    1. The organizer's own choices stand, and the games file is known by its header.
    2. Dates, maps and notes are the same in every layout.
    3. One column of players, in rows that come in groups, is a row per player.
    4. Otherwise a row is a game: find its sides, then its result, then what the other columns say of that.
    """
    plan = Plan(table, choices, describe_columns(table))
    for index, role in choices.roles.items():
        if 0 <= index < len(plan.columns):
            plan.give(plan.columns[index], Role.parse(role))
    if games_file.is_games_file(table):
        games_file.give_roles(plan)
        _about(plan)
        return plan
    _when(plan)
    _about(plan)
    if not guess_by_player(plan):
        guess_sides(plan)
        guess_results(plan)
    fixed = [] if choices.fixed_score == "keep" else fixed_scores(plan)
    if fixed and choices.fixed_score:
        return guess_roles(table, choices.ignoring(column.index for column in fixed))
    if fixed:
        score = quoted("-".join(column.filled[0] for column in fixed))
        text = f"The score in {plan.named(fixed)} is {score} in every game. Is it really the score?"
        plan.ask("fixed_score", text, ignore="no, leave it out", keep="yes")
    if plan.having(*SEAT_ROLES):
        weigh_columns(plan)
    return plan


def _when(plan: Plan) -> None:
    def is_day(column: Column) -> bool:
        heading = column.heading
        if heading.says("date", "time") and not heading.says("round", "score"):
            plainly = (
                heading.says("date")
                and heading.says_only("date", "time", "game")
                and column.title.lower() != "day"
            )
            if column.kind == "number" and not heading.says("date"):
                # A time in figures is how long the game took, unless it is a Unix time.
                return min(column.values, default=0) > _COUNTED_DATES[1][0] and column.share(is_date) > 0.3
            return column.share(is_date) > 0.3 or (plainly and column.kind in ("text", "empty", "pair"))
        counted = any(all(low < value < high for value in column.values) for low, high in _COUNTED_DATES)
        if column.kind == "text" and column.share(lacks_year) > 0.6:
            return True
        return column.kind == "date" or (column.kind == "number" and not column.title and counted)

    days = [c for c in plan.free() if is_day(c) and not c.heading.says("score", "result", "player", "name")]
    days = [column for column in days if not plan.is_chosen([column])]
    days.sort(key=lambda column: (column.kind in ("text", "empty"), not column.heading.says("date")))
    plan.give_first(days, "date")
    clocks = [
        c
        for c in plan.free("time")
        if c.heading.says_only("time", "date", "game", "id") and c.share(parse_time) > 0.9
    ]
    if plan.having("date"):
        plan.give_first([c for c in clocks if c.heading.says("time") or not c.title], "time")


def _about(plan: Plan) -> None:
    for kind, kinds in (("map", ("text", "empty")), ("notes", ()), ("rated", ("flag", "number"))):
        named = [
            c for c in plan.free(*kinds) if c.heading.says(kind) and c.heading.says_only(kind, "name", "game")
        ]
        plan.give_first([c for c in named if kind != "rated" or c.values <= {0, 1}], kind)
    plan.give_first([c for c in plan.free("flag") if c.title.lower() in ("forfeit", "walkover")], "forfeit")
