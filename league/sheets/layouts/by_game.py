"""Reads a sheet with a row per game."""

import re
from collections import Counter
from collections.abc import Hashable

from league.results import TeamResult
from league.sheets.layouts.cells import (
    Pair,
    is_draw,
    parse_draw,
    parse_place,
    score_pairs,
)
from league.sheets.layouts.guess_sides import SEAT_ROLES
from league.sheets.layouts.lineups import split_everything
from league.sheets.layouts.reading import NOBODY, Cells, Reading
from league.sheets.layouts.seats import Seats
from league.sheets.layouts.verdicts import SheetSide, ranks_with_winners, sides_called
from league.sheets.problems import quoted

_CHESS_RESULTS = ([(1, 0)], [(0, 1)], [(0.5, 0.5)])
_WINS = re.compile(r"\s(wins?|won)!?$", re.IGNORECASE)
_RESULT_ROLES = ("winner", "outcome", "scores", "score", "rank", "winner_score", "loser_score")


def read_by_game(reading: Reading) -> None:
    seats, results = Seats(reading), _Results(reading)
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
    if "opponent" in plan.side_marks.values():
        _drop_mirror_rows(reading)


def _drop_mirror_rows(reading: Reading) -> None:
    """Some sheets of "Player, Opponent" have every game twice, once from each side."""
    unmatched: Counter[Hashable] = Counter()
    mirrors = set()
    for index, game in enumerate(reading.games):
        teams = tuple((frozenset(team.players), team.rank, team.score) for team in game.teams)
        if unmatched[game.played_at, teams[::-1]]:
            unmatched[game.played_at, teams[::-1]] -= 1
            mirrors.add(index)
        else:
            unmatched[game.played_at, teams] += 1
    # A few such pairs are rematches; all of them are not.
    if len(mirrors) > 1 and not unmatched.total():
        reading.skipped["the same game from the other side"] = [reading.lines[i] for i in sorted(mirrors)]
        reading.games = [game for index, game in enumerate(reading.games) if index not in mirrors]
        reading.lines = [line for index, line in enumerate(reading.lines) if index not in mirrors]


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

    def read(self, row: int, sides: list[SheetSide], pairs: list[Pair]) -> None:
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

    def _give_pairs(self, row: int, sides: list[SheetSide], pairs: list[Pair]) -> None:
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

    def _who_won(self, row: int, sides: list[SheetSide]) -> list[bool] | None:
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

    def _named_winners(self, row: int, text: str, sides: list[SheetSide]) -> list[bool] | None:
        key = self.reading.names.key
        players = [set(map(key, side.players)) for side in sides]
        titles = [
            {key(side.name), key(self.team_names[side.number][row]) if side.number in self.team_names else ""}
            for side in sides
        ]
        won = [key(text) in names | title for names, title in zip(players, titles, strict=True)]
        if not any(won):
            parts = set(map(key, split_everything()(_WINS.sub("", text))))
            won = [bool(parts & names) and parts <= set().union(*players) for names in players]
        if not any(won):
            won = sides_called(text, sides)
        if any(won) or is_draw(text) or text.lower() in ("0", "0.0", "x", "d", "t"):
            return won
        if self.winner and not self.reading.is_spoilt:
            message = f"{quoted(text)} is not a side or a player of this game."
            self.reading.complain(row, self.winner.column, message, "unknown_winner")
        return None

    def _give_winners_scores(self, row: int, sides: list[SheetSide]) -> None:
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
