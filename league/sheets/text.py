"""From bytes to records of text cells: encodings, separators and quoting."""

import csv
import io
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import islice

import chardet

from league.errors import Refusal
from league.sheets.limits import MAX_BYTES
from league.sheets.problems import Problem, SheetRefusal
from league.sheets.spaces import words_are_cells

Record = tuple[int, list[str]]

# What a spreadsheet shows where a formula fails.
ERROR_CELLS = frozenset({"#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!"})
# Left to choose among all code pages, a detector misreads a short list of names.
_ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
# In a tie the earlier wins: commas and bars also join the names within a cell.
_SEPARATORS = "\t;,|"
ALIGNED = "  "
# The csv module insists on a separator, and no sheet has this one.
_NO_SEPARATOR = "\x1f"
_SAMPLE_LINES = 200
# An object or a list of them, after any byte-order mark. A list of names may be the team in a first cell.
_JSON_START = re.compile(rb'[\xef\xbb\xbf\xfe\xff\s]*(\[\s*)?\{\s*("[^"]*"\s*:|\})')
_DECLARED_SEPARATOR = re.compile(r'"?sep=([^\w"\r\n])"?\s*$', re.IGNORECASE)
# A spreadsheet runs a cell that starts with one of these as a formula, unless an apostrophe comes first.
_FORMULA = re.compile(r"'*[=+\-@\t\r]")


def guarded(text: str) -> str:
    """The text as a CSV cell that no spreadsheet will run. `unguarded` undoes it."""
    return f"'{text}" if _FORMULA.match(text) else text


def unguarded(cell: str) -> str:
    cell = cell.replace("\0", "").strip().lstrip("\ufeff")
    if cell.startswith("'") and _FORMULA.match(cell):
        return cell[1:]
    # Exports write ="007" to stop Excel from making a number of it.
    return cell[2:-1] if cell.startswith('="') and cell.endswith('"') and cell[2:-1].isdigit() else cell


def find_encoding(data: bytes) -> str:
    found = chardet.detect(data, max_bytes=MAX_BYTES, include_encodings=_ENCODINGS, compat_names=False)
    if not found["encoding"]:
        raise _not_text()
    return found["encoding"]


def text_lines(data: bytes, encoding: str) -> Iterator[str]:
    try:
        # Decoded piece by piece, so that a large file is not held twice.
        yield from io.TextIOWrapper(io.BytesIO(data), encoding)
    except UnicodeError:
        raise _not_text() from None


def _not_text() -> Refusal:
    message = (
        "The file is neither a workbook nor text in UTF-8, UTF-16 or Windows-1252. "
        "Save the sheet as “CSV UTF-8” or xlsx."
    )
    return Refusal(message, code="not_a_sheet", field="file")


def is_json(data: bytes) -> bool:
    # Without its zero bytes, UTF-16 begins alike.
    return bool(_JSON_START.match(data[:1_000].replace(b"\0", b"")))


def find_separator(lines: Iterable[str], is_heading: Callable[[str], bool]) -> str:
    """The separator that splits the most lines into the same number of cells; "" for a single column."""
    sample = [line[:20_000] for line in islice(filter(str.strip, lines), _SAMPLE_LINES)]
    if sample and (declared := _DECLARED_SEPARATOR.match(sample[0])):
        return declared[1]
    sample = [line for line in sample if not line.startswith("# ")] or sample

    def evenness(rows: Iterable[list[str]]) -> float:
        try:
            widths = Counter(len(row) for row in rows if len(row) > 1)
        except csv.Error:
            return 0
        return max(widths.values(), default=0) + widths.total() / 2

    scores = {s: evenness(csv.reader(sample, delimiter=s, skipinitialspace=True)) for s in _SEPARATORS}
    if max(scores.values()) < len(sample):
        scores[ALIGNED] = evenness(map(_split_aligned, sample))
    best = max(scores, key=scores.__getitem__)
    if scores[best] > len(sample) / 4:
        return best
    return " " if sample and words_are_cells(sample, is_heading) else ""


def _split_aligned(line: str) -> list[str]:
    return re.split(r"\s{2,}", line.strip())


def text_records(lines: Iterable[str], separator: str) -> Iterator[Record]:
    """Each record with the line that it starts on."""
    if separator == ALIGNED:
        yield from enumerate(map(_split_aligned, lines), 1)
        return
    latest = ""

    def remembered() -> Iterator[str]:
        nonlocal latest
        for line in lines:
            latest = line
            yield line

    delimiter = separator or _NO_SEPARATOR
    reader = csv.reader(remembered(), delimiter=delimiter, skipinitialspace=True, strict=True)
    while True:
        start = reader.line_num + 1
        try:
            yield start, next(reader)
        except StopIteration:
            return
        except csv.Error:
            if reader.line_num > start or latest.count('"') % 2 or len(latest) > csv.field_size_limit():
                message = "A quotation mark opens here and does not close, or a cell is far too long."
                raise SheetRefusal([Problem(message, "bad_quotes", start)]) from None
            # Text after a closing quote, as in `"Big" Tom` or padding, harms nothing.
            yield start, next(csv.reader([latest], delimiter=delimiter, skipinitialspace=True))
