"""The roles of the columns in our own games file, which its header settles."""

from collections.abc import Callable
from dataclasses import replace

from league.numbers import is_number, is_unknown
from league.sheets.layouts.cells import parse_flag
from league.sheets.layouts.columns import Column, passes
from league.sheets.layouts.plan import Plan
from league.sheets.layouts.roles import Role
from league.sheets.layouts.sets import is_sets
from league.sheets.table import Table
from league.sheets.writer import DETAILS, GAMES_HEADER, RESERVED, detail_text

_ROLES = dict(zip(GAMES_HEADER, ("game", "date", "team", "player", "rank", "score"), strict=True))


def is_games_file(table: Table) -> bool:
    return all(table.find(name) is not None for name in GAMES_HEADER)


def give_roles(plan: Plan) -> None:
    plan.is_games_file = True
    for name, kind in _ROLES.items():
        plan.give(plan.columns[plan.table.find(name) or 0], Role(kind))
    for name in RESERVED:
        named = [column for column in plan.free() if column.title.lower() == name]
        plan.give_first([column for column in named if not _is_stat(plan.table, column)], name)
    for name, fits in (("forfeit", _is_yes_or_no), ("sets", is_sets)):
        named = [column for column in plan.free() if column.title.lower() == name]
        plan.give_first([column for column in named if _is_detail(plan, column, fits)], name)
    _unquote(plan)
    for column in plan.free():
        if column.title and (column.kind == "empty" or column.share(is_number) >= 0.5):
            plan.give(column, Role("stat"))


def _is_stat(table: Table, column: Column) -> bool:
    """Figures under “map”, “notes” or “rated” are the game's, unless its players each have their own."""
    cells = table.columns[column.index]
    known = {cell for cell in set(cells) if not is_unknown(cell)}
    if not all(map(is_number, known)):
        return False
    if column.title.lower() == "rated" and not column.values <= {0, 1}:
        return True
    games = table.columns[table.find("game") or 0]
    values = {(game, cell) for game, cell in zip(games, cells, strict=True) if cell in known}
    return len(values) > len(dict(values))


def _is_detail(plan: Plan, column: Column, fits: Callable[[str], bool]) -> bool:
    """A stat may be called “sets” or “forfeit” too. Its cells are figures, and it follows the details."""
    if cells := set(plan.table.columns[column.index]) - {""}:
        return any(map(fits, cells))
    return any(column.index < other.index for other in plan.having(*DETAILS))


def _is_yes_or_no(cell: str) -> bool:
    return not is_unknown(cell) and not is_number(cell) and passes(parse_flag, cell)


def _unquote(plan: Plan) -> None:
    columns = list(plan.table.columns)
    for column in plan.having("map", "notes"):
        columns[column.index] = list(map(detail_text, columns[column.index]))
    plan.table = replace(plan.table, columns=tuple(columns))
