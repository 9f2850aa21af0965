"""Dates and times as people write them, with one order of day and month for a whole column."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta, timezone
from functools import lru_cache

from league.errors import Refusal
from league.numbers import is_unknown
from league.sheets.problems import quoted
from league.sheets.words import DATE_FILLERS, MONTHS, fold

# Outside these a year is a slip of the finger, and time zone arithmetic may overflow.
_YEARS = range(1500, 3000)
# The C library's rule for two-digit years: 69 is 1969, and 68 is 2068.
_CENTURY_PIVOT = 69
_EXCEL_EPOCH = datetime.fromisoformat("1899-12-30")
_LONGEST = 80
_ISO = re.compile(r"\d{4}-\d\d-\d\d(?:[T ]\d\d:\d\d.*)?")
_CLOCK = re.compile(
    r"(?:T|(?<![\d:]))(?P<hour>\d\d?)"
    r"(?:[:h](?P<minute>\d\d)(?::(?P<second>\d\d)(?:[.,]\d+)?)?|(?= ?[apAP]\.?[mM]))"
    r"\s*(?P<half>[apAP]\.?[mM]\.?)?\s*(?P<utc>Z|UTC|GMT)?\s*"
    r"(?:(?P<sign>[+-])(?P<hours>\d\d?):?(?P<minutes>\d\d)?(?![\d/.-]))?(?:\s*\(.*\)|\s*[A-Z]{1,3}T\b)?"
)
# As in the name of a file: 2026-03-02_19-30-00, or 2026-03-02 1930.
_CLOCK_WITHOUT_COLONS = re.compile(r"(?<=\d{4}-\d\d-\d\d)[ _T](\d\d)[-.]?(\d\d)(?:[-.]?(\d\d))?$")
_DAY_AND_MONTH = re.compile(r"(?<![\d:])(?<!\d[-/. ])(\d\d?)([-/. ]) ?\d\d?[-/. ] ?(\d{4}|\d\d)(?![\d:])")


def is_unknown_date(text: str) -> bool:
    return is_unknown(text) or "?" in text or text.startswith("0000-00-00")


def parse_date(text: str, order: str = "day_first") -> date | datetime | None:
    """A day, a clock time or an instant, as precise as the text; None where it says the date is unknown."""
    if is_unknown_date(text):
        return None
    with suppress(ValueError, OverflowError):
        if (
            len(text) <= _LONGEST
            and (when := _iso(text) or _counted(text) or _written(text, order)).year in _YEARS
        ):
            return when
    if lacks_year(text):
        message = f"{quoted(text)} has no year. Add the year to each date, or leave the column out."
        raise Refusal(message, code="bad_date")
    raise Refusal(
        f"There is no such date as {quoted(text)}. Give a day, a month and a year.", code="bad_date"
    )


def parse_time(text: str) -> time | None:
    if is_unknown(text):
        return None
    with suppress(ValueError):
        if clock := _CLOCK.fullmatch(text):
            return _time(clock)
    raise Refusal(f"{quoted(text)} is not a time of day.", code="bad_time")


def try_date(text: str, order: str) -> date | None:
    with suppress(Refusal):
        return parse_date(text, order)
    return None


def is_date(text: str) -> bool:
    if not any(map(str.isdecimal, text[:_LONGEST])):
        return False
    return bool(try_date(text, "day_first") or try_date(text, "month_first") or try_date(text, "year_first"))


def possible_orders(texts: Iterable[str]) -> tuple[list[str], str]:
    """The orders of day, month and year that a column's dates leave open, and a date they disagree on."""
    found = {text: m for text in texts if len(text) <= _LONGEST and (m := _DAY_AND_MONTH.search(text))}
    orders = ["day_first", "month_first"]
    short = [match for match in found.values() if len(match[3]) == 2]
    if len({match[1] for match in short}) < len({match[3] for match in short}) and all(
        len(match[1]) == 2 for match in short
    ):
        # Years vary less than days, so 26-03-02 and 26-03-09 may well start with the year.
        orders.append("year_first")
    readings = {order: [try_date(text, order) for text in found] for order in orders}
    valid = {order: {i for i, when in enumerate(dates) if when} for order, dates in readings.items()}
    # An order is ruled out by another that reads all the same dates and more.
    orders = [order for order in orders if not any(valid[order] < other for other in valid.values())]
    for text, *dates in zip(found, *(readings[order] for order in orders), strict=True):
        if len(set(dates)) > 1:
            return orders, text
    return orders[:1], ""


def lacks_year(text: str) -> bool:
    """Whether it is a day and a month, in either order."""
    if len(text) <= _LONGEST and any(map(str.isdecimal, text)):
        for order in ("day_first", "month_first"):
            with suppress(ValueError, OverflowError):
                # A leap year, so that 29 February counts.
                return _written(f"{text} , 2000", order).year == 2000
    return False


def _iso(text: str) -> date | None:
    if _ISO.fullmatch(text):
        with suppress(ValueError):
            return date.fromisoformat(text) if len(text) == 10 else datetime.fromisoformat(text)
    return None


def _counted(text: str) -> date | None:
    """Dates that are one number: Excel's days, 20260302, and Unix seconds or milliseconds."""
    if not (number := re.fullmatch(r"(\d+)(?:[.,](\d+))?", text)):
        return None
    whole, fraction = int(number[1]), float(f"0.{number[2] or 0}")
    match len(number[1]):
        case 5:
            when = _EXCEL_EPOCH + timedelta(whole, round(fraction * 86_400))
            return when if fraction else when.date()
        case 8:
            return date.fromisoformat(number[1])
        case 10:
            return datetime.fromtimestamp(whole, UTC)
        case 13:
            return datetime.fromtimestamp(whole // 1000, UTC)
    return None


def _written(text: str, order: str) -> date:
    text = _CLOCK_WITHOUT_COLONS.sub(lambda found: " " + ":".join(filter(None, found.groups())), text)
    clock = _CLOCK.search(text)
    if clock:
        text = f"{text[: clock.start()]} {text[clock.end() :]}"
    numbers = re.findall(r"\d+", text)
    months = [month for word in re.findall(r"[^\W\d_]+", text) if (month := _month(word))]
    if months and len(numbers) == 2:
        # The last, because "mar" before it may be a Tuesday.
        month = months[-1]
        year, day = numbers if len(numbers[0]) == 4 else reversed(numbers)
    elif len(numbers) == 3 and (len(numbers[0]) == 4 or (order == "year_first" and len(numbers[2]) < 4)):
        year, month, day = numbers
    elif order == "month_first":
        month, day, year = numbers
    else:
        day, month, year = numbers
    if len(year) == 2:
        year = ("19" if int(year) >= _CENTURY_PIVOT else "20") + year
    when = date(int(year), int(month), int(day))
    return datetime.combine(when, _time(clock)) if clock else when


@lru_cache(maxsize=1024)
def _month(word: str) -> str:
    """The number of the month that the word begins; "" for a weekday or small word."""
    word = fold(word)
    months = {month for name, month in MONTHS.items() if len(word) > 2 and name.startswith(word)}
    if len(months) == 1:
        return months.pop()
    if any(filler.startswith(word) for filler in DATE_FILLERS):
        return ""
    raise ValueError(word)


def _time(clock: re.Match[str]) -> time:
    hour = int(clock["hour"])
    if clock["half"] and hour <= 12:
        hour = hour % 12 + (12 if clock["half"][0] in "pP" else 0)
    zone = UTC if clock["utc"] else None
    if clock["sign"]:
        offset = timedelta(hours=int(clock["hours"]), minutes=int(clock["minutes"] or 0))
        zone = timezone(offset if clock["sign"] == "+" else -offset)
    return time(hour, int(clock["minute"] or 0), int(clock["second"] or 0), tzinfo=zone)
