"""Numbers as people write them: 1,234.5 or 1.234,5 or 1 234,5, with one convention for a whole column."""

import math
import re
from collections.abc import Iterable

# What people and programs put in a cell to say that there is no value.
_UNKNOWN = frozenset(
    {
        "",
        "-",
        "--",
        "–",
        "—",
        "?",
        "??",
        "???",
        ".",
        "n/a",
        "n.a.",
        "na",
        "#n/a",
        "nan",
        "nat",
        "null",
        "none",
    }
    | {"\\n", "unknown", "tbd"}
)
_SPELLINGS = str.maketrans(
    {"\u2212": "-", "\u2013": "-", "\u00a0": " ", "\u202f": " ", "\u2009": " ", "'": " ", "\u2019": " "}
)
_PATTERNS = {
    mark: re.compile(
        rf"[+-]?(?:(?:\d+|[1-9]\d{{0,2}}(?:[{group} ]\d{{3}})+)(?:[{mark}]\d*)?|[{mark}]\d+)(?:[eE][+-]?\d+)?"
    )
    for mark, group in ((".", ","), (",", "."))
}


def is_unknown(text: str) -> bool:
    return text.lower() in _UNKNOWN


def parse_number(text: str, decimal_mark: str = ".") -> float | None:
    """The number, or None if the text is not one under this convention."""
    text = text.translate(_SPELLINGS)
    if not _PATTERNS[decimal_mark].fullmatch(text):
        return None
    group = "," if decimal_mark == "." else "."
    number = float(text.replace(group, "").replace(" ", "").replace(",", "."))
    return number if math.isfinite(number) else None


def is_number(text: str) -> bool:
    return parse_number(text, ".") is not None or parse_number(text, ",") is not None


def evident_mark(texts: Iterable[str]) -> str | None:
    """The decimal mark that most of the telling values use. 2,5 tells; 2,500 and 25 do not."""
    lead = 0
    for text in texts:
        if "." in text or "," in text:
            lead += (parse_number(text, ".") is not None) - (parse_number(text, ",") is not None)
    return None if lead == 0 else "." if lead > 0 else ","


def reads_two_ways(text: str) -> bool:
    point, comma = parse_number(text, "."), parse_number(text, ",")
    return point is not None and comma is not None and point != comma


def format_number(value: float) -> str:
    """The shortest text that reads back as the same number; whole numbers have no ".0"."""
    return repr(value).removesuffix(".0") if type(value) is float else format_number(float(value))
