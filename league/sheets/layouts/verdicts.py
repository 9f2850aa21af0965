"""From "these won" to ranks, and from a cell that names the winner to a side."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from league.sheets.choices import Choices
from league.sheets.layouts.columns import Column
from league.sheets.layouts.groups import share
from league.sheets.layouts.headings import parse_heading
from league.sheets.layouts.plan import NEARLY_ALL, Plan

_INITIALS = 2


@dataclass
class SheetSide:
    """One side of the game being read."""

    number: int
    column: int
    players: list[str] = field(default_factory=list)
    # What the sheet calls it: a team's name, or a mark such as "red" or "a".
    name: str = ""
    mark: str = ""
    rank: int | None = None
    score: float | None = None
    sets: tuple[int, ...] = ()


def ranks_with_winners(won: Sequence[bool], scores: Sequence[float | None], choices: Choices) -> list[int]:
    """The winners share first place, and the others follow by score. If nobody won, it is a draw."""
    sign = 0 if None in scores else -1 if choices.high_score_wins else 1
    if not any(won):
        return [1] * len(won)
    keys = [(0, 0.0) if first else (1, sign * (score or 0)) for first, score in zip(won, scores, strict=True)]
    best_first = sorted(keys)
    return [best_first.index(key) + 1 for key in keys]


def sides_called(text: str, sides: Sequence[SheetSide]) -> list[bool]:
    """Which sides the text means by their mark ("Red", "Team B", "H") or, failing that, their number."""
    heading = parse_heading(text.removesuffix(".0"))
    mark = heading.marks[0] if heading.marks and not heading.has_unknown_words else None
    for called in (
        [side.mark == mark for side in sides],
        [side.mark[:1] == mark or (side.mark == (mark or "")[:1] and len(side.mark) == 1) for side in sides],
        [mark in (str(side.number), chr(ord("a") + side.number - 1)) for side in sides],
    ):
        if sum(called) == 1:
            return called
    return [False] * len(sides)


def has_initials(plan: Plan, column: Column) -> bool:
    """Whether it names a player by the first letters of their name, rather than as side A or B."""
    rows = [(row, cell.casefold()) for row, cell in enumerate(column.first) if cell]
    seats = plan.having("players", "everyone")
    fits = (any(name.startswith(cell) for c in seats for name in c.names_by_row[row]) for row, cell in rows)
    is_short = all(len(word) <= _INITIALS and word.isalpha() for word in column.words)
    return is_short and len(column.words) > 2 and share(fits) >= NEARLY_ALL
