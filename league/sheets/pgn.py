"""Chess games in PGN, as a table of their tags."""

import re
from collections.abc import Iterable, Iterator

from league.sheets.limits import MAX_ROWS, check_size
from league.sheets.problems import Skipped
from league.sheets.table import Table
from league.sheets.text import find_encoding, text_lines

_TAG = re.compile(r'\[\s*(\w+)\s+"((?:[^"\\]|\\.)*)"\s*\]')
_PLAYER_TAG = re.compile(rb'(?:^|\]|\xbf)[ \t]*\[(?:White|Black|Event)\s+"', re.MULTILINE)
_COMMENT_MARKS = re.compile(r"[{};]")


def is_pgn(data: bytes) -> bool:
    # Without its zero bytes, UTF-16 shows the same tags.
    return bool(_PLAYER_TAG.search(data[:20_000].replace(b"\0", b"").replace(b"\r", b"\n")))


def read_pgn(data: bytes) -> Table:
    columns: tuple[list[str], ...] = ([], [], [], [])
    lines, unfinished = [], []
    for line, tags in _games(text_lines(data, find_encoding(data))):
        if tags.get("Result") == "*":
            unfinished.append(line)
            continue
        when = tags.get("Date") or tags.get("UTCDate", "")
        if "UTCDate" in tags and "UTCTime" in tags:
            when = f"{tags['UTCDate']} {tags['UTCTime']}Z"
        for column, cell in zip(
            columns, (when, *(tags.get(t, "") for t in ("White", "Black", "Result"))), strict=True
        ):
            column.append(cell)
        lines.append(line)
        check_size(len(lines), MAX_ROWS, "games")
    skipped = (Skipped("the game is unfinished", unfinished),) if unfinished else ()
    return Table(("Date", "White", "Black", "Result"), columns, lines, skipped)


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
