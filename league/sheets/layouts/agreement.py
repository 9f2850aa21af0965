"""In a sheet with a row per game: what the columns say of one another.

A trial reading tells who won some of the games. A column that agrees with that has shown what it means, in
whatever language. One that looks like a result and is not borne out is a question.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

from league.results import GameResult, TeamResult
from league.sheets.layouts.cells import borne_out, outcomes
from league.sheets.layouts.columns import Column, passes
from league.sheets.layouts.groups import share
from league.sheets.layouts.guess_results import give_one_sided_outcome, has_own_words
from league.sheets.layouts.guess_score_cells import is_earlier_score
from league.sheets.layouts.plan import NEARLY_ALL, TELLING_GAMES, Plan
from league.sheets.layouts.read import read_as_planned
from league.sheets.layouts.reshaping import some_rows
from league.sheets.layouts.roles import RESULT_ROLES, SCORE_ROLES, SIDE_ROLES, TELLING_SEATS, Role
from league.sheets.layouts.scores import score_pairs, tally

# A few rows of a sheet that is kept winner first are typed the other way round.
_USUALLY = 0.75
# A column that only ties need may be empty for a long time, so some rows that have it are tried too.
_RARE_ROWS = 20


def weigh_columns(plan: Plan) -> None:
    is_best_first = _is_best_score_first(plan)
    plan.scores_follow_winner = is_best_first and bool(plan.having("outcome", "winner", "loser"))
    columns = [
        c
        for c in plan.free()
        if c.filled and not c.is_counter and not c.heading.says("other", "rating", "date", "time")
    ]
    if columns or plan.having("outcome"):
        trial = _Trial(plan, columns, is_best_first=is_best_first)
        for column in plan.having("outcome"):
            if plan.role(column).side in (1, 2):
                trial.learn(column, plan.role(column).side)
        trial.find_sets([column for column in columns if column.kind == "pair"])
        doubtful = {c: role for c in columns if c in plan.free() and (role := trial.weigh(c))}
        # One column is enough to name the winner, and the one with the fewest values is likeliest to.
        verdicts = [column for column, role in doubtful.items() if role.kind in ("winner", "outcome")]
        for column in sorted(verdicts, key=lambda c: (doubtful[c].kind != "winner", len(c.words)))[1:]:
            del doubtful[column]
        plan.settle_unused(doubtful | _leftover_numbers(plan, trial))
    plan.scores_follow_winner = is_best_first and bool(plan.having("outcome", "winner", "loser"))
    for column in plan.having("outcome"):
        plan.ask_which_word_wins(column)
    has_result = plan.having(*RESULT_ROLES, *TELLING_SEATS) or plan.first_side_won or plan.choices.winner
    # Who the sides are comes first, if another column may yet turn out to name the winner.
    must_wait = plan.is_asking("unused_results") or (plan.is_asking("sides") and bool(columns))
    if plan.having("players") and not has_result and not must_wait:
        unused = [column for column in columns if column in plan.free("number", "pair", "outcome", "flag")]
        hint = f" If {plan.named(unused)} can tell, say that the result is there instead." if unused else ""
        text = f"No column was found that says who won. Which side did?{hint}"
        plan.ask("winner", text, first="the first side, with any others in order", last="the last side")


def _is_best_score_first(plan: Plan) -> bool:
    """Whether the better score is usually written first, and so may not be the first side's."""
    pairs, columns = [], plan.having("score")
    for cells in zip(*(column.pairs for column in plan.having("scores")), strict=True):
        sets = [pair for cell in cells for pair in cell]
        pairs += [tally(sets)] if sets else []
    # Headings that name the sides are believed until many games speak against them.
    if len(columns) == 2 and (len(columns[0].filled) >= TELLING_GAMES or not columns[0].heading.side):
        numbers = zip(columns[0].numbers, columns[1].numbers, strict=True)
        pairs = [(first, second) for first, second in numbers if first is not None and second is not None]
    is_high_first = [first > second for first, second in pairs if first != second]
    return share(is_high == plan.choices.high_score_wins for is_high in is_high_first) > _USUALLY


def _mostly(holds: Sequence[bool]) -> bool:
    return bool(holds) and sum(holds) >= NEARLY_ALL * len(holds)


def _outcome(game: GameResult, side: int) -> str:
    return "draw" if game.is_level else "win" if game.teams[side - 1].rank == 1 else "loss"


def _names(team: TeamResult) -> set[str]:
    return {name.casefold() for name in team.players}


class _Trial:
    """Some rows, read by the columns that need no interpreting."""

    def __init__(self, plan: Plan, columns: list[Column], *, is_best_first: bool) -> None:
        self.plan, self.is_best_first, table = plan, is_best_first, plan.table
        rows = set(range(len(plan.columns[0].first)))
        for column in columns:
            rows.update(
                islice((row for row, cell in enumerate(table.columns[column.index]) if cell), _RARE_ROWS)
            )
        self.players = set().union(*(seat.names for seat in plan.having(*SIDE_ROLES)))
        self.has_scores = bool(plan.having("score", "scores", "part", "score_list"))
        is_aside = self.has_scores and not plan.scores_follow_winner
        roles = {i: role for i, role in plan.roles.items() if not (is_aside and role.kind == "outcome")}
        self.has_result = bool(plan.having(*RESULT_ROLES, *TELLING_SEATS) or plan.first_side_won)
        choices = replace(plan.choices, winner=plan.choices.winner or "first")
        trial = replace(plan, table=some_rows(table, sorted(rows)), roles=roles, choices=choices)
        reading = read_as_planned(replace(trial, notices=[], questions=[]))
        row_at = {table.lines[row]: row for row in rows}
        self.games = {row_at[line]: game for line, game in zip(reading.lines, reading.games, strict=True)}
        self.line_ups = {row: set().union(*map(_names, game.teams)) for row, game in self.games.items()}
        self.open_rows = [row_at[p.line] for p in reading.problems if p.line and p.code == "missing_result"]

    def filled(self, column: Column) -> Iterator[tuple[str, GameResult]]:
        cells = self.plan.table.columns[column.index]
        return ((cells[row], game) for row, game in self.games.items() if column.has_value(cells[row]))

    def is_needed(self, column: Column) -> bool:
        """Whether it has something to say of a game that is otherwise level, or has no result."""
        cells = self.plan.table.columns[column.index]
        has_open = any(column.has_value(cells[row]) for row in self.open_rows)
        return has_open or any(game.is_level for _, game in self.filled(column))

    def is_for_ties(self, column: Column) -> bool:
        return _mostly([game.is_level for _, game in self.filled(column)]) and not all(
            game.is_level for game in self.games.values()
        )

    def learn(self, column: Column, side: int) -> bool:
        seen = [(text, _outcome(game, side)) for text, game in self.filled(column) if len(game.teams) == 2]
        meanings = borne_out(self.plan.table.columns[column.index], seen)
        if meanings and self.has_scores and not self.plan.scores_follow_winner:
            self.plan.meanings[column.index] = meanings
        return column.index in self.plan.meanings

    def find_sets(self, columns: list[Column]) -> None:
        """Beside a score such as 2-1: one column with the sets that come to it, or a column for each set."""
        for group in [*([column] for column in columns), columns]:
            cells = [self.plan.table.columns[column.index] for column in group]
            fitting = []
            for row, game in self.games.items():
                pairs = [
                    p for each in cells if passes(score_pairs, each[row]) for p in score_pairs(each[row])
                ]
                if pairs:
                    fitting.append(
                        len(pairs) > 1 and set(tally(pairs)) == {team.score for team in game.teams}
                    )
            if _mostly(fitting) and not self.plan.having("sets"):
                for column in group:
                    self.plan.give(column, Role("sets"))

    def weigh(self, column: Column) -> Role | None:
        """Gives the column the role that it has shown, or returns the one that it may have."""
        if column.kind == "pair":
            return self._second_score(column)
        cells = self.plan.table.columns[column.index]
        named = {row: column.names_in(cells[row]) for row in self.games if column.has_value(cells[row])}
        in_game = [bool(names & self.line_ups[row]) for row, names in named.items()]
        if column.kind == "text" and _mostly(in_game):
            return self._names_a_side(column, [(names, self.games[row]) for row, names in named.items()])
        may_be_seat = column.heading.concepts <= {"player", "position", "partner"}
        if column.kind == "text" and may_be_seat and not any(in_game) and column.names & self.players:
            return self._further_seat(column)
        return self._code(column) if column.is_code else None

    def _second_score(self, column: Column) -> Role | None:
        if column.heading.says("decider") or self.is_for_ties(column):
            self.plan.give(column, Role("decider"))
            return None
        used = self.plan.having("scores")
        if any(is_earlier_score(column, final) for final in used):
            return None
        scores = [(tally(score_pairs(t)), game) for t, game in self.filled(column) if passes(score_pairs, t)]
        same = [(a > b) == (_outcome(game, 1) == "win") for (a, b), game in scores if a != b]
        is_echo = (all(same) or not any(same)) and not any(a != b and g.is_level for (a, b), g in scores)
        is_vouched = all(final.heading.says("score", "result", "round", "game") for final in used)
        return None if is_echo and is_vouched and self.plan.having(*SCORE_ROLES) else Role("scores")

    def _names_a_side(self, column: Column, named: list[tuple[set[str], GameResult]]) -> Role | None:
        if self.plan.having("winner", "loser", "outcome", "winners", "place", "rank") and not self.is_needed(
            column
        ):
            return None
        if not self.has_result:
            return Role("winner")
        decided = [(names, game) for names, game in named if not game.is_level]
        agrees = [any(names == _names(t) and t.rank == 1 for t in game.teams) for names, game in decided]
        if self.is_for_ties(column) or (_mostly(agrees) and len(agrees) >= TELLING_GAMES):
            self.plan.give_first([column], "winner")
            return None
        may_decide = self.is_needed(column) and all(agrees)
        return Role("winner") if may_decide or (self.is_best_first and not all(agrees)) else None

    def _further_seat(self, column: Column) -> Role | None:
        """It names the sheet's players, and never one who is in the game already."""
        seats = self.plan.having(*SIDE_ROLES)
        if len(column.names & self.players) <= len(column.names) / 2:
            return None
        role = self.plan.role(min(seats, key=lambda seat: abs(seat.index + 0.1 - column.index)))
        return Role("losers") if role.kind == "place" else role

    def _code(self, column: Column) -> Role | None:
        plan = self.plan
        is_named = column.heading.says("result", "winner") or column.kind == "outcome"
        if plan.having("winners") and not plan.having("draw") and is_named:
            # It may mark the draws, or the games that the "winners" lost.
            return Role("outcome", 1) if len(set(outcomes(column.filled).values())) > 1 else None
        if plan.having("winner", "loser", "outcome", "rank", *TELLING_SEATS) or len(plan.side_marks) > 2:
            return None
        role = Role("outcome", 1) if has_own_words(plan, column) else Role("winner")
        if len(column.words) < 2 and not is_named:
            return None
        if not self.has_result:
            return self._only_result(column)
        is_telling = is_named or sum(1 for _ in self.filled(column)) >= TELLING_GAMES
        if is_telling and self.learn(column, 1):
            if is_named or self.is_needed(column):
                plan.give(column, Role("outcome", 1))
            return None
        if column.kind == "outcome" and self.is_best_first:
            plan.give(column, Role("outcome", 1))
            return None
        # Where the first side wins every game by its score, any column that varies may know better.
        is_suspect = self.is_best_first and len(self.games) > 2 and 1 < len(column.words) <= 3
        return role if len(column.words) > 1 and (is_named or is_suspect) else None

    def _only_result(self, column: Column) -> Role | None:
        plan = self.plan
        if column.values == {0, 0.5, 1} or (column.values == {0, 1} and not column.title):
            give_one_sided_outcome(plan, column)
            self.has_result = True
            return None
        return Role("outcome", 1) if has_own_words(plan, column) else Role("winner")


def _leftover_numbers(plan: Plan, trial: _Trial) -> dict[Column, Role]:
    """Two that only level games have decide those. Two more that say "score" are in doubt."""
    numbers = [c for c in plan.free("number") if not c.heading.says("other", "rating", "margin", "id")]
    kicks = [c for c in numbers if c.heading.says("decider") or trial.is_for_ties(c)]
    if len(kicks) == 2 and plan.having(*SCORE_ROLES):
        sides = [plan.side_of(column) for column in kicks]
        for column, side in zip(kicks, sides if sorted(sides) == [1, 2] else [1, 2], strict=True):
            plan.give(column, Role("decider", side))
    scores = [c for c in numbers if c.heading.says("score") and c.index not in plan.roles]
    scores = sorted(
        sorted(scores, key=lambda column: -len(column.filled))[:2], key=lambda column: column.index
    )
    if len(scores) != 2 or len(plan.side_marks) > 2 or not plan.having("players", "lineup"):
        return {}
    first, second = scores if plan.side_of(scores[0]) != 2 else reversed(scores)
    leads = [
        (a > b) == (_outcome(game, 1) == "win") and not game.is_level
        for row, game in trial.games.items()
        if (a := first.number(row)) is not None and (b := second.number(row)) is not None and a != b
    ]
    is_echo = trial.has_result and (not leads or sum(leads) >= 0.8 * len(leads))
    return {} if is_echo else {first: Role("score", 1), second: Role("score", 2)}
