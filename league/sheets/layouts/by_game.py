"""Reads a sheet with a row per game."""

from collections.abc import Iterable
from itertools import chain

from league.errors import Refusal
from league.results import MAX_TEAMS, TeamResult
from league.sheets.layouts.cells import (
    Pair,
    is_draw,
    outcome_words,
    parse_draw,
    parse_place,
    score_pairs,
    split_lineup,
)
from league.sheets.layouts.columns import Column
from league.sheets.layouts.guess_sides import SEAT_ROLES
from league.sheets.layouts.headings import parse_heading
from league.sheets.layouts.lineups import Splitter, split_everything
from league.sheets.layouts.reading import NOBODY, Cells, Reading
from league.sheets.layouts.verdicts import Side, ranks_with_winners, sides_called
from league.sheets.numbers import is_unknown
from league.sheets.problems import quoted

_CHESS_RESULTS = ([(1, 0)], [(0, 1)], [(0.5, 0.5)])
_LAST = MAX_TEAMS + 1
_RESULT_ROLES = ("winner", "outcome", "scores", "score", "rank", "winner_score", "loser_score")


def read_by_game(reading: Reading) -> None:
    seats, results = _Seats(reading), _Results(reading)
    table, plan = reading.table, reading.plan
    blamed = (plan.having(*_RESULT_ROLES) or plan.having(*SEAT_ROLES))[0].index
    used = [table.columns[column.index] for column in plan.having(*SEAT_ROLES, *_RESULT_ROLES, "date")]
    named = [table.columns[column.index] for column in plan.having(*SEAT_ROLES)]
    for row, line in enumerate(table.lines):
        if not any(cells[row] for cells in named):
            reading.skipped["no players in it"].append(line)
        elif len(used) > 2 and table.columns[0][row] and not any(cells[row] for cells in table.columns[1:]):
            reading.skipped["a lone heading or remark"].append(line)
        else:
            sides, pairs = seats.read(row)
            results.read(row, sides, pairs)
            teams = [TeamResult(tuple(side.players), side.rank, side.score) for side in sides]
            reading.add_game([row], teams, blamed)


class _Seats:
    """Finds who played on which side."""

    def __init__(self, reading: Reading) -> None:
        plan, self.reading = reading.plan, reading
        by_side: dict[int, list[Column]] = {}
        for column in plan.having("players", "place", "winners", "losers"):
            role = plan.role(column)
            by_side.setdefault(role.side or (1 if role.kind == "winners" else _LAST), []).append(column)
        self.splitter = self._splitter(by_side)
        self.seats = {
            number: [Cells(reading, column, self._players) for column in by_side[number]]
            for number in sorted(by_side)
        }
        self.scores = {plan.role(c).side: reading.table.columns[c.index] for c in plan.having("score")}
        self.is_ranked = not plan.having("players")
        self.lineup = reading.first("lineup", split_lineup)
        self.everyone = reading.first("everyone", self._players)
        self.own_scores = [(c, reading.numbers(c)) for c in plan.having("own_score")]
        self.own_ranks = [(c, Cells(reading, c, parse_place)) for c in plan.having("own_rank")]
        self.own_teams = [(c, Cells(reading, c, _own_team)) for c in plan.having("own_team")]
        self.outcomes = outcome_words(
            {text.lower() for _, cells in self.own_teams for text in set(cells.texts)}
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
        return self.reading.splitter(cells, expected=plural or (False if single else None))

    def _players(self, text: str) -> tuple[str, ...]:
        return self.reading.players(text, self.splitter)

    def read(self, row: int) -> tuple[list[Side], list[Pair]]:
        reading = self.reading
        pairs: list[Pair] = []
        sides = [self._side(row, number, seats) for number, seats in self.seats.items()]
        if self.lineup and (lineup := self.lineup(row)):
            texts, pairs, first_won = lineup
            for number, text in enumerate(texts, 1):
                names = self._attempt(row, self.lineup.column, text)
                sides.append(Side(number, self.lineup.column, names, rank=number if first_won else None))
        if self.everyone:
            sides += [Side(0, self.everyone.column, [name]) for name in self.everyone(row) or ()]
        sides += self._own_columns(row)
        if len(sides) > 2:
            # A game may have fewer players than the sheet has seats.
            present = [side for side in sides if side.players or self._has_score(row, side)]
            sides = present if len(present) > 1 else [*present, *(s for s in sides if s not in present)][:2]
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
        if sides and sides[-1].rank == _LAST:
            sides[-1].rank = len(sides)
        return sides, pairs

    def _has_score(self, row: int, side: Side) -> bool:
        # A formula may leave 0 beside an empty seat.
        return side.number in self.scores and self.scores[side.number][row] not in {*NOBODY, "0"}

    def _side(self, row: int, number: int, seats: list[Cells[tuple[str, ...]]]) -> Side:
        players = [name for seat in seats for name in seat(row) or ()]
        mark = self.reading.plan.side_marks.get(number, "")
        rank = number if self.is_ranked else None
        return Side(number, seats[0].column, players, seats[0].texts[row], mark, rank)

    def _attempt(self, row: int, column: int, text: str, *, whole: bool = False) -> list[str]:
        try:
            return [self.reading.names(text)] if whole else list(self._players(text))
        except Refusal as refusal:
            self.reading.complain(row, column, refusal.message, refusal.code)
            return []

    def _own_columns(self, row: int) -> list[Side]:
        def named(column: Column) -> list[str]:
            return self._attempt(row, column.index, column.title, whole=True)

        sides = [
            Side(0, c.index, named(c), score=n)
            for c, cells in self.own_scores
            if (n := cells(row)) is not None
        ]
        sides += [
            Side(0, c.index, named(c), rank=r) for c, cells in self.own_ranks if (r := cells(row)) is not None
        ]
        teams: dict[str, Side] = {}
        for column, cells in self.own_teams:
            if name := cells(row):
                is_outcome = {"win", "loss"} <= set(self.outcomes.values())
                rank = {"win": 1, "loss": 2}.get(self.outcomes.get(name, "")) if is_outcome else None
                side = Side(0, column.index, name=name, mark=parse_heading(name).side, rank=rank)
                teams.setdefault(name, side).players += named(column)
        for number, name in enumerate(sorted(teams, key=lambda name: (teams[name].rank or 0, name)), 1):
            teams[name].number = number
            sides.append(teams[name])
        return sides


def _own_team(text: str) -> str | None:
    return None if is_unknown(text) else text.lower()


def _lineup_sides(cell: str) -> list[str]:
    try:
        return split_lineup(cell)[0]
    except Refusal:
        return []


class _Results:
    """Gives the sides their scores and ranks."""

    def __init__(self, reading: Reading) -> None:
        plan, self.reading = reading.plan, reading
        by_side: dict[int, list[Cells[float]]] = {}
        for column in plan.having("score"):
            by_side.setdefault(plan.role(column).side, []).append(reading.numbers(column))
        # Several scores for each of two sides are sets.
        has_sets = by_side.keys() == {1, 2} and len(by_side[1]) == len(by_side[2]) > 1
        self.sets = list(zip(by_side[1], by_side[2], strict=True)) if has_sets else []
        self.scores = {} if has_sets else {side: cells[0] for side, cells in by_side.items()}
        self.ranks = {plan.role(c).side: Cells(reading, c, parse_place) for c in plan.having("rank")}
        self.outcomes = {plan.role(c).side: reading.outcomes(c) for c in plan.having("outcome")}
        self.team_names = {plan.role(c).side: reading.table.columns[c.index] for c in plan.having("team")}
        self.pairs = [Cells(reading, column, score_pairs) for column in plan.having("scores")]
        self.winner = reading.first("winner", lambda text: None if text in NOBODY else text)
        self.draw = reading.first("draw", parse_draw)
        self.winner_score = next(map(reading.numbers, plan.having("winner_score")), None)
        self.loser_score = next(map(reading.numbers, plan.having("loser_score")), None)
        self.is_in_order = not plan.having("winner", "outcome", "score", "scores", "rank")
        self.names_winners = bool(plan.having("winners"))
        # In chess 1-0 says who won, and is no score.
        self.is_chess = "white" in plan.side_marks.values() and any(
            column.share(lambda text: score_pairs(text) in _CHESS_RESULTS) > 0.9
            for column in plan.having("scores")
        )

    def read(self, row: int, sides: list[Side], pairs: list[Pair]) -> None:
        for side in sides:
            if side.number in self.scores:
                side.score = self.scores[side.number](row)
            if side.number in self.ranks:
                side.rank = self.ranks[side.number](row)
        self._give_pairs(row, sides, pairs + self._pairs(row))
        won = self._who_won(row, sides)
        if won is not None:
            ranks = ranks_with_winners(won, [side.score for side in sides], self.reading.choices)
            for side, rank in zip(sides, ranks, strict=True):
                side.rank = rank
        if len(sides) == 2:
            self._give_winners_scores(row, sides)

    def _pairs(self, row: int) -> list[Pair]:
        pairs = [pair for cells in self.pairs for pair in cells(row) or ()]
        for first, second in self.sets:
            ours, theirs = first(row), second(row)
            if ours is not None and theirs is not None:
                pairs.append((ours, theirs))
            elif (ours, theirs) != (None, None) and not self.reading.is_spoilt:
                self.reading.complain(row, first.column, "The set has only one side’s score.", "bad_score")
        return pairs

    def _give_pairs(self, row: int, sides: list[Side], pairs: list[Pair]) -> None:
        if not pairs or len(sides) < 2:
            return
        if len(sides) > 2:
            message = f"The row has two scores for {len(sides)} sides."
            self.reading.complain(row, self.pairs[0].column if self.pairs else None, message, "bad_score")
            return
        scores = list(pairs[0])
        if len(pairs) > 1:
            scores = [float(sum(a > b for a, b in pairs)), float(sum(b > a for a, b in pairs))]
            self.reading.remark(row, "Where there are several sets, the score is the number of sets won")
        if sides[0].rank == 1 and self.names_winners:
            # Beside "Winner" and "Loser", people write 7-10 as readily as 10-7.
            scores.sort(reverse=self.reading.choices.high_score_wins)
        if self.is_chess:
            sides[0].rank, sides[1].rank = 1 + (scores[0] < scores[1]), 1 + (scores[1] < scores[0])
        else:
            sides[0].score, sides[1].score = scores

    def _who_won(self, row: int, sides: list[Side]) -> list[bool] | None:
        """For each side whether it won; all False for a draw; None if it is up to ranks or scores."""
        reading = self.reading
        if self.draw and self.draw(row):
            return [False] * len(sides)
        for number, cells in self.outcomes.items():
            if outcome := cells(row):
                return [outcome != "draw" and (side.number == number) == (outcome == "win") for side in sides]
        if self.winner and (text := self.winner(row)):
            return self._named_winners(row, text, sides)
        order = "first" if reading.plan.first_side_won else reading.choices.winner
        has_result = any(side.rank or side.score is not None for side in sides)
        if self.is_in_order and not has_result and (order or reading.plan.questions):
            for rank, side in enumerate(reversed(sides) if order == "last" else sides, 1):
                side.rank = rank
        return None

    def _named_winners(self, row: int, text: str, sides: list[Side]) -> list[bool] | None:
        key = self.reading.names.key
        players = [set(map(key, side.players)) for side in sides]
        titles = [
            {key(side.name), key(self.team_names[side.number][row]) if side.number in self.team_names else ""}
            for side in sides
        ]
        won = [key(text) in names | title for names, title in zip(players, titles, strict=True)]
        if not any(won):
            parts = set(map(key, split_everything()(text)))
            won = [bool(parts & names) and parts <= set().union(*players) for names in players]
        if not any(won):
            won = sides_called(text, sides)
        if any(won) or is_draw(text) or text.lower() in ("0", "0.0", "x", "d", "t"):
            return won
        if self.winner and not self.reading.is_spoilt:
            message = f"{quoted(text)} is not a side or a player of this game."
            self.reading.complain(row, self.winner.column, message, "unknown_winner")
        return None

    def _give_winners_scores(self, row: int, sides: list[Side]) -> None:
        winners, losers = sorted(sides, key=lambda side: side.rank or 0)
        if self.winner_score:
            winners.score = self.winner_score(row)
        if self.loser_score:
            losers.score = self.loser_score(row)
        if winners.rank != losers.rank and losers.score is not None:
            if winners.score is None:
                winners.score = self.reading.choices.winning_score
            elif winners.score == losers.score:
                self.reading.remark(row, "The scores are level, and the winner named was kept")
