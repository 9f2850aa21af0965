"""Reads the cells of a planned table, and gathers what is wrong with them."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, date, datetime, timedelta
from typing import Any, Generic, TypeVar

from league.errors import Refusal
from league.names import clean_name, name_key
from league.numbers import is_unknown
from league.results import GameResult, TeamResult, checked
from league.sheets.dates import parse_date, parse_time, possible_orders, try_date
from league.sheets.layouts.cells import parse_flag
from league.sheets.layouts.columns import Column
from league.sheets.layouts.lineups import Splitter, find_splitter, split_everything
from league.sheets.layouts.plan import Plan
from league.sheets.layouts.scores import without_star
from league.sheets.problems import Problem, SheetRefusal, quoted
from league.sheets.text import ERROR_CELLS

T = TypeVar("T")

# What stands in an empty seat. Case matters, because Nan and Na are names.
NOBODY = frozenset(
    {"", "-", "--", "---", "–", "—", "/", "n/a", "N/A", "NA", "NaN", "nan", "NULL", "null", "None", "none"}
)
# No western name looks so, but UTF-8, Cyrillic and Polish do when they are read as Windows-1252.
_GARBLED = re.compile("Ã[\u0080-¿–-›]|ï»¿|[À-ÿ]{4}|^[À-ÿ]{3}$|[£³¹][a-z]|[a-z][³¹]")


class Names:
    """Each name in its first spelling, after the organizer's merges."""

    def __init__(self, merges: Iterable[tuple[str, str]]) -> None:
        self._merges = {name_key(spelling): clean_name(name) for spelling, name in merges}
        self._spellings = {name_key(name): name for name in self._merges.values()}

    def __call__(self, text: str) -> str:
        name = clean_name(text)
        seen = set()
        while (key := name_key(name)) in self._merges and key not in seen:
            seen.add(key)
            name = self._merges[key]
        return self._spellings.setdefault(key, name)

    def key(self, text: str) -> str:
        """For comparing text that may not be a name at all."""
        key = name_key(text)
        return name_key(self(text)) if key in self._merges else key


class Cells(Generic[T]):
    """A column's values by row. Each distinct cell is parsed once; a bad one is a problem, and None."""

    def __init__(self, reading: "Reading", column: Column, parse: Callable[[str], T | None]) -> None:
        self.column = column.index
        self.texts = reading.plan.table.columns[column.index]
        self._reading, self._parse = reading, parse
        self._values: dict[str, T | None] = {}

    def __call__(self, row: int) -> T | None:
        text = self.texts[row]
        if text not in self._values:
            try:
                self._values[text] = self._parse(text)
            except Refusal as refusal:
                self._reading.complain(row, self.column, refusal.message, refusal.code)
                return None
        return self._values[text]


@dataclass
class Reading:
    plan: Plan
    names: Names
    games: list[GameResult] = field(default_factory=list)
    lines: list[int] = field(default_factory=list)
    labels: list[str] = field(default_factory=list)
    stat_names: list[str] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    # Lines, by the reason for skipping them or by what there is to say about them.
    skipped: defaultdict[str, list[int]] = field(default_factory=lambda: defaultdict(list))
    remarks: defaultdict[str, list[int]] = field(default_factory=lambda: defaultdict(list))
    failed_games: int = 0
    # So many rows failed that the layout is in doubt.
    is_misread: bool = False
    # Another worksheet that columns were taken from.
    joined: str = ""

    def __post_init__(self) -> None:
        self.table, self.choices = self.plan.table, self.plan.choices
        self._labels = [self.table.label(column.index) for column in self.plan.columns]
        self._overlong = set(self.table.overlong_lines) if self.table.separator else set()
        self._problems_so_far = 0
        days = self.plan.having("date")
        self.date_order = self._date_order(days[0]) if days else ""
        self.day = self.first("date", lambda text: parse_date(text, self.date_order))
        self._about: dict[str, Cells[Any] | None] = {
            "map": self.first("map", _plain),
            "notes": self.first("notes", _plain),
            "rated": self.first("rated", parse_flag),
            "is_forfeit": self.first("forfeit", parse_flag),
        }
        self._clock = self.first("time", parse_time)
        self._game_label = self.first("game", str)

    def first(self, kind: str, parse: Callable[[str], T | None]) -> Cells[T] | None:
        return next((Cells(self, column, parse) for column in self.plan.having(kind)), None)

    def values(self, column: Column) -> dict[str, float | None]:
        """The number in each distinct cell. An open decimal mark is a question, and a point meanwhile."""
        try:
            return self.table.number_values(column.index)
        except SheetRefusal as refusal:
            if not self.plan.is_asking("decimal_mark"):
                self.plan.questions += refusal.questions
            return replace(self.table, decimal_mark=".").number_values(column.index)

    def numbers(self, column: Column, what: str = "score") -> Cells[float]:
        values = self.values(column)

        def parse(text: str) -> float | None:
            if text in values:
                return values[text]
            if what == "score" and (bare := without_star(text)) != text:
                return float(bare)
            raise Refusal(f"{quoted(text)} is not a {what}.", code=f"bad_{what}")

        return Cells(self, column, parse)

    def outcomes(self, column: Column) -> Cells[str]:
        meanings = self.plan.outcomes_in(column)

        def parse(text: str) -> str | None:
            if text not in meanings and not is_unknown(text):
                raise Refusal(f"{quoted(text)} is not a win, a loss or a draw.", code="bad_outcome")
            return meanings.get(text)

        return Cells(self, column, parse)

    def splitter(self, cells: Iterable[str], *, expected: bool | None) -> Splitter:
        if self.choices.team_cells:
            return split_everything() if self.choices.team_cells == "split" else Splitter()
        splitter = find_splitter(set(cells) - NOBODY, expected=expected)
        if splitter.doubtful:
            text = f"Is {quoted(splitter.doubtful)} a team or one name?"
            self.plan.ask("team_cells", text, split="several players", whole="one player")
        return splitter

    def players(self, text: str, splitter: Splitter) -> tuple[str, ...]:
        pieces = [text] if text in NOBODY or text in ERROR_CELLS else splitter(text)
        names = [name for name in pieces if name not in NOBODY]
        if any(not name.strip("?") for name in names):
            raise Refusal("A player is unknown. Give a name, such as “Guest”.", code="unknown_player")
        return tuple(map(self.name, names))

    def name(self, text: str) -> str:
        if text in ERROR_CELLS and not self.plan.is_games_file:
            message = f"{quoted(text)} is a formula that has broken, not a name. Mend it in the spreadsheet."
            raise Refusal(message, code="broken_formula")
        if self.table.encoding == "cp1252" and _GARBLED.search(text):
            message = (
                f"{quoted(text)} is garbled, because the file is in another encoding. Save it as “CSV UTF-8”."
            )
            raise Refusal(message, code="garbled_name")
        return self.names(text)

    def complain(self, row: int, column: int | None, message: str, code: str) -> None:
        label = "" if column is None else self._labels[column]
        self.problems.append(Problem(message, code, self.table.lines[row], label))

    def remark(self, row: int, text: str) -> None:
        if self.table.lines[row] not in self.remarks[text][-1:]:
            self.remarks[text].append(self.table.lines[row])

    @property
    def is_spoilt(self) -> bool:
        """Whether the game being read has a problem already."""
        return len(self.problems) > self._problems_so_far

    def agreed(self, cells: Cells[T] | None, rows: Sequence[int], what: str) -> T | None:
        """The one value that these rows give. It is enough for one of them to give it."""
        found = None
        if not cells:
            return None
        for row in rows:
            value = cells(row)
            if found is None:
                found = value
            elif value is not None and value != found:
                message = f"{quoted(cells.texts[row])} differs from the {what} in an earlier row."
                self.complain(row, cells.column, message, "rows_disagree")
        return found

    def add_game(self, rows: Sequence[int], teams: Sequence[TeamResult], column: int | None) -> None:
        """Keeps the game unless it has a problem. `column` is the one to blame for a wrong result."""
        for row in rows if self._overlong else ():
            if self.table.lines[row] in self._overlong:
                message = "The row has more cells than the header. Put quotation marks around text with a "
                self.complain(row, len(self._labels) - 1, f"{message}separator in it.", "too_many_cells")
        if self.plan.is_games_file:
            # Or a "no" typed into one of the game's later rows would go unseen.
            self.agreed(self._about["rated"], rows, "game’s “rated”")
            self.agreed(self._about["is_forfeit"], rows, "game’s “forfeit”")
        about = {
            name: value
            for name, cells in self._about.items()
            if cells and (value := next((v for v in map(cells, rows) if v is not None), None)) is not None
        }
        if len(teams) == 1:
            about.setdefault("rated", not self.plan.is_games_file)
        game = GameResult(tuple(teams), self._played_at(rows), **about)
        if not self.is_spoilt:
            try:
                self.games.append(checked(game, high_score_wins=self.choices.high_score_wins))
                self.lines.append(self.table.lines[rows[0]])
                self.labels.append(self._game_label.texts[rows[0]] if self._game_label else "")
            except Refusal as refusal:
                self.complain(rows[0], column, refusal.message, refusal.code)
        self.failed_games += self.is_spoilt
        if self.is_spoilt and self.choices.skip_bad_rows:
            self.skipped["the game has a problem"] += [self.table.lines[row] for row in rows]
        self._problems_so_far = len(self.problems)

    def leave_out(self, indexes: Collection[int], reason: str) -> None:
        """Takes back games that have been read."""
        self.skipped[reason] += [self.lines[index] for index in sorted(indexes)]
        kept = [index for index in range(len(self.games)) if index not in indexes]
        self.games = [self.games[index] for index in kept]
        self.lines = [self.lines[index] for index in kept]
        self.labels = [self.labels[index] for index in kept]

    def _played_at(self, rows: Sequence[int]) -> date | None:
        if not self.day:
            return None
        if self.plan.is_games_file:
            when = self.agreed(self.day, rows, "game’s date")
        else:
            when = next(filter(None, [self.day(row) for row in rows]), None)
        if when is None:
            if not self.is_spoilt and not self.plan.is_games_file:
                self.remark(rows[0], "A game with no date follows the game before it")
            return None
        if self._clock and not isinstance(when, datetime) and (clock := self._clock(rows[0])):
            when = datetime.combine(when, clock)
        if self.choices.today and _earliest_day(when) > self.choices.today:
            message = f"{quoted(self.day.texts[rows[0]])} is in the future."
            self.complain(rows[0], self.day.column, message, "future_date")
        return when

    def _date_order(self, column: Column) -> str:
        if self.choices.date_order:
            return self.choices.date_order
        orders, example = possible_orders(dict.fromkeys(self.table.columns[column.index]))
        if orders == ["day_first", "month_first"] and example.count(".") >= 2:
            self.plan.notices.append(f"Dates with dots, such as {quoted(example)}, were read day first.")
        elif example:
            readings = {order: try_date(example, order) for order in orders}
            answers = {
                o: f"{d.day} {d:%B %Y}" if d else "this date is a mistake" for o, d in readings.items()
            }
            line = self.table.lines[self.table.columns[column.index].index(example)]
            text = f"Does the day or the month come first in dates such as {quoted(example)} (line {line})?"
            self.plan.ask("date_order", text, **answers)
        return orders[0]


def _plain(text: str) -> str | None:
    """Free text without the control characters that databases and terminals object to."""
    return "".join(c for c in text if c >= " " or c in "\n\t") or None


def _earliest_day(when: date) -> date:
    if isinstance(when, datetime):
        # Today is the league's, whose clock may be up to twelve hours behind UTC.
        return (when.astimezone(UTC) - timedelta(hours=12)).date() if when.tzinfo else when.date()
    return when
