"""The rows of an OpenDocument spreadsheet."""

import re
from collections.abc import Iterator
from datetime import datetime, timedelta
from itertools import groupby
from operator import itemgetter
from xml.etree.ElementTree import Element
from zipfile import ZipFile

from defusedxml.ElementTree import iterparse

from league.sheets.limits import MAX_COLUMNS, check_size
from league.sheets.text import ERROR_CELLS

_OFFICE, _STYLE, _TABLE, _TEXT = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}" for name in ("office", "style", "table", "text")
)
_CALC_TYPE = "{urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0}value-type"
_SPACES = {f"{_TEXT}s": " ", f"{_TEXT}tab": " ", f"{_TEXT}line-break": "\n"}
_DURATION = re.compile(r"(-?)P(?:(\d+)D)?T?(?:(\d+)H)?(?:(\d+)M)?(?:([\d.]+)S)?")


def is_spreadsheet(archive: ZipFile) -> bool:
    return "mimetype" in archive.namelist() and b"opendocument.spreadsheet" in archive.read("mimetype")


def has_password(archive: ZipFile) -> bool:
    return b"encryption-data" in archive.read("META-INF/manifest.xml")


def sheets(archive: ZipFile) -> Iterator[tuple[str, Iterator[tuple[list[object], int]]]]:
    """Each visible sheet's name and rows. A row comes with the number of times that it is repeated."""
    for title, rows in groupby(_rows(archive), key=itemgetter(0)):
        yield title, ((values, times) for _, values, times in rows)


def _rows(archive: ZipFile) -> Iterator[tuple[str, list[object], int]]:
    hidden_styles = set()
    title, blank_rows = "", 0
    for event, element in iterparse(archive.open("content.xml"), events=("start", "end")):
        if event == "start":
            if element.tag == f"{_TABLE}table":
                is_hidden = element.get(f"{_TABLE}style-name", "") in hidden_styles
                title, blank_rows = "" if is_hidden else element.get(f"{_TABLE}name", ""), 0
        elif element.tag == f"{_STYLE}style":
            if any(properties.get(f"{_TABLE}display") == "false" for properties in element):
                hidden_styles.add(element.get(f"{_STYLE}name"))
        elif element.tag == f"{_TABLE}table-row":
            times = _repeats(element, "rows")
            if title and (values := _values(element)):
                # Blank rows count only before a filled one, because a million of them end most sheets.
                yield title, [], blank_rows
                yield title, values, times
                blank_rows = 0
            else:
                blank_rows += times
            element.clear()


def _repeats(element: Element, what: str) -> int:
    return max(1, int(element.get(f"{_TABLE}number-{what}-repeated", 1)))


def _values(row: Element) -> list[object]:
    values: list[object] = []
    column = 0
    for cell in row:
        times = _repeats(cell, "columns")
        # What a merged cell covers is out of the organizer's sight.
        if cell.tag == f"{_TABLE}table-cell" and (value := _value(cell)) != "":
            check_size(column + times, MAX_COLUMNS, "columns")
            values += [""] * (column - len(values)) + [value] * times
        column += times
    return values


def _value(cell: Element) -> object:
    shown = "\n".join(map(_shown, cell.findall(f"{_TEXT}p")))
    if shown in ERROR_CELLS:
        return shown
    if cell.get(_CALC_TYPE) == "error":
        # LibreOffice has errors of its own, such as Err:502, and translates the usual ones.
        return "#VALUE!"
    match cell.get(f"{_OFFICE}value-type"):
        case "float" | "percentage" | "currency":
            return float(cell.attrib[f"{_OFFICE}value"])
        case "boolean":
            return cell.attrib[f"{_OFFICE}boolean-value"].lower() == "true"
        case "date":
            return _date(cell.attrib[f"{_OFFICE}date-value"])
        case "time" if found := _DURATION.fullmatch(cell.attrib[f"{_OFFICE}time-value"]):
            days, hours, minutes, seconds = (float(part or 0) for part in found.groups()[1:])
            length = timedelta(days=days, hours=hours, minutes=minutes, seconds=seconds)
            return -length if found[1] else length
    return cell.get(f"{_OFFICE}string-value") or shown


def _date(text: str) -> datetime | str:
    try:
        return datetime.fromisoformat(text)
    except ValueError:
        # A slip such as the year 20026 is a problem of its row, not of the file.
        return text


def _shown(element: Element) -> str:
    inner = "".join(_shown(child) + (child.tail or "") for child in element)
    return _SPACES.get(element.tag, "") + (element.text or "") + inner
