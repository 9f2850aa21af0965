"""What a column holds, judged from a sample of its cells."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from league.errors import Refusal
from league.numbers import is_number, is_unknown, parse_number
from league.sheets.dates import is_date, parse_time
from league.sheets.layouts.cells import outcome_words, split_lineup
from league.sheets.layouts.headings import Heading, parse_heading
from league.sheets.layouts.scores import Pair, score_pairs, without_star
from league.sheets.table import Table
from league.sheets.words import FLAGS, fold

# Enough rows to see players change seats, and few enough to cost nothing on a long sheet.
_SAMPLE_ROWS = 400
# A kind needs only a clear majority, which this many cells show.
_CELLS_FOR_KIND = 60
# A win, a loss and a draw, and perhaps each after a tie-break.
_CODES = 5
_JOINERS = re.compile(r"[,;|&+/\n\[\]'\"]|\s(?:and|-)\s")
_VERSUS = {"vs", "vs.", "v", "v.", "versus", "-", "–", ":", "x", "@", "gegen", "contre"}
_BEAT = {"beat", "beats", "def", "def.", "d.", "defeated", "defeats", ">"}


@dataclass(eq=False)
class Column:
    index: int
    title: str
    heading: Heading
    # The first rows, in order, and then the filled cells among those and some from further down.
    first: list[str]
    filled: list[str]

    @cached_property
    def kind(self) -> str:
        """empty, versus, beat, number, time, pair, date, outcome, flag, lineup or text."""
        words = {cell.lower() for cell in self.first if cell}
        if words and (words <= _BEAT or (words <= _VERSUS and all(self.first))):
            return "beat" if words <= _BEAT else "versus"
        if not self.filled:
            return "empty"
        is_clock = all(re.search(r":\d\d|[ap]m$", cell.lower()) for cell in self.filled)
        meanings = outcome_words(self.filled)
        tests: dict[str, Callable[[str], object]] = {
            "number": is_number,
            "time": lambda cell: is_clock and not self.heading.says("score", "result") and parse_time(cell),
            "pair": score_pairs,
            "date": is_date,
            "outcome": meanings.get,
            "flag": lambda cell: fold(cell) in FLAGS,
            "lineup": lambda cell: len(split_lineup(cell, at_dash=False)[0]) > 1,
        }
        some = self.filled[:: len(self.filled) // _CELLS_FOR_KIND + 1]
        return next((kind for kind, test in tests.items() if _share(test, some) > 0.6), "text")

    def share(self, test: Callable[[str], object]) -> float:
        return _share(test, self.filled)

    @cached_property
    def values(self) -> set[float]:
        numbers = map(_roughly, set(self.filled))
        return {number for number in numbers if number is not None}

    @cached_property
    def names_by_row(self) -> list[set[str]]:
        """Roughly the names in each of the first rows; close enough to compare columns by."""
        return list(map(self.names_in, self.first))

    @staticmethod
    def names_in(cell: str) -> set[str]:
        return {part.strip().casefold() for part in _JOINERS.split(cell)} - {"", "-"}

    @staticmethod
    def has_value(cell: str) -> bool:
        return not is_unknown(cell)

    @cached_property
    def numbers(self) -> list[float | None]:
        """Of the first rows."""
        values = {cell: _roughly(without_star(cell)) for cell in set(self.first)}
        return [values[cell] for cell in self.first]

    @cached_property
    def pairs(self) -> list[list[Pair]]:
        """The scores in each of the first rows; none where a cell is no score."""
        scores = {cell: score_pairs(cell) for cell in set(self.first) if passes(score_pairs, cell)}
        return [scores.get(cell, []) for cell in self.first]

    def number(self, row: int) -> float | None:
        return self.numbers[row] if row < len(self.first) else None

    @property
    def has_lists(self) -> bool:
        return sum(len(names) > 1 for names in self.names_by_row) > len(self.first) / 2

    @cached_property
    def words(self) -> list[str]:
        return sorted({fold(cell) for cell in self.filled})

    @property
    def is_code(self) -> bool:
        """Whether it has so few values that they may stand for a win, a loss and a draw."""
        is_small = self.kind != "number" or self.values <= {-1, 0, 0.5, 1, 2, 3}
        return self.kind in ("number", "outcome", "flag", "text") and len(self.words) <= _CODES and is_small

    @cached_property
    def names(self) -> set[str]:
        return set().union(*self.names_by_row)

    @property
    def is_counter(self) -> bool:
        """Whether it numbers the rows."""
        if self.kind != "number" or len(self.values) < max(len(set(self.filled)), 2):
            return False
        numbers = [parse_number(cell) or 0 for cell in self.first if cell]
        rising = numbers in (sorted(set(numbers)), sorted(set(numbers), reverse=True))
        return rising and (
            self.index == 0 or (len(numbers) > 5 and abs(numbers[-1] - numbers[0]) < 2 * len(numbers))
        )


def _roughly(cell: str) -> float | None:
    """By whichever decimal mark makes it a number. That is close enough to compare columns by."""
    numbers = (parse_number(cell, mark) for mark in ".,")
    return next((number for number in numbers if number is not None), None)


def _share(test: Callable[[str], object], cells: list[str]) -> float:
    passing = {cell for cell in set(cells) if passes(test, cell)}
    return sum(cell in passing for cell in cells) / (len(cells) or 1)


def passes(test: Callable[[str], object], cell: str) -> bool:
    try:
        return bool(test(cell))
    except Refusal:
        return False


def describe_columns(table: Table) -> list[Column]:
    columns = []
    for index, (title, cells) in enumerate(zip(table.header, table.columns, strict=True)):
        first = list(cells[:_SAMPLE_ROWS])
        later = [cell for cell in cells[_SAMPLE_ROWS:] if cell]
        spread = later[:: len(later) // _SAMPLE_ROWS + 1]
        filled = [without_star(cell) for cell in first + spread if not is_unknown(cell)]
        columns.append(Column(index, title, parse_heading(title), first, filled))
    return columns
