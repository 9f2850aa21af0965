"""The same cells in another shape, for tables that do not read well as they stand."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby, pairwise

from league.sheets.dates import is_date
from league.sheets.layouts.headings import is_heading
from league.sheets.limits import MAX_COLUMNS
from league.sheets.table import Table

# A header is seldom more than this many headings wide, and each place for a missing one costs a reading.
_PLACES_TO_TRY = 12
_FIRST_NAME = re.compile(r"(?i)first[ _]?name|vorname|pr[eé]nom|^nombre$")
_LAST_NAME = re.compile(r"(?i)last[ _]?name|surname|nachname|^nom$|apellido")


def some_rows(table: Table, rows: Sequence[int]) -> Table:
    columns = tuple([cells[row] for row in rows] for cells in table.columns)
    return replace(table, columns=columns, lines=[table.lines[row] for row in rows])


def turned(table: Table) -> Table | None:
    """With each column as a row, and the first as the header. Its lines are the columns' numbers."""
    if len(table.lines) > MAX_COLUMNS:
        return None
    top = [table.header] if any(table.header) else []
    rows = [*top, *zip(*table.columns, strict=True)]
    used = [index for index in range(len(table.columns)) if any(row[index] for row in rows)]
    if len(used) < 2:
        return None
    # Totals and averages may stand beside the games.
    games = [index for index in used[1:] if _names_a_game(rows[0][index])]
    is_labelled = len(games) > len(used[1:]) / 2
    games = games if is_labelled else used[1:]
    header = [row[used[0]] for row in rows]
    if is_labelled:
        header[0] = "Date" if is_date(rows[0][games[0]]) else "Game"
    columns = tuple([row[index] for index in games] for row in rows)
    lines = [index + 1 for index in games]
    return replace(table, header=tuple(header), columns=columns, lines=lines, overlong_lines=(), skipped=())


def may_be_turned(table: Table) -> bool:
    """Whether games run along the top, or headings down the side."""
    if not table.lines:
        return False
    top, side = _edges(table)
    has_games = sum(map(_names_a_game, top)) > max(1, len(top[1:]) / 2)
    has_headings = sum(map(is_heading, side)) > max(1, len(side) / 2)
    return len(set(side)) >= len(side) / 2 and (has_games or has_headings)


def is_cross_table(table: Table) -> bool:
    top, side = _edges(table) if table.lines else ([], [])
    return len(set(top) & set(side)) > max(2, len(top) / 2, len(side) / 2)


def _edges(table: Table) -> tuple[list[str], list[str]]:
    """The cells along the top, and those down the side."""
    top = table.header if any(table.header) else [cells[0] for cells in table.columns]
    side = next(filter(any, table.columns), ())[:MAX_COLUMNS]
    return list(filter(None, top)), list(filter(None, side))


def with_a_heading_missing(table: Table) -> Iterator[Table]:
    """Where the header is shorter than the rows, a gap in each place in turn."""
    headings = list(table.header)
    if any(headings) and not headings[-1] and any(table.columns[-1]):
        for place in range(min(len(headings) - 1, _PLACES_TO_TRY)):
            header = (*headings[:place], "", *headings[place:-1])
            yield replace(table, header=header, overlong_lines=())


def with_full_names(table: Table) -> Table:
    """First names, and the last names beside them, as one column."""
    header, columns = list(table.header), list(table.columns)
    for index, (first, last) in enumerate(pairwise(table.header)):
        if _FIRST_NAME.search(first) and _LAST_NAME.search(last):
            header[index : index + 2] = _FIRST_NAME.sub("Name", first), ""
            names = [f"{a} {b}".strip() for a, b in zip(columns[index], columns[index + 1], strict=True)]
            columns[index : index + 2] = names, [""] * len(names)
    return replace(table, header=tuple(header), columns=tuple(columns))


def side_by_side(table: Table) -> list[Table]:
    """Each run of columns between empty ones, with the others blank so that the letters stay."""
    is_used = [bool(title) or any(cells) for title, cells in zip(table.header, table.columns, strict=True)]
    runs = [set(run) for used, run in groupby(range(len(is_used)), is_used.__getitem__) if used]
    blank = [""] * len(table.lines)
    return [
        replace(
            table,
            header=tuple(title if index in run else "" for index, title in enumerate(table.header)),
            columns=tuple(cells if index in run else blank for index, cells in enumerate(table.columns)),
        )
        for run in (runs if 1 < len(runs) <= _PLACES_TO_TRY else ())
    ]


def joined(table: Table, keys: Sequence[int], other: Table) -> Table | None:
    """With the other table's columns beside its own, if that has one row for each of its games."""
    shared = {
        key: found
        for key in keys
        if table.header[key] and (found := other.find(table.header[key])) is not None
    }
    if not shared:
        return None
    theirs = list(zip(*(other.columns[index] for index in shared.values()), strict=True))
    row_of = {key: row for row, key in enumerate(theirs) if any(key)}
    last: tuple[str, ...] = ()
    ours = [
        last := key if any(key) else last for key in zip(*(table.columns[k] for k in shared), strict=True)
    ]
    if len(row_of) < sum(map(any, theirs)) or len(row_of.keys() & set(ours)) <= len(set(ours)) / 2:
        return None
    added = [i for i, heading in enumerate(other.header) if heading and table.find(heading) is None]
    columns = [[other.columns[i][row_of[key]] if key in row_of else "" for key in ours] for i in added]
    header = (*table.header, *(other.header[index] for index in added))
    return replace(table, header=header, columns=(*table.columns, *columns))


def _names_a_game(text: str) -> bool:
    is_numbered = re.fullmatch(r"(?i)(?:(?!player|team|set|score|p\d)[^\W\d_]*[ .#_]*)\d{1,3}", text)
    return bool(is_numbered) or is_date(text)
