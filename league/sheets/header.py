"""Where a table starts: its title rows, and its header if it has one."""

import re
from collections.abc import Callable, Sequence
from statistics import median_high

from league.numbers import is_number, is_unknown
from league.sheets.writer import GAMES_HEADER

Cells = Sequence[str]

# Titles, legends and instructions above a table seldom run longer.
_MAX_TITLE_ROWS = 30
_FIGURES = re.compile(r"[\d\s:./,+\-–TZ]*\d[\d\s:./,+\-–TZ]*|.*\b\d{1,2}\b.*\b(19|20)\d\d\b.*")


def find_header(
    rows: Sequence[Cells], lines: Sequence[int], has_header: bool | None, is_heading: Callable[[str], bool]
) -> tuple[int, int, list[str]]:
    """How many of the first rows are titles, how many after those are header, and the headings.

    1. Rows far emptier than the table's usual row are titles.
    2. So are shorter rows above a likelier header, and export details set off by a blank line.
    3. The next row is the header if it has words where the columns have figures, or known headings.
    4. A row of group headings just above it ("Red" over "Attack" and "Defence") is joined to it.
    """
    if has_header is not False and tuple(rows[0][: len(GAMES_HEADER)]) == GAMES_HEADER:
        # Its stats may have figures for names, as a golf course's holes do.
        return 0, 1, list(rows[0])
    usual = median_high(map(_filled, rows))
    start = 0
    while start < min(_MAX_TITLE_ROWS, len(rows) - 1) and _is_title(rows[start], usual, is_heading):
        start += 1
    if has_header is False:
        return start, 0, []
    window = range(start, min(start + 6, len(rows) - 1))
    weights = [_header_weight(rows[index], rows[index + 1 :], is_heading) for index in window]
    best = start + weights.index(max(weights)) if weights else start
    if (
        best > start
        and max(weights) >= 2
        and all(_filled(row) < _filled(rows[best]) for row in rows[start:best])
    ):
        start = best
    start = _past_details(rows, lines, start, is_heading)
    if not (has_header or _is_header(rows[start], rows[start + 1 :], is_heading)):
        return start, 0, []
    if start and _has_groups(rows[start - 1], rows[start], is_heading):
        return start - 1, 2, _joined(rows[start - 1], rows[start])
    below = rows[start + 1 : start + 2]
    if (
        below
        and _has_groups(rows[start], below[0], is_heading)
        and all(map(is_heading, filter(None, below[0])))
    ):
        return start, 2, _joined(rows[start], below[0])
    return start, 1, list(rows[start])


def _past_details(
    rows: Sequence[Cells], lines: Sequence[int], start: int, is_heading: Callable[[str], bool]
) -> int:
    """Rows such as "Exported, 2026-01-02" are as wide as a table of two columns."""
    for index in range(start + 1, min(_MAX_TITLE_ROWS, len(rows) - 1)):
        if _filled(rows[index - 1]) > 2:
            break
        is_set_off = lines[index] > lines[index - 1] + 1 and rows[index] != rows[start]
        if is_set_off and not any(map(_is_figure, rows[index])):
            known, unknown = (sum(map(is_heading, rows[i])) for i in (start, index))
            if known <= unknown and _header_weight(rows[index], rows[index + 1 :], is_heading) > 0:
                return index
    return start


def _filled(row: Cells) -> int:
    return sum(map(bool, row))


def _is_figure(cell: str) -> bool:
    return len(cell) < 60 and (is_number(cell) or bool(_FIGURES.fullmatch(cell)))


def _is_title(row: Cells, usual: int, is_heading: Callable[[str], bool]) -> bool:
    filled = _filled(row)
    if filled == 1 or (row[0].startswith("# ") and not is_heading(row[0])):
        return usual > 1 or row[0].startswith("# ")
    return filled <= usual / 3


def _figure_columns(width: int, body: Sequence[Cells]) -> list[bool]:
    columns = ([row[i] for row in body[:40] if i < len(row) and not is_unknown(row[i])] for i in range(width))
    return [bool(cells) and sum(map(_is_figure, cells)) >= len(cells) / 2 for cells in columns]


def _header_weight(row: Cells, body: Sequence[Cells], is_heading: Callable[[str], bool]) -> int:
    """Headings, known or standing over figures, less the figures that stand over figures."""
    weight = 0
    for cell, over_figures in zip(row, _figure_columns(len(row), body), strict=True):
        if _is_figure(cell):
            weight -= over_figures
        elif not is_unknown(cell):
            weight += over_figures or is_heading(cell)
    return weight


def _is_header(row: Cells, body: Sequence[Cells], is_heading: Callable[[str], bool]) -> bool:
    words = [cell for cell in row if cell and not _is_figure(cell)]
    others = [other for other in body if other != row]
    over_figures = list(zip(row, _figure_columns(len(row), others), strict=True))
    if any(over and not is_unknown(cell) for cell, over in over_figures):
        # A matrix of numbered players has figures along its top, under a corner that is a word or empty.
        corner = (
            over_figures[0][1] and not _is_figure(row[0]) and list(row[1:3]) == [r[0] for r in others[:2]]
        )
        return corner or _header_weight(row, others, is_heading) > 0
    if not others and any(map(_is_figure, row)):
        return sum(map(is_heading, words)) > len(words) / 2
    seen = {cell for other in others for cell in other}
    seen_parts = {part for cell in seen for part in cell.split()}
    recurring = sum(word in seen or len(seen_parts.intersection(word.split())) > 1 for word in words)
    return bool(words) and recurring <= sum(map(is_heading, words))


def _has_groups(upper: Cells, lower: Cells, is_heading: Callable[[str], bool]) -> bool:
    spans = any(cell and not after for cell, after in zip(upper, [*upper[1:], ""], strict=True))
    headings = [cell for cell in lower if cell]
    incomplete = len(set(headings)) < len(headings) or any(
        a and not b for a, b in zip(upper, lower, strict=False)
    )
    known = all(is_heading(cell) for cell in upper if cell)
    return _filled(upper) >= 2 and spans and (incomplete or known) and not any(map(_is_figure, upper))


def _joined(upper: Cells, lower: Cells) -> list[str]:
    headings, group = [], ""
    for index in range(max(len(upper), len(lower))):
        top, bottom = (row[index] if index < len(row) else "" for row in (upper, lower))
        group = top or (group if bottom else "")
        headings.append(f"{group} {bottom}".strip())
    return headings
