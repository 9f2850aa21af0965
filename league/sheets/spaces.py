"""Whether single spaces part a file's cells. They also stand within names and sentences."""

import re
from collections import Counter
from collections.abc import Callable

from league.sheets.layouts.cells import split_lineup
from league.sheets.problems import Problem, SheetRefusal, quoted

_WORD = re.compile(r'"[^"]*"|\S+')
_FIGURE = re.compile(r"[-+]?\d{1,9}(?:[-–:./]\d{1,9})*")
_PAIRINGS = 6
_SCORE_PAIR = re.compile(r"\d{1,3}[-–:]\d{1,3}")


def words_are_cells(lines: list[str], is_heading: Callable[[str], bool]) -> bool:
    """It takes a line of headings, or results in most lines, to show columns."""
    rows = [_WORD.findall(line) for line in lines]
    width, count = Counter(map(len, rows)).most_common(1)[0]
    if width < 2 or count < len(rows) / 2:
        return False
    if len(rows[0]) == width and count > 1 and all(map(is_heading, rows[0])):
        # "Player name" is one heading, over first and last names.
        return width > 2 or rows[0][1].lower() not in ("name", "names")
    if width == 2 and count == len(rows) >= _PAIRINGS:
        # Opponents change places, while first and last names seldom do.
        firsts, seconds = ({row[side] for row in rows} for side in (0, 1))
        return len(firsts & seconds) > len(firsts | seconds) / 3
    results = list(filter(_has_result, rows))
    if len(results) < len(rows) / 2 or any(map(_is_sentence, results)):
        return False
    _check_names_are_whole(results, width)
    return True


def _names(words: list[str]) -> list[str]:
    return [word for word in words if not _FIGURE.fullmatch(word)]


def _has_result(words: list[str]) -> bool:
    names = len(_names(words))
    return names > 1 and (len(words) - names > 1 or bool(_SCORE_PAIR.fullmatch(words[-1])))


def _is_sentence(words: list[str]) -> bool:
    """Such as "Ana beat Bo 11-6" or "Ana & Bo 10 Cy & Di 7"."""
    has_joiner = any(word == "and" or not any(map(str.isalnum, word)) for word in words)
    return has_joiner or len(split_lineup(" ".join(words))[0]) > 1


def _check_names_are_whole(rows: list[list[str]], width: int) -> None:
    names = list(map(_names, rows))
    firsts, seconds = ({name for row in names for name in row[start::2]} for start in (0, 1))
    if odd := next((row for row in rows if len(row) != width), None):
        doubt = f"{quoted(' '.join(odd))} has {len(odd)} words, where other lines have {width}."
    elif len(names[0]) > 3 and not firsts & seconds:
        # Team-mates change places now and then, while first and last names never do.
        doubt = f"Is {quoted(' '.join(names[0][:2]))} one player or two? Spaces alone do not tell."
    else:
        return
    raise SheetRefusal([Problem(f"{doubt} Put commas between the cells.", "unknown_layout")])
