"""How a column behaves within the games of a sheet that has several rows for each, by its first rows."""

from collections import defaultdict
from collections.abc import Iterable

from league.sheets.layouts.columns import Column


def share(holds: Iterable[bool]) -> float:
    answers = list(holds)
    return sum(answers) / (len(answers) or 1)


def runs_in(column: Column) -> int:
    cells = column.first
    return sum(cell != before for before, cell in zip([None, *cells], cells, strict=False) if cell)


def groups_by(keys: list[Column]) -> list[list[int]]:
    """The rows, by what they have in the key columns. A blank continues the cell above."""
    groups = defaultdict(list)
    key = [""] * len(keys)
    for row, cells in enumerate(zip(*(column.first for column in keys), strict=True)):
        key = [cell or before for cell, before in zip(cells, key, strict=True)]
        groups[tuple(key)].append(row)
    return list(groups.values())


def varies(column: Column, keys: list[Column]) -> bool:
    """Whether the column usually differs among rows that agree in the key columns."""
    # Where only winners have a mark, a blank is a value too.
    blank = set() if column.kind != "number" or column.values == {1} else {""}
    groups = groups_by(keys) or [list(range(len(column.first)))]
    return share(len({column.first[row] for row in rows} - blank) > 1 for rows in groups) > 1 / 4
