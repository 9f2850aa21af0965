"""The names in a cell. "Ana & Bo" is two players; "R&B" and "Silva, Ana" may be one."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

# Tried in this order, so that "Silva, Ana & Chen, Mei" is judged as two pieces with a comma each.
_JOINERS = (r"\n", ";", r"\|", "&", r"\+", r"(?i)\s(?:and|und|et|en|och|og)\s", ",", "/")
_DASH = r"\s[-–]\s"
# These are as often part of one name, so they split only on strong evidence.
_WEAK_JOINERS = (r"\s[yei]\s", _DASH, "-", " ")
_OPEN_ENDS = ("&", " +", " /", " and")
_BRACKETED = re.compile(r"\[([^\[\]]*)\]|\(([^()]*)\)|\{([^{}]*)\}")
# A joiner in a quarter of the cells is the sheet's habit, not an odd name.
_HABIT = 0.25
# Chris, Chris B, Dan and Dan B are four people, though two of their three parts also stand alone.
_NEARLY_ALL = 0.8


@dataclass(frozen=True)
class Splitter:
    joiners: tuple[str, ...] = ()
    brackets: bool = False
    # A cell whose comma or dash may be part of a name, where nothing in the sheet tells.
    doubtful: str = ""

    def __call__(self, cell: str) -> list[str]:
        pieces = [_unbracketed(cell) if self.brackets else cell]
        for joiner in self.joiners:
            pieces = [part for piece in pieces for part in _parts(joiner, piece)]
        return [piece.strip("'\"") if self.brackets and piece[:1] in "'\"" else piece for piece in pieces]


def find_splitter(cells: Iterable[str], *, expected: bool | None) -> Splitter:
    """How these cells join names. `expected` is what the headings suggest: teams, single names, or None.

    1. A joiner splits if a part that it makes also stands alone, or at another position, in other cells.
    2. It also splits if many cells have it, unless it is a comma that the headings do not vouch for.
    """
    pieces = set(cells) - {""}
    brackets = sum(bool(_BRACKETED.fullmatch(cell)) for cell in pieces) > len(pieces) / 2
    if brackets:
        pieces, expected = set(map(_unbracketed, pieces)), True
    joiners: list[str] = []
    doubtful = ""
    for joiner in (*_JOINERS, *_WEAK_JOINERS):
        split = {piece: _parts(joiner, piece) for piece in pieces}
        joined = [piece for piece, parts in split.items() if len(parts) > 1]
        if not joined:
            continue
        moving, habit = _share_moving(split.values()), len(joined) >= _HABIT * len(pieces)
        if joiner == _DASH and habit and not joiners and (expected or moving > _HABIT):
            splits = True
        elif joiner in _WEAK_JOINERS:
            splits = (
                habit and len(joined) > 2 and moving > _NEARLY_ALL and not joiners and expected is not False
            )
            if joiner == _DASH and habit and not (splits or joiners):
                doubtful = min(joined)
        elif joiner == "," and not expected:
            splits = moving > _HABIT
            doubtful = min(joined) if not splits and expected is None else ""
        else:
            splits = moving > 0 or habit
        if splits:
            joiners.append(joiner)
            pieces = {part for parts in split.values() for part in parts}
    return Splitter(tuple(joiners), brackets, doubtful)


def split_everything() -> Splitter:
    return Splitter((*_JOINERS, _DASH), brackets=True)


def goes_on(cell: str) -> bool:
    """Whether the cell ends as "Ana &" does. "C++" is a name."""
    return cell.endswith(_OPEN_ENDS)


def without_last_joiner(cell: str) -> str:
    return cell.removesuffix(" and").rstrip(" &+/") if goes_on(cell) else cell


def _share_moving(split: Iterable[list[str]]) -> float:
    """Of the parts of joined cells, the share that is also seen alone or at another position."""
    positions = defaultdict(set)
    for parts in split:
        for position, part in enumerate(parts):
            positions[part.casefold()].add(position if len(parts) > 1 else -1)
    joined = [seen for seen in positions.values() if seen != {-1}]
    return sum(len(seen) > 1 for seen in joined) / len(joined)


def _parts(joiner: str, piece: str) -> list[str]:
    parts = [part for part in map(str.strip, re.split(joiner, piece)) if part]
    # "Ana," has lost a partner, but "C++" is a name.
    return parts if len(parts) > 1 or joiner in ",;" else [piece.strip()]


def _unbracketed(cell: str) -> str:
    return cell[1:-1].strip() if _BRACKETED.fullmatch(cell) else cell
