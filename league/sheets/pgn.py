"""Chess games in PGN, as a table of their tags."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from league.sheets.dates import is_unknown_date
from league.sheets.limits import MAX_ROWS, check_size
from league.sheets.problems import Skipped, on_lines
from league.sheets.table import Table
from league.sheets.text import find_encoding, text_lines

_TAG = re.compile(r'\[\s*(\w+)\s+"((?:[^"\\]|\\.)*)"\s*\]')
_PLAYER_TAG = re.compile(rb'(?:^|\]|\xbf)[ \t]*\[(?:White|Black|Event)\s+"', re.MULTILINE)
_COMMENT_MARKS = re.compile(r"[{};]")
_BYE = re.compile(r"\W*(bye|spielfrei|freilos|exempt|not paired|no opponent)\W*", re.IGNORECASE)
# The last are the guests of chess.com, who have a new number each time.
_ANONYMOUS = re.compile(
    r"(n\.? ?n|n/a|anon|anonym|anonymous|unknown|no name|guest\d{5,})?[-?.,*\s]*", re.IGNORECASE
)
# Such as "+/-", "--+", "1-0 ff" and "1F-0F".
_FORFEIT_RESULT = re.compile(r"[-+=/: ]+|[01]f? ?- ?[01] ?\(?(f|ff|def\.?|forfeit)\)?", re.IGNORECASE)
# "Time forfeit" is a game that was played.
_FORFEIT_TERMINATION = re.compile(
    r"(unplayed|(double )?forfeit|default|walkover|no.?show)(?!.*time)", re.IGNORECASE
)
_DATE = re.compile(r"(\d{4})(?:[./-](\d\d?|\?\??)(?:[./-](\d\d?|\?\??))?)?")


def is_pgn(data: bytes) -> bool:
    # Without its zero bytes, UTF-16 shows the same tags.
    return bool(_PLAYER_TAG.search(data[:20_000].replace(b"\0", b"").replace(b"\r", b"\n")))


def read_pgn(data: bytes) -> Table:
    columns: tuple[list[str], ...] = ([], [], [], [])
    lines, roughly_dated = [], []
    skipped = defaultdict(list)
    for line, tags in _games(text_lines(data, find_encoding(data))):
        if reason := _why_unrated(tags):
            skipped[reason].append(line)
            continue
        when = _exact_date(tags)
        if not when and (when := _start_of_period(tags)):
            roughly_dated.append(line)
        cells = (when, tags["White"], tags["Black"], tags.get("Result", ""))
        for column, cell in zip(columns, cells, strict=True):
            column.append(cell)
        lines.append(line)
        check_size(len(lines), MAX_ROWS, "games")
    notice = "A game known only by its year or month was dated to the first day of it"
    return Table(
        ("Date", "White", "Black", "Result"),
        columns,
        lines,
        tuple(Skipped(*item) for item in skipped.items()),
        notices=(f"{notice} ({on_lines(roughly_dated)}).",) if roughly_dated else (),
    )


def _why_unrated(tags: dict[str, str]) -> str:
    names = [tags.get(colour, "") for colour in ("White", "Black")]
    result, termination = tags.get("Result", ""), tags.get("Termination", "")
    if any(map(_BYE.fullmatch, (*names, termination))):
        return "it is a bye"
    if result.replace(" ", "") in ("0-0", "0:0"):
        return "neither player scored"
    if _FORFEIT_RESULT.fullmatch(result) or _FORFEIT_TERMINATION.match(termination):
        return "the game was forfeited, not played"
    if result in ("*", "?"):
        return "the game is unfinished"
    if any(map(_ANONYMOUS.fullmatch, names)) or names == ["White", "Black"]:
        return "a player is anonymous"
    return ""


def _exact_date(tags: dict[str, str]) -> str:
    day, utc_day, utc_time = (tags.get(name, "") for name in ("Date", "UTCDate", "UTCTime"))
    if _is_whole(utc_day) and utc_time and "?" not in utc_time:
        return f"{utc_day} {utc_time}Z"
    return next(filter(_is_whole, (day, utc_day)), "")


def _is_whole(day: str) -> bool:
    if found := _DATE.fullmatch(day):
        return all(map(_known, found.groups()))
    return not is_unknown_date(day)


def _start_of_period(tags: dict[str, str]) -> str:
    for name in ("Date", "UTCDate"):
        if (found := _DATE.fullmatch(tags.get(name, ""))) and _known(found[1]):
            return f"{found[1]}-{_known(found[2]) or 1:02}-01"
    return ""


def _known(part: str | None) -> int:
    """A year, month or day; 0 where it is missing, or written as question marks or zeros."""
    return int(part) if part and part.isdecimal() else 0


def _games(lines: Iterable[str]) -> Iterator[tuple[int, dict[str, str]]]:
    """Each game's first line and tags. A game ends where a tag follows its moves, or comes again."""
    tags: dict[str, str] = {}
    start, in_comment, has_moves = 0, False, False
    for number, line in enumerate(map(str.strip, lines), 1):
        if not in_comment and _TAG.match(line):
            for name, value in _TAG.findall(line):
                if tags and (has_moves or name in tags):
                    yield start, tags
                    tags = {}
                start, has_moves = start if tags else number, False
                tags[name] = re.sub(r"\\(.)", r"\1", value).strip()
        elif line and not line.startswith("%"):
            has_moves = has_moves or not line.startswith("[")
            for mark in _COMMENT_MARKS.findall(line):
                if mark == ";" and not in_comment:
                    break
                in_comment = mark != "}"
    if tags:
        yield start, tags
