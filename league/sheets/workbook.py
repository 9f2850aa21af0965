"""From an xlsx workbook to records of text cells. openpyxl parses the XML through defusedxml."""

import io
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, time, timedelta
from typing import Any

from league.errors import Refusal
from league.sheets.limits import MAX_CELLS, MAX_ROWS, MAX_UNZIPPED_BYTES, MAX_WORKSHEETS, check_size
from league.sheets.text import Record


def is_workbook(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04")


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
        # A damaged workbook surfaces as nearly any exception of zipfile, zlib, the XML parser or openpyxl.
        message = "The file is damaged, or is not an xlsx workbook. Save the sheet again as xlsx or CSV."
        raise Refusal(message, code="bad_workbook", field="file") from error


def open_worksheets(data: bytes) -> dict[str, Any]:
    """The visible worksheets by name."""
    import openpyxl

    with _refusing_damage():
        # zipfile never returns more of a member than its declared size, so the sum can be trusted.
        unzipped = sum(member.file_size for member in zipfile.ZipFile(io.BytesIO(data)).infolist())
        check_size(unzipped, MAX_UNZIPPED_BYTES, "bytes in a workbook once unzipped")
        book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
        check_size(len(book.worksheets), MAX_WORKSHEETS, "worksheets")
        return {sheet.title: sheet for sheet in book.worksheets if sheet.sheet_state == "visible"}


def worksheet_records(sheet: Any) -> Iterator[Record]:
    # Some programs declare a wrong size, and openpyxl would cut the rows to it.
    sheet.reset_dimensions()
    rows = sheet.iter_rows(values_only=True)
    line = cells = 0
    while True:
        with _refusing_damage():
            batch = [row for _, row in zip(range(200), rows, strict=False)]
        if not batch:
            return
        for row in batch:
            line += 1
            cells += len(row)
            yield line, [_text(value) for value in row]
        check_size(line, MAX_ROWS, "rows")
        check_size(cells, MAX_CELLS, "cells")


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
