"""Any file of rows and columns as one plain table of text. Every reader starts here."""

import re
from array import array
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain, islice, zip_longest
from typing import NamedTuple

from league.errors import Refusal, listed
from league.numbers import evident_mark, is_unknown, parse_number, reads_two_ways
from league.sheets.header import find_header
from league.sheets.limits import MAX_BYTES, MAX_CELLS, MAX_COLUMNS, MAX_ROWS, check_size
from league.sheets.problems import Answer, Problem, Question, SheetRefusal, Skipped, quoted
from league.sheets.text import (
    ERROR_CELLS,
    Record,
    find_encoding,
    find_separator,
    is_json,
    text_lines,
    text_records,
    unguarded,
)
from league.sheets.workbook import is_workbook, worksheets
from league.sheets.writer import is_games_csv

_SAMPLE_ROWS = 100
_ROWS_PER_BATCH = 2_000
_RULER = re.compile(r"[-=_+*~:|#`\u2014\u2500-\u257f ]*")
_TOTALS = re.compile(r"(grand )?(totals?|totale|totaal|sum|summe|gesamt|average|mean):?", re.IGNORECASE)


class Row(NamedTuple):
    line: int
    cells: tuple[str, ...]


@dataclass(frozen=True)
class Table:
    """Trimmed text, kept by column. Every column has a heading ("" if none) and a cell for every row."""

    header: tuple[str, ...]
    columns: tuple[Sequence[str], ...]
    lines: Sequence[int]
    skipped: tuple[Skipped, ...] = ()
    # Rows with cells beyond the header's last column, which an unquoted separator may have shifted.
    overlong_lines: Sequence[int] = ()
    # Sentences on what was assumed in making a table of a file that is none.
    notices: tuple[str, ...] = ()
    separator: str = ""
    encoding: str = ""
    worksheet: str = ""
    # Set to "." or "," to overrule what the columns suggest.
    decimal_mark: str | None = None

    @cached_property
    def rows(self) -> list[Row]:
        return list(map(Row, self.lines, zip(*self.columns, strict=True)))

    def label(self, column: int) -> str:
        """The column as messages name it: its heading, or its letter in a spreadsheet."""
        heading = self.header[column]
        return quoted(heading) if heading and self.header.count(heading) == 1 else column_letter(column)

    def find(self, *headings: str) -> int | None:
        """The first column with one of these headings, ignoring case, spaces and punctuation."""
        keys = [_heading_key(heading) for heading in self.header]
        return next((keys.index(key) for key in map(_heading_key, headings) if key in keys), None)

    def problem(self, row: int, column: int, message: str, code: str) -> Problem:
        return Problem(message, code, self.lines[row], self.label(column))

    def numbers(self, column: int) -> list[float | None]:
        """The column's numbers, None where a cell is blank or says "n/a". Refuses all bad cells at once."""
        values = self.number_values(column)
        cells = self.columns[column]
        problems = [
            self.problem(row, column, f"{quoted(cell)} is not a number.", "bad_number")
            for row, cell in enumerate(cells)
            if cell not in values
        ]
        if problems:
            raise SheetRefusal(problems)
        return [values[cell] for cell in cells]

    def number_values(self, column: int) -> dict[str, float | None]:
        """The value of each distinct cell. A cell that is neither a number nor unknown is absent."""
        texts = dict.fromkeys(self.columns[column])
        mark = self.decimal_mark or evident_mark(texts) or self._likely_mark(column, list(texts))
        values = ((text, parse_number(text, mark)) for text in texts)
        return {text: value for text, value in values if value is not None or is_unknown(text)}

    def _likely_mark(self, column: int, texts: list[str]) -> str:
        """For a column whose values, like 1,234, all leave the decimal mark open."""
        doubtful = next(filter(reads_two_ways, texts), None)
        if doubtful is None or ("." in doubtful and self.separator != ";"):
            return "."
        if any(text.isdigit() and len(text) == 3 for text in texts):
            # Beside 950, 1,234 is far likelier a thousand and some than one and a bit.
            return "." if "," in doubtful else ","
        if self._mark_elsewhere:
            return self._mark_elsewhere
        where = self.problem(self.columns[column].index(doubtful), column, quoted(doubtful), "")
        text = f"{where} may have a decimal mark or a thousands separator; without the separator it is clear."
        answers = (Answer(".", "1,234.5"), Answer(",", "1.234,5"))
        raise SheetRefusal(questions=[Question("decimal_mark", text, answers)])

    @cached_property
    def _mark_elsewhere(self) -> str | None:
        return evident_mark(chain.from_iterable(cells[:_SAMPLE_ROWS] for cells in self.columns))


def column_letter(column: int) -> str:
    return (column_letter(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)


def _heading_key(heading: str) -> str:
    return re.sub(r"[\W_]", "", heading.casefold()) or heading


def _no_heading(_: str) -> bool:
    return False


def read_table(
    data: bytes,
    *,
    worksheet: str | None = None,
    has_header: bool | None = None,
    is_heading: Callable[[str], bool] = _no_heading,
) -> Table:
    """The table in CSV, TSV, pasted cells or a workbook, whose longest is taken unless one is named.

    `has_header` settles whether there is a header; otherwise `is_heading` may help to recognise one.
    """
    tables = read_tables(data, worksheet=worksheet, has_header=has_header, is_heading=is_heading)
    return max(tables, key=lambda table: len(table.lines))


def read_tables(
    data: bytes,
    *,
    worksheet: str | None = None,
    has_header: bool | None = None,
    is_heading: Callable[[str], bool] = _no_heading,
) -> list[Table]:
    """One table for a text file, and one for each visible worksheet that is not empty."""
    check_size(len(data), MAX_BYTES, "bytes")
    if is_workbook(data):
        titles, tables = [], []
        for title, records in worksheets(data):
            titles.append(title)
            if worksheet in (None, title):
                table = _Builder(str.strip).build(records, has_header, is_heading)
                tables.append(replace(table, worksheet=title))
        if worksheet is not None and not tables:
            raise no_such_worksheet(worksheet, titles)
    elif is_json(data):
        raise Refusal(
            "This is JSON, not a sheet. Give CSV, a workbook or pasted cells.",
            code="not_a_sheet",
            field="file",
        )
    else:
        encoding = find_encoding(data)
        check_size(data.count(b"\n") or data.count(b"\r"), MAX_ROWS, "rows")
        separator = "," if is_games_csv(data) else find_separator(text_lines(data, encoding), is_heading)
        records = text_records(text_lines(data, encoding), separator)
        table = _Builder(unguarded).build(records, has_header, is_heading)
        tables = [replace(table, separator=separator, encoding=encoding)]
    if not any(table.columns for table in tables):
        raise Refusal("The file is empty.", code="empty_file", field="file")
    return [table for table in tables if table.columns]


def no_such_worksheet(title: str, titles: list[str]) -> Refusal:
    message = f"There is no worksheet {quoted(title)}, only {listed(map(quoted, titles))}."
    return Refusal(message, code="no_such_worksheet", field="worksheet")


class _Tidied(dict[str, str]):
    """Tidies each distinct cell once, and so keeps one copy of it however often it occurs."""

    def __init__(self, tidy: Callable[[str], str]) -> None:
        self.tidy = tidy

    def __missing__(self, cell: str) -> str:
        tidied = self[cell] = self.tidy(cell)
        return tidied


@dataclass
class _Builder:
    tidy: Callable[[str], str]
    skipped: defaultdict[str, array] = field(default_factory=lambda: defaultdict(lambda: array("L")))
    columns: list[list[str]] = field(default_factory=list)
    lines: array = field(default_factory=lambda: array("L"))
    overlong: array = field(default_factory=lambda: array("L"))

    def build(
        self, records: Iterator[Record], has_header: bool | None, is_heading: Callable[[str], bool]
    ) -> Table:
        records = self._with_content(records)
        sample = list(islice(records, _SAMPLE_ROWS))
        if not sample:
            return Table((), (), ())
        titles, depth, header = find_header(
            [cells for _, cells in sample], [line for line, _ in sample], has_header, is_heading
        )
        self.skipped["above the table"].extend(line for line, _ in sample[:titles])
        header_rows = [cells for _, cells in sample[titles : titles + depth]]
        self.columns = [[] for _ in header]
        body = self._body(chain(sample[titles + depth :], records), header_rows, len(header))
        while batch := list(islice(body, _ROWS_PER_BATCH)):
            self._add(batch)
        self._drop_totals()
        header += [""] * (len(self.columns) - len(header))
        skipped = tuple(Skipped(reason, lines) for reason, lines in self.skipped.items() if lines)
        return Table(tuple(header), tuple(self.columns), self.lines, skipped, self.overlong)

    def _with_content(self, records: Iterator[Record]) -> Iterator[Record]:
        tidied = _Tidied(self.tidy).__getitem__
        for line, raw in records:
            if len(raw) > MAX_COLUMNS:
                check_size(
                    sum(1 for _ in filter(None, raw[MAX_COLUMNS:])) + MAX_COLUMNS, MAX_COLUMNS, "columns"
                )
                del raw[MAX_COLUMNS:]
            cells = list(map(tidied, raw))
            if cells and cells[0][:1].isalnum():
                yield line, cells
            elif not any(cells) or cells == ["\x1a"]:
                self.skipped["blank"].append(line)
            elif len(joined := "".join(cells)) > 2 and _RULER.fullmatch(joined):
                self.skipped["a ruler line"].append(line)
            else:
                yield line, cells

    def _body(self, records: Iterator[Record], header_rows: list[list[str]], width: int) -> Iterator[Record]:
        for line, cells in records:
            if cells in header_rows:
                self.skipped["the header again"].append(line)
            elif cells[0].startswith(("#", "//")) and _is_comment(cells, width):
                self.skipped["a comment"].append(line)
            else:
                if 0 < width < len(cells) and any(cells[width:]):
                    self.overlong.append(line)
                yield line, cells

    def _add(self, batch: list[Record]) -> None:
        lines, rows = zip(*batch, strict=True)
        width = max(len(self.columns), *map(len, rows))
        check_size((len(self.lines) + len(rows)) * width, MAX_CELLS, "cells")
        self.columns += [[""] * len(self.lines) for _ in range(width - len(self.columns))]
        for column, cells in zip_longest(self.columns, zip_longest(*rows, fillvalue="")):
            column.extend(cells or [""] * len(rows))
        self.lines.extend(lines)

    def _drop_totals(self) -> None:
        """A last row of sums. A player called Total has a full row, whose figures are no sums."""
        cells = [column[-1] for column in self.columns] if len(self.lines) > 1 else []
        has_gap = bool(cells) and any(column[-2] and not column[-1] for column in self.columns)
        if _TOTALS.fullmatch(next(filter(None, cells), "")):
            is_totals = has_gap or any(map(_ends_in_sum, self.columns))
        else:
            is_totals = has_gap and not cells[0] and sum(map(_ends_in_sum, self.columns)) > 1
        if is_totals:
            self.skipped["a row of totals"].append(self.lines.pop())
            for column in self.columns:
                column.pop()


def _is_comment(cells: list[str], width: int) -> bool:
    if cells[0] in ERROR_CELLS:
        return False
    alone = not any(cells[1:])
    return (alone and width > 1) or (cells[0].startswith("# ") and (alone or len(cells) < width))


def _ends_in_sum(column: list[str]) -> bool:
    *parts, last = (parse_number(cell.replace(",", ".")) or 0 for cell in column)
    return last != 0 and len(parts) > 1 and abs(sum(parts) - last) <= abs(last) / 1000
