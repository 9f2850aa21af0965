"""From an xlsx, xls or ods workbook to records of text cells. All XML is parsed through defusedxml.

Each format has a reader that keeps error cells such as #REF!, and gives its rows one by one, so that the
limits hold before memory is spent.
"""

import io
import warnings
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime, time, timedelta
from itertools import islice
from typing import Any, TypeVar

from league.errors import Refusal
from league.sheets import ods
from league.sheets.limits import MAX_CELLS, MAX_ROWS, MAX_UNZIPPED_BYTES, MAX_WORKSHEETS, check_size
from league.sheets.text import Record

T = TypeVar("T")
# Each row's values, and how many times in succession it stands.
Rows = Iterator[tuple[Sequence[object], int]]

_ZIP = b"PK\x03\x04"
# The container of xls, in which Excel also wraps an xlsx that has a password.
_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"
_ROWS_PER_BATCH = 200


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _COMPOUND_FILE))


def worksheets(data: bytes) -> Iterator[tuple[str, Iterator[Record]]]:
    """Each visible worksheet's name and records, which last until the next worksheet is taken."""
    size = _Size()
    sheets = _zipped_sheets(data) if data.startswith(_ZIP) else _xls_sheets(data)
    for count, (title, rows) in enumerate(_guarded(sheets, 1), 1):
        check_size(count, MAX_WORKSHEETS, "worksheets")
        yield title, _records(_guarded(rows, _ROWS_PER_BATCH), size)


@dataclass
class _Size:
    """Of the worksheets so far, since the limits are for the whole workbook."""

    rows: int = 0
    cells: int = 0


def _records(rows: Rows, size: _Size) -> Iterator[Record]:
    line, width, filled_rows, earlier_cells = 1, 0, 0, size.cells
    for values, times in rows:
        cells = [_text(value) for value in values]
        # A table is as wide in every row as in its widest.
        width, filled_rows = max(width, len(cells)), filled_rows + (times if cells else 0)
        size.rows, size.cells = size.rows + times, earlier_cells + width * filled_rows
        check_size(size.rows, MAX_ROWS, "rows")
        check_size(size.cells, MAX_CELLS, "cells")
        for number in range(line, line + times):
            yield number, cells
        line += times


def _guarded(items: Iterator[T], batch_size: int) -> Iterator[T]:
    while True:
        with _refusing_damage():
            batch = list(islice(items, batch_size))
        if not batch:
            return
        yield from batch


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        with warnings.catch_warnings():
            # They are about styles and extensions, which play no part here.
            warnings.filterwarnings("ignore", module="openpyxl")
            yield
    except Refusal:
        raise
    except Exception as error:
        # A damaged workbook surfaces as nearly any exception of zipfile, zlib or the format's parser.
        message = "The file is damaged, or is not an xlsx, xls or ods workbook. Save it again as xlsx or CSV."
        raise Refusal(message, code="bad_workbook", field="file") from error


def _has_password() -> Refusal:
    return Refusal("The workbook has a password. Save a copy without one.", code="not_a_sheet", field="file")


def _zipped_sheets(data: bytes) -> Iterator[tuple[str, Rows]]:
    archive = zipfile.ZipFile(io.BytesIO(data))
    # zipfile never returns more of a member than its declared size, so the sum can be trusted.
    unzipped = sum(member.file_size for member in archive.infolist())
    check_size(unzipped, MAX_UNZIPPED_BYTES, "bytes in a workbook once unzipped")
    if not ods.is_spreadsheet(archive):
        yield from _xlsx_sheets(data)
    elif ods.has_password(archive):
        raise _has_password()
    else:
        yield from ods.sheets(archive)


def _xlsx_sheets(data: bytes) -> Iterator[tuple[str, Rows]]:
    import openpyxl

    book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
    for sheet in book.worksheets:
        if sheet.sheet_state == "visible":
            # Some programs declare a wrong size, and openpyxl would cut the rows to it.
            sheet.reset_dimensions()
            yield sheet.title, ((row, 1) for row in sheet.iter_rows(values_only=True))


def _xls_sheets(data: bytes) -> Iterator[tuple[str, Rows]]:
    import olefile
    import xlrd

    # xlrd can open the container too, but never returns from some damaged ones.
    container = olefile.OleFileIO(io.BytesIO(data), raise_defects=olefile.DEFECT_INCORRECT)
    if container.exists("EncryptedPackage"):
        raise _has_password()
    content = container.openstream("Workbook" if container.exists("Workbook") else "Book").read()
    try:
        book = xlrd.open_workbook(
            file_contents=content,
            logfile=io.StringIO(),
            formatting_info=True,
            on_demand=True,
            ragged_rows=True,
        )
    except xlrd.XLRDError as error:
        if "encrypted" in str(error):
            raise _has_password() from None
        raise
    for index in range(book.nsheets):
        sheet = book.sheet_by_index(index)
        if not sheet.visibility:
            yield sheet.name, ((_xls_values(book, row), 1) for row in sheet.get_rows())
        book.unload_sheet(index)


def _xls_values(book: Any, row: Iterable[Any]) -> list[object]:
    import xlrd

    values: list[object] = []
    for cell in row:
        value = cell.value
        if cell.ctype == xlrd.XL_CELL_ERROR:
            value = xlrd.error_text_from_code[value]
        elif cell.ctype == xlrd.XL_CELL_BOOLEAN:
            value = bool(value)
        elif cell.ctype == xlrd.XL_CELL_DATE:
            value = _xls_moment(book, cell)
        values.append(value)
    # Cells that have only a colour or a border.
    while values and values[-1] == "":
        values.pop()
    return values


def _xls_moment(book: Any, cell: Any) -> object:
    """A date, time or duration, by the same rules as in xlsx."""
    from openpyxl.styles.numbers import is_timedelta_format
    from openpyxl.utils.datetime import MAC_EPOCH, WINDOWS_EPOCH, from_excel

    is_duration = is_timedelta_format(book.format_map[book.xf_list[cell.xf_index].format_key].format_str)
    try:
        return from_excel(cell.value, MAC_EPOCH if book.datemode else WINDOWS_EPOCH, timedelta=is_duration)
    except (OverflowError, ValueError):
        return "#VALUE!"


def _text(value: object) -> str:
    if value is None:
        return ""
    if isinstance(value, float) or (isinstance(value, int) and 10**15 <= abs(value) < 10**300):
        # Excel keeps fifteen digits. The rest is noise, and must not pass for the end of a long id.
        return f"{value:.15g}"
    if isinstance(value, datetime):
        return value.date().isoformat() if value.time() == time() else value.isoformat(timespec="seconds")
    if isinstance(value, time) and not value.second:
        # Excel makes a time of the score 10:7.
        return value.isoformat("minutes")
    if isinstance(value, timedelta):
        minutes, seconds = divmod(round(value.total_seconds()), 60)
        return f"{minutes // 60}:{minutes % 60:02}" + (f":{seconds:02}" if seconds else "")
    return str(value)
