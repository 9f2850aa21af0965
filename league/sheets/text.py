"""From bytes to records of text cells: encodings, separators and quoting."""

import codecs
import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice

from league.errors import Refusal
from league.sheets.problems import Problem, SheetRefusal

Record = tuple[int, list[str]]

# The UTF-32 marks come first because one of them begins with a UTF-16 mark.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_OTHER_FORMATS = {
    b"\xd0\xcf\x11\xe0": "an old or password-protected Excel file",
    b"%PDF-": "a PDF",
    b"\x1f\x8b": "a compressed file",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"SQLite format": "a database",
}
# In a tie the earlier wins: commas and bars also join the names within a cell.
_SEPARATORS = "\t;,|"
ALIGNED = "  "
# The csv module insists on a separator, and no sheet has this one.
_NO_SEPARATOR = "\x1f"
_SAMPLE_LINES = 200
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
    """By byte-order mark, then UTF-16 by its zero bytes, then UTF-8, then Windows-1252.

    Statistical guessing is left out on purpose: on a short list of names it is often wrong.
    """
    for start, kind in _OTHER_FORMATS.items():
        if data.startswith(start):
            raise Refusal(f"This is {kind}. Save the sheet as CSV or xlsx.", code="not_a_sheet", field="file")
    candidates = [encoding for mark, encoding in _MARKS if data.startswith(mark)][:1]
    head = data[:4096]
    if not candidates and head.count(0) > len(head) / 4:
        candidates = ["utf-16-le" if head[1::2].count(0) > head[::2].count(0) else "utf-16-be"]
    for encoding in candidates or ["utf-8-sig", "cp1252"]:
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError as error:
            _check_not_mixed(data, error)
            continue
        # Fixed-width exports leave a few zero bytes; other kinds of file have many.
        if text.count("\0") <= len(text) / 20:
            return encoding
    message = "The file is not text in UTF-8, UTF-16 or Windows-1252. Save it as “CSV UTF-8” or xlsx."
    raise Refusal(message, code="not_a_sheet", field="file")


def _check_not_mixed(data: bytes, error: UnicodeDecodeError) -> None:
    """UTF-8 with a stray byte must not be read as Windows-1252: every accent would be garbled."""
    if error.encoding == "utf-8" and b"\0" not in data and re.search(rb"\xc3[\x80-\xbf]|^\xef\xbb\xbf", data):
        line = data.count(b"\n", 0, error.start) + 1
        message = "This line is not in UTF-8, though others are. Save the file again as “CSV UTF-8”."
        raise SheetRefusal([Problem(message, "mixed_encodings", line)])


def text_lines(data: bytes, encoding: str) -> Iterator[str]:
    # Decoded piece by piece, so that a large file is not held twice.
    return io.TextIOWrapper(io.BytesIO(data), encoding)


def find_separator(lines: Iterable[str]) -> str:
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
    return best if scores[best] > len(sample) / 4 else ""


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
