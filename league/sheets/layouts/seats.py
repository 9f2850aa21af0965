"""In a sheet with a row per game: who played on which side."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from itertools import chain

from league.errors import Refusal
from league.numbers import is_unknown, parse_number
from league.results import MAX_TEAMS, ranks_from_scores
from league.sheets.layouts.cells import outcome_words, outcomes, parse_place, split_lineup
from league.sheets.layouts.columns import Column
from league.sheets.layouts.headings import owner_and_word, parse_heading
from league.sheets.layouts.lineups import Splitter, goes_on, without_last_joiner
from league.sheets.layouts.plan import TELLING_GAMES
from league.sheets.layouts.reading import NOBODY, Cells, Reading, T
from league.sheets.layouts.roles import OWN_ROLES, RESULT_ROLES, SIDE_ROLES
from league.sheets.layouts.scores import Pair, listed_scores
from league.sheets.layouts.verdicts import SheetSide
from league.sheets.problems import quoted
from league.sheets.words import ABSENT, fold

# The losers' number, which puts them after any places.
_LAST = MAX_TEAMS + 1


class Seats:
    def __init__(self, reading: Reading) -> None:
        plan, self.reading = reading.plan, reading
        by_side: dict[int, list[Column]] = {}
        for column in plan.having(*SIDE_ROLES):
            role = plan.role(column)
            by_side.setdefault(role.side or (1 if role.kind == "winners" else _LAST), []).append(column)
        self.splitter = self._splitter(by_side)
        self.seats = {
            number: [Cells(reading, column, self._players) for column in by_side[number]]
            for number in sorted(by_side)
        }
        self.diarist = reading.names(plan.diarist) if plan.diarist else ""
        self.scores = {plan.role(c).side: reading.table.columns[c.index] for c in plan.having("score")}
        self.has_winners = bool(plan.having("winners"))
        self.is_ranked = not plan.having("players")
        self.lineup = reading.first("lineup", split_lineup)
        self.everyone = reading.first("everyone", self._players)
        self.listed = [Cells(reading, column, listed_scores) for column in plan.having("named_scores")]
        absent = _marks_of_absence(reading)
        self.own_scores = [(c, _unless(absent, reading.numbers(c))) for c in plan.having("own_score")]
        self.own_ranks = [
            (c, _unless(absent, Cells(reading, c, _own_place))) for c in plan.having("own_rank")
        ]
        self.owners = {c: owner_and_word(c.title)[0] or c.title for c in plan.having(*OWN_ROLES)}
        self.own_teams = [(c, Cells(reading, c, _own_team)) for c in plan.having("own_team")]
        marks = {text.lower() for _, cells in self.own_teams for text in set(cells.texts)} - {""}
        # Beside a winner's column, 0 and 1 are the teams' names.
        self.outcomes = (
            outcome_words(marks) if plan.having(*RESULT_ROLES) or not marks <= {"0", "1"} else outcomes(marks)
        )

    def _splitter(self, by_side: dict[int, list[Column]]) -> Splitter:
        plan, table = self.reading.plan, self.reading.table
        columns = [*chain.from_iterable(by_side.values()), *plan.having("everyone", "lineup")]
        if by_side and all(len(seats) > 1 for seats in by_side.values()) and not plan.choices.team_cells:
            return Splitter()
        cells: Iterable[str] = {cell for column in columns for cell in set(table.columns[column.index])}
        if plan.having("lineup"):
            cells = [side for cell in cells for side in _lineup_sides(cell)]
        plural = any(c.heading.says("team", "players") or c.title.lower().endswith("s") for c in columns)
        single = any(c.heading.says("player", "name") or c.heading.side == "white" for c in columns)
        single = single or (bool(plan.diarist) and len(columns) == 1)
        return self.reading.splitter(cells, expected=plural or (False if single else None))

    def _players(self, text: str) -> tuple[str, ...]:
        return self.reading.players(without_last_joiner(text), self.splitter)

    def read(self, rows: Sequence[int]) -> tuple[list[SheetSide], list[Pair]]:
        """Rows after the first hold only more of the teams."""
        row = rows[0]
        pairs: list[Pair] = []
        sides = [self._side(rows, number, seats) for number, seats in self.seats.items()]
        if self.diarist and 1 in self.seats:
            sides[0].players.insert(0, self.diarist)
        elif self.diarist:
            sides.insert(0, SheetSide(1, 0, [self.diarist]))
        if self.lineup and (lineup := self.lineup(row)):
            texts, pairs, first_won = lineup
            for number, text in enumerate(texts, 1):
                names = self._attempt(row, self.lineup.column, text)
                sides.append(SheetSide(number, self.lineup.column, names, rank=number if first_won else None))
        if self.everyone:
            sides += [SheetSide(0, self.everyone.column, [name]) for name in self.everyone(row) or ()]
        for cells in self.listed:
            column = cells.column
            for name, score in cells(row) or ():
                sides.append(SheetSide(0, column, self._attempt(row, column, name, whole=True), score=score))
        sides += self._own_columns(row)
        if len(sides) > 2:
            # A game may have fewer players than the sheet has seats.
            present = [side for side in sides if side.players or self._has_score(row, side)]
            sides = present if len(present) > 1 else [*present, *(s for s in sides if s not in present)][:2]
        self._check(row, sides)
        if self.has_winners:
            for side in sides:
                side.rank = side.rank or (1 if side.number == 1 else 2)
        if sides and sides[-1].rank == _LAST:
            sides[-1].rank = len(sides)
        return sides, pairs

    def _check(self, row: int, sides: list[SheetSide]) -> None:
        reading = self.reading
        seen: set[str] = set()
        is_spoilt = reading.is_spoilt
        for side in sides:
            if not side.players and not is_spoilt:
                reading.complain(row, side.column, "The team is empty.", "empty_team")
            if len(set(side.players)) < len(side.players):
                side.players = list(dict.fromkeys(side.players))
                reading.remark(row, "A name repeated within a team was counted once")
            for name in filter(seen.__contains__, side.players):
                reading.complain(row, side.column, f"{name} is on both sides.", "duplicate_player")
            seen.update(side.players)

    def _has_score(self, row: int, side: SheetSide) -> bool:
        # A formula may leave 0 beside an empty seat.
        return side.number in self.scores and self.scores[side.number][row] not in {*NOBODY, "0"}

    def _side(self, rows: Sequence[int], number: int, seats: list[Cells[tuple[str, ...]]]) -> SheetSide:
        players = [name for seat in seats for row in rows for name in seat(row) or ()]
        for seat in seats:
            if goes_on(text := seat.texts[rows[-1]]):
                message = f"{quoted(text)} goes on, but the row below does not have the rest of the team."
                self.reading.complain(rows[-1], seat.column, message, "unfinished_team")
        mark = self.reading.plan.side_marks.get(number, "")
        rank = number if self.is_ranked else None
        return SheetSide(number, seats[0].column, players, seats[0].texts[rows[0]], mark, rank)

    def _attempt(self, row: int, column: int, text: str, *, whole: bool = False) -> list[str]:
        try:
            return [self.reading.name(text)] if whole else list(self._players(text))
        except Refusal as refusal:
            self.reading.complain(row, column, refusal.message, refusal.code)
            return []

    def _own_columns(self, row: int) -> list[SheetSide]:
        def named(column: Column) -> list[str]:
            return self._attempt(row, column.index, self.owners[column], whole=True)

        sides = [
            SheetSide(0, c.index, named(c), score=n)
            for c, cells in self.own_scores
            if (n := cells(row)) is not None
        ]
        # Others, such as the computer's drivers, may have taken the places between.
        places = {c: place for c, cells in self.own_ranks if (place := cells(row)) is not None}
        ranks = ranks_from_scores(list(places.values()), high_score_wins=False)
        sides += [SheetSide(0, c.index, named(c), rank=rank) for c, rank in zip(places, ranks, strict=True)]
        teams: dict[str, SheetSide] = {}
        for column, cells in self.own_teams:
            if name := cells(row):
                is_outcome = {"win", "loss"} <= set(self.outcomes.values())
                rank = {"win": 1, "loss": 2}.get(self.outcomes.get(name, "")) if is_outcome else None
                side = SheetSide(0, column.index, name=name, mark=parse_heading(name).side, rank=rank)
                teams.setdefault(name, side).players += named(column)
        for number, name in enumerate(sorted(teams, key=lambda name: (teams[name].rank or 0, name)), 1):
            teams[name].number = number
            sides.append(teams[name])
        return sides


def _marks_of_absence(reading: Reading) -> set[str]:
    """Zero is one too beside first places, or where it fills the sheet though hardly anyone scores 1 or 2."""
    plan, games = reading.plan, len(reading.table.lines)
    columns = plan.having("own_score", "own_rank")
    counts = Counter(chain.from_iterable(reading.table.columns[column.index] for column in columns))
    zeros = {text for text in counts if parse_number(text) == 0}
    nothing = sum(counts[text] for text in zeros)
    is_filler = not counts[""] and nothing > max(counts.total() / 4, 5 * (counts["1"] + counts["2"]))
    has_places = bool(plan.having("own_rank")) and min(counts["1"], counts["2"]) > 0.6 * games
    is_score = not has_places and not (
        is_filler and len(columns) > 2 and games >= TELLING_GAMES and plan.having("own_score")
    )
    if zeros and not is_score:
        plan.notices.append("A 0 was taken to mean that the player did not play.")
    return {text for text in counts if fold(text) in ABSENT or (text in zeros and not is_score)}


def _unless(absent: set[str], cells: Cells[T]) -> Callable[[int], T | None]:
    return lambda row: None if cells.texts[row] in absent else cells(row)


def _own_place(text: str) -> float | None:
    number = parse_number(text.replace(",", "."))
    return parse_place(text) if number is None else number


def _own_team(text: str) -> str | None:
    return None if is_unknown(text) else text.lower()


def _lineup_sides(cell: str) -> list[str]:
    try:
        return split_lineup(cell)[0]
    except Refusal:
        return []
