"""In a sheet with a row per game: the sides' scores and ranks."""

import re

from league.sheets.layouts.cells import is_draw, parse_draw, parse_place
from league.sheets.layouts.columns import passes
from league.sheets.layouts.lineups import split_everything
from league.sheets.layouts.reading import NOBODY, Cells, Reading
from league.sheets.layouts.scores import (
    Pair,
    finished_sets,
    listed_scores,
    says_retired,
    score_pairs,
    shoot_outs,
    tally,
)
from league.sheets.layouts.sets import sets_behind, turned
from league.sheets.layouts.verdicts import SheetSide, has_initials, ranks_with_winners, sides_called
from league.sheets.problems import quoted

_CHESS_RESULTS = ([(1, 0)], [(0, 1)], [(0.5, 0.5)])
_WINS = re.compile(r"\s(wins?|won)!?$", re.IGNORECASE)


class Results:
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
        self.sets_beside = [reading.table.columns[column.index] for column in plan.having("sets")]
        self.shoot_outs = shoot_outs(set(self.pairs[-1].texts)) if self.pairs else {}
        deciders = plan.having("decider")
        self.deciders = [Cells(reading, c, score_pairs) for c in deciders if not plan.role(c).side]
        self.kicks = {plan.role(c).side: reading.numbers(c) for c in deciders if plan.role(c).side}
        self.listed = reading.first("score_list", listed_scores)
        self.winners = [reading.table.columns[column.index] for column in plan.having("winner")]
        self.losers = [reading.table.columns[column.index] for column in plan.having("loser")]
        self.by_initial = any(has_initials(plan, column) for column in plan.having("winner", "loser"))
        self.parts = [Cells(reading, column, score_pairs) for column in plan.having("part")]
        self.draw = reading.first("draw", parse_draw)
        self.winner_score = next(map(reading.numbers, plan.having("winner_score")), None)
        self.loser_score = next(map(reading.numbers, plan.having("loser_score")), None)
        self.is_in_order = not plan.having(
            "winner", "loser", "outcome", "score", "scores", "part", "score_list", "rank"
        )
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
        self._give_listed(row, sides)
        pairs = pairs + self._pairs(row)
        self._give_pairs(row, sides, pairs)
        won = self._who_won(row, sides)
        is_retired, decider = len(sides) == 2 and self._is_retired(row), None
        if is_retired:
            self._give_scores_so_far(row, sides, won, pairs)
        if len(sides) == 2 and sides[0].score is not None and sides[1].score is not None:
            if sides[0].score == sides[1].score and not is_retired:
                decider = self._decider(row, is_needed=won is None)
            won = self._with_scores(row, sides, won, decider, in_sets=len(pairs) > 1)
        if won is not None:
            ranks = ranks_with_winners(won, [side.score for side in sides], self.reading.choices)
            for side, rank in zip(sides, ranks, strict=True):
                side.rank = rank
        if len(sides) == 2:
            self._give_winners_scores(row, sides)
            if len(sets := pairs if len(pairs) > 1 else self._sets_beside(row)) > 1:
                self._give_sets(row, sides, sets, decider)

    def _pairs(self, row: int) -> list[Pair]:
        pairs = [pair for cells in self.pairs for pair in cells(row) or ()]
        if parts := [pair for cells in self.parts for pair in cells(row) or ()]:
            pairs.append((sum(first for first, _ in parts), sum(second for _, second in parts)))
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
        scores = list(tally(pairs))
        if len(pairs) > 1:
            self.reading.remark(row, "Where there are several sets, the score is the number of sets won")
        if sides[0].rank == 1 and self.names_winners:
            # Beside "Winner" and "Loser", people write 7-10 as readily as 10-7.
            scores.sort(reverse=self.reading.choices.high_score_wins)
        if self.is_chess:
            sides[0].rank, sides[1].rank = 1 + (scores[0] < scores[1]), 1 + (scores[1] < scores[0])
        else:
            sides[0].score, sides[1].score = scores

    def _give_listed(self, row: int, sides: list[SheetSide]) -> None:
        if not self.listed or not (scores := self.listed(row)):
            return
        key = self.reading.names.key
        by_name = {key(name): score for name, score in scores}
        owners = [next((k for k in map(key, side.players) if k in by_name), None) for side in sides]
        if len(scores) == len(sides) and (None not in owners or by_name.keys() == {""}):
            for side, owner, (_, score) in zip(sides, owners, scores, strict=True):
                side.score = by_name[owner] if owner else score
        elif not self.reading.is_spoilt:
            message = f"{quoted(self.listed.texts[row])} is not one score for each side of this game."
            self.reading.complain(row, self.listed.column, message, "bad_score")

    def _is_retired(self, row: int) -> bool:
        return any(says_retired(cells.texts[row]) for cells in self.pairs)

    def _give_scores_so_far(
        self, row: int, sides: list[SheetSide], won: list[bool] | None, pairs: list[Pair]
    ) -> None:
        """Whoever retires may have been ahead, so the score neither names the winner nor shows its order."""
        if won is None and sides[0].rank != sides[1].rank:
            won = [side.rank == 1 for side in sides]
        if not won:
            message = "A side retired, so the score does not say who won. Add a column that does."
            self.reading.complain(row, self.pairs[0].column, message, "bad_score")
        elif pairs:
            is_turned = won[1] and self.reading.plan.scores_follow_winner
            first, second = tally(turned(pairs) if is_turned else pairs, is_retired=True)
            if first == second or won[0] == (first > second):
                sides[0].score, sides[1].score = first, second
            else:
                sides[0].score = sides[1].score = None
                self.reading.remark(row, "Where the side that retired was ahead, only the winner was kept")

    def _sets_beside(self, row: int) -> list[Pair]:
        """The score stands without them, so a cell that is no score is no problem."""
        cells = [column[row] for column in self.sets_beside]
        return [pair for cell in cells if passes(score_pairs, cell) for pair in score_pairs(cell)]

    def _give_sets(self, row: int, sides: list[SheetSide], pairs: list[Pair], decider: Pair | None) -> None:
        """They go to the sides the same way round as the scores did."""
        reading, is_retired = self.reading, self._is_retired(row)
        first, second = tally(pairs, is_retired=is_retired)
        scores, sets = [side.score for side in sides], finished_sets(pairs, is_retired=is_retired)
        if any(pairs[-1]) and len(sets) < len(pairs):
            reading.remark(row, "A set that was broken off was left out")
        second_won = (sides[1].rank or 0) < (sides[0].rank or 0)
        if first != second:
            sets = sets if scores == [first, second] else turned(sets)
        elif decider:
            sets.append(decider)
            if (decider[1] > decider[0]) != second_won:
                # A tie-break is often written winner first, even where the sets are not.
                start = 0 if reading.plan.scores_follow_winner or self.names_winners else -1
                sets[start:] = turned(sets[start:])
        elif second_won and reading.plan.scores_follow_winner:
            sets = turned(sets)
        if reading.choices.high_score_wins and None not in scores:
            sides[0].sets, sides[1].sets = sets_behind(sets, scores)
            if not sides[0].sets:
                reading.remark(row, "Sets that do not come to the score were left out")

    def _with_scores(
        self, row: int, sides: list[SheetSide], won: list[bool] | None, decider: Pair | None, *, in_sets: bool
    ) -> list[bool] | None:
        """Who won once a tie-break is counted. Scores that are written winner first go to their sides."""
        scores = [side.score or 0 for side in sides]
        if decider:
            if won is None:
                won = [side.rank == 1 for side in sides] if sides[0].rank != sides[1].rank else None
            won = won or [decider[0] > decider[1], decider[1] > decider[0]]
            scores = [score + (in_sets and has_won) for score, has_won in zip(scores, won, strict=True)]
        elif won and any(won) and self.reading.plan.scores_follow_winner:
            scores.sort(reverse=won[0] == self.reading.choices.high_score_wins)
            if scores[0] != sides[0].score:
                self.reading.remark(
                    row, "The winners’ score is written first, also where the second side won"
                )
        sides[0].score, sides[1].score = scores
        return won

    def _decider(self, row: int, *, is_needed: bool) -> Pair | None:
        for cells in self.deciders:
            if pairs := cells(row):
                return tally(pairs)
        if self.kicks.keys() == {1, 2}:
            first, second = self.kicks[1](row), self.kicks[2](row)
            if first is not None and second is not None and first != second:
                return first, second
        stars = [cells for cells in self.scores.values() if "*" in cells.texts[row]]
        if is_needed and stars:
            message = "The scores are level, but one has a star. Add a column that says who won."
            self.reading.complain(row, stars[0].column, message, "bad_score")
        text = self.pairs[-1].texts[row] if self.pairs else ""
        if is_needed and self.shoot_outs.get(text, ()) is None and not self.names_winners:
            message = f"{quoted(text)} does not give the shoot-out’s score. Write it as 2-2 (4-3 pens)."
            self.reading.complain(row, self.pairs[-1].column, message, "bad_score")
        return self.shoot_outs.get(text)

    def _who_won(self, row: int, sides: list[SheetSide]) -> list[bool] | None:
        """For each side whether it won; all False for a draw; None if it is up to ranks or scores."""
        reading = self.reading
        if self.draw and self.draw(row):
            return [False] * len(sides)
        said = {number: outcome for number, cells in self.outcomes.items() if (outcome := cells(row))}
        if len(said) == 2 == len(sides) and sorted(said.values()) not in (["loss", "win"], ["draw", "draw"]):
            if not self.scores and not self.pairs:
                message = "The sides’ results do not fit together."
                reading.complain(row, self.outcomes[min(said)].column, message, "bad_outcome")
            return None
        for number, outcome in said.items():
            return [outcome != "draw" and (side.number == number) == (outcome == "win") for side in sides]
        if text := " & ".join(cells[row] for cells in self.winners if cells[row] not in NOBODY):
            return self._named_winners(row, text, sides)
        if text := " & ".join(cells[row] for cells in self.losers if cells[row] not in NOBODY):
            lost = self._named_winners(row, text, sides)
            return [not has_lost for has_lost in lost] if lost and any(lost) else lost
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
        if not any(won) and self.by_initial:
            won = [any(name.startswith(key(text)) for name in names) for names in players]
            return won if sum(won) == 1 else self._unknown(row, text)
        if not any(won):
            won = [key(text) == key(self.reading.table.header[side.column]) for side in sides]
        if not any(won):
            parts = set(map(key, split_everything()(_WINS.sub("", text))))
            won = [bool(parts & names) and parts <= set().union(*players) for names in players]
        if not any(won):
            won = sides_called(text, sides)
        if any(won) or is_draw(text) or text.lower() in ("0", "0.0", "x", "d", "t"):
            return won
        return self._unknown(row, text)

    def _unknown(self, row: int, text: str) -> list[bool] | None:
        if not self.reading.is_spoilt:
            column = self.reading.plan.having("winner", "loser")[0].index
            message = f"{quoted(text)} is not a side or a player of this game."
            self.reading.complain(row, column, message, "unknown_winner")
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
