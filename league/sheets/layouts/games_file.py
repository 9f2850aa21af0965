"""The roles of the columns in our own games file, which its header settles."""

from league.numbers import is_number
from league.sheets.layouts.plan import Plan
from league.sheets.layouts.roles import Role
from league.sheets.table import Table
from league.sheets.writer import GAMES_HEADER

_ROLES = dict(zip(GAMES_HEADER, ("game", "date", "team", "player", "rank", "score"), strict=True))


def is_games_file(table: Table) -> bool:
    return all(table.find(name) is not None for name in GAMES_HEADER)


def give_roles(plan: Plan) -> None:
    plan.is_games_file = True
    for name, kind in _ROLES.items():
        plan.give(plan.columns[plan.table.find(name) or 0], Role(kind))
    for column in plan.free():
        if column.title and (column.kind == "empty" or column.share(is_number) >= 0.5):
            plan.give(column, Role("stat"))
