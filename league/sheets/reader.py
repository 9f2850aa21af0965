"""Games from any file: `read_games` to import it, and `inspect_games` to preview it."""

import hashlib
from dataclasses import dataclass, replace

from league.results import GameResult
from league.sheets.choices import Choices
from league.sheets.layouts.headings import is_heading
from league.sheets.layouts.plan import Plan
from league.sheets.layouts.reading import Reading
from league.sheets.layouts.roles import SEAT_ROLES, possible_roles
from league.sheets.order import played_order, runs_backwards
from league.sheets.problems import Problem, Question, SheetRefusal, Skipped, on_lines, quoted
from league.sheets.sources import tables_of
from league.sheets.table import column_letter
from league.sheets.words import fold
from league.sheets.worksheets import read_worksheets

__all__ = ["Choices", "ColumnView", "Inspection", "Sheet", "inspect_games", "read_games"]

_NO_CHOICES = Choices()
_EXAMPLES = 3
_FIRST_ROWS = 6
_CELL_LENGTH = 40


@dataclass(frozen=True)
class Sheet:
    # In played order, each checked. `lines` has the line on which each starts.
    games: list[GameResult]
    lines: list[int]
    stat_names: tuple[str, ...]
    # Sentences: every assumption made, and every row skipped.
    notices: tuple[str, ...]
    skipped: tuple[Skipped, ...]
    # What the file calls each game, or "" where it has no column of games.
    labels: tuple[str, ...] = ()

    @property
    def players(self) -> list[str]:
        return list(dict.fromkeys(name for game in self.games for name in game.players))


@dataclass(frozen=True)
class ColumnView:
    index: int
    letter: str
    heading: str
    role: str
    role_label: str
    examples: tuple[str, ...]


@dataclass(frozen=True)
class Inspection:
    # The games without problems. While a question is open they assume its first answer.
    sheet: Sheet
    columns: tuple[ColumnView, ...]
    # Each role that a column may be given, and its label.
    roles: tuple[tuple[str, str], ...]
    questions: tuple[Question, ...]
    problems: tuple[Problem, ...]
    worksheets: tuple[str, ...]
    # Equal for files with the same headings, so that choices can be remembered by it.
    fingerprint: str
    is_ready: bool
    # So many rows failed that the games cannot be trusted either.
    is_misread: bool
    # Whether leaving out the bad rows is a sound way on.
    may_skip: bool
    # A cell for each of `columns`, cut short.
    first_rows: tuple[tuple[str, ...], ...]


def read_games(data: bytes, choices: Choices = _NO_CHOICES) -> Sheet:
    """The file's games, or a `SheetRefusal` with all its problems and open questions."""
    inspection = inspect_games(data, choices)
    if not inspection.is_ready:
        raise SheetRefusal(inspection.problems, inspection.questions)
    return inspection.sheet


def inspect_games(data: bytes, choices: Choices = _NO_CHOICES) -> Inspection:
    """How the file would be read. Refuses only a file that is no table at all, or is past a limit."""
    tables, choices = tables_of(data, choices)
    readings = read_worksheets(tables, choices)
    plan = readings[0].plan
    questions = {question.choice: question for reading in readings for question in reading.plan.questions}
    problems = [
        replace(problem, worksheet=reading.table.worksheet) if len(tables) > 1 else problem
        for reading in readings
        for problem in sorted(reading.problems, key=lambda problem: problem.line or 0)
    ]
    sheet = _sheet(readings, choices)
    if not (sheet.games or problems or questions):
        problems = [Problem("The file has no games.", "no_games")]
    is_misread = any(reading.is_misread for reading in readings)
    may_skip = bool(sheet.games) and not is_misread
    return Inspection(
        sheet,
        _column_views(plan),
        tuple(possible_roles(max(2, len(plan.free("text")) + len(plan.having(*SEAT_ROLES))))),
        tuple(questions.values()),
        tuple(problems),
        tuple(table.worksheet for table in tables if table.worksheet),
        _fingerprint(plan),
        is_ready=may_skip and not questions and (choices.skip_bad_rows or not problems),
        is_misread=is_misread,
        may_skip=may_skip,
        first_rows=tuple(
            zip(*([cell[:_CELL_LENGTH] for cell in c.first[:_FIRST_ROWS]] for c in plan.columns), strict=True)
        ),
    )


def _sheet(readings: list[Reading], choices: Choices) -> Sheet:
    games: list[GameResult] = []
    lines: list[int] = []
    labels: list[str] = []
    notices: list[str] = []
    skipped: list[Skipped] = []
    for reading in readings:
        backwards = choices.row_order == "newest_first"
        if not choices.row_order and runs_backwards([game.played_at for game in reading.games]):
            backwards = True
            reading.plan.notices.append(
                "The newest game comes first, so the rows were read from the bottom up."
            )
        games += reading.games[:: -1 if backwards else 1]
        lines += reading.lines[:: -1 if backwards else 1]
        labels += reading.labels[:: -1 if backwards else 1]
        own = [*reading.table.skipped, *(Skipped(*item) for item in reading.skipped.items())]
        skipped += own
        prefix = f"Worksheet {quoted(reading.table.worksheet)}: " if len(readings) > 1 else ""
        notices += [prefix + notice for notice in (*_notices(reading), *map(str, own))]
    order = played_order([game.played_at for game in games])
    if order != list(range(len(order))):
        notices.append("The games were put in order of date.")
    stat_names = tuple(dict.fromkeys(name for reading in readings for name in reading.stat_names))
    return Sheet(
        [games[i] for i in order],
        [lines[i] for i in order],
        stat_names,
        tuple(notices),
        tuple(skipped),
        tuple(labels[i] for i in order),
    )


def _notices(reading: Reading) -> list[str]:
    plan = reading.plan
    notices = [
        *plan.table.notices,
        *plan.notices,
        *(f"{text} ({on_lines(lines)})." for text, lines in reading.remarks.items()),
    ]
    if any(plan.table.header) and not any(map(is_heading, plan.table.header)):
        notices.append(f"The row that starts with {quoted(plan.table.header[0])} was taken for the header.")
    if plan.table.encoding == "cp1252":
        notices.append("The file is not UTF-8, so it was read as Windows-1252. Check names with accents.")
    if unused := [column for column in plan.free() if column.kind not in ("empty", "versus", "beat")]:
        notices.append(f"Not used: {plan.named(unused)}.")
    if plan.choices.skip_bad_rows and not reading.is_misread:
        notices += map(str, reading.problems)
    return notices


def _column_views(plan: Plan) -> tuple[ColumnView, ...]:
    return tuple(
        ColumnView(
            column.index,
            column_letter(column.index),
            column.title,
            str(plan.role(column)),
            plan.role(column).label,
            tuple(column.filled[:_EXAMPLES]),
        )
        for column in plan.columns
    )


def _fingerprint(plan: Plan) -> str:
    """Of the headings; where a column has none, of the kind of its content."""
    parts = [fold(column.title) or f"({column.kind})" for column in plan.columns]
    return hashlib.sha256("\n".join(parts).removesuffix("\n(empty)").encode()).hexdigest()[:32]
