"""Reads a sheet with a row per player, or per team. The games file is one."""

from collections.abc import Hashable, Sequence
from itertools import chain

from league.errors import Refusal
from league.results import ALL_LOST, ALL_WON, TeamResult
from league.sheets.layouts.cells import is_draw, parse_flag, parse_place
from league.sheets.layouts.grouping import Rows, is_merged, rows_by_game, team_keys
from league.sheets.layouts.headings import names_side
from league.sheets.layouts.reading import Cells, Reading
from league.sheets.layouts.roles import ROW_ROLES
from league.sheets.layouts.sets import of_both_teams, parse_sets
from league.sheets.layouts.stat_columns import StatColumns
from league.sheets.layouts.verdicts import ranks_with_winners
from league.sheets.problems import quoted
from league.sheets.writer import EVERYONE

# A side's players, with the row of each.
Lineup = dict[str, int]


def read_by_player(reading: Reading) -> None:
    plan = reading.plan
    if not plan.having("rank", "outcome", "score", "side_score", "winner") and not plan.questions:
        message = "The sheet has a row per player, but no column of places, scores, or wins and losses."
        raise Refusal(message, code="unknown_layout", field="file")
    games = rows_by_game(reading)
    if len(games) == 1 and not plan.having("game", "date"):
        # More likely a table of standings than a history of one game.
        message = "The sheet has a row per player, but no column of games or dates to group the rows by."
        raise Refusal(message, code="unknown_layout", field="file")
    reader = _Reader(reading, games)
    for rows in games:
        reader.read(rows)


class _Reader:
    def __init__(self, reading: Reading, games: list[Rows]) -> None:
        plan, self.reading = reading.plan, reading
        self.seats = self._seats()
        self.rank = reading.first("rank", parse_place)
        self.winner = reading.first("winner", lambda text: reading.names.key(text) or None)
        self.score = next(map(reading.numbers, plan.having("score")), None)
        self.outcome = next(map(reading.outcomes, plan.having("outcome")), None)
        self.sets = reading.first("sets", parse_sets)
        self.side_scores = {column.title: reading.numbers(column) for column in plan.having("side_score")}
        self.result = self.rank or self.outcome or self.winner or self.score
        self.game = reading.first("game", str)
        self.has_teams = bool(plan.having("team"))
        self.teams = team_keys(reading, games)
        self.stats = StatColumns(reading)
        self.adds_scores = self._has_own_scores(games)
        own_goals = [column for column in plan.having("stat") if column.heading.says("own_goal")]
        self.own_goals = next(map(reading.numbers, own_goals), None)
        self.with_blanks = [
            column
            for column in plan.having("game", "team")
            if "" in reading.table.columns[column.index] and not is_merged(reading, column)
        ]

    def _seats(self) -> list[Cells[tuple[str, ...]]]:
        reading, plan = self.reading, self.reading.plan
        columns = plan.having(*ROW_ROLES)
        if len(columns) == 1 and plan.having("player"):
            return [Cells(reading, columns[0], lambda text: (reading.name(text),))]
        cells = chain.from_iterable(reading.table.columns[c.index] for c in plan.having("members"))
        splitter = reading.splitter(cells, expected=True)
        return [Cells(reading, column, lambda text: reading.players(text, splitter)) for column in columns]

    def _has_own_scores(self, games: list[Rows]) -> bool:
        """Whether the only result is a score that usually differs between team-mates."""
        if not self.score or self.score is not self.result or self.reading.plan.is_games_file:
            return False
        texts = self.score.texts
        differing = sum(
            any(len({texts[row] for row in side} - {""}) > 1 for side in self._sides(rows)) for rows in games
        )
        if differing > len(games) / 2:
            self.reading.plan.notices.append("Team-mates have their own scores, which were added up.")
        return differing > len(games) / 2

    def read(self, rows: Rows) -> None:
        sides = self._sides(rows)
        self._check_blanks(rows)
        self.stats.check(rows)
        lineups = self._lineups(sides)
        scores = [self._score(side) for side in sides]
        if self.adds_scores and self.own_goals and len(sides) == 2:
            gifts = [sum(self.own_goals(row) or 0 for row in side) for side in reversed(sides)]
            scores = [
                None if score is None else score + gift for score, gift in zip(scores, gifts, strict=True)
            ]
        ranks = self._ranks(rows, sides, lineups, scores)
        if len(sides) == 1 and not self.reading.is_spoilt:
            self._check_only_side(rows[0], ranks[0])
        teams = [
            TeamResult(tuple(lineup), rank, score, self.stats.lines(lineup.values()), sets)
            for lineup, rank, score, sets in zip(lineups, ranks, scores, self._sets(sides), strict=True)
        ]
        self.reading.add_game(rows, teams, (self.result or self.seats[0]).column)

    def _check_only_side(self, row: int, rank: int | None) -> None:
        """Only the team's name tells a game played together from one whose other rows were lost."""
        reading, column = self.reading, (self.game or self.seats[0]).column
        game = f"Game {quoted(self.game.texts[row])}" if self.game else "The game"
        if not reading.plan.is_games_file:
            reading.complain(row, column, f"{game} has only one side.", "too_few_teams")
        elif self.teams[row] != EVERYONE:
            hint = f"If everyone won or lost together, write “{EVERYONE}” as their team."
            reading.complain(row, column, f"{game} has only one side. {hint}", "too_few_teams")
        elif rank not in (ALL_WON, ALL_LOST):
            message = f"{game} needs the rank {ALL_WON} if everyone won, or {ALL_LOST} if everyone lost."
            reading.complain(row, column, message, "bad_rank")
        elif (rated := reading.first("rated", parse_flag)) and rated(row):
            message = f"{game} was won or lost together, so it cannot be rated."
            reading.complain(row, rated.column, message, "too_few_teams")

    def _sets(self, sides: list[list[int]]) -> Sequence[tuple[int, ...]]:
        if self.sets and not self.reading.is_spoilt:
            try:
                return of_both_teams([self.reading.agreed(self.sets, side, "team’s sets") for side in sides])
            except Refusal as refusal:
                self.reading.complain(sides[-1][0], self.sets.column, refusal.message, refusal.code)
        return [()] * len(sides)

    def _sides(self, rows: Rows) -> list[list[int]]:
        if len(rows) == 2 and not self.has_teams:
            return [[row] for row in rows]
        by_team: dict[Hashable, list[int]] = {}
        for row in rows:
            by_team.setdefault(self.teams[row] or row, []).append(row)
        # Team 1 is the first, wherever its rows stand.
        numbers = [str(number) for number in range(1, len(by_team) + 1)]
        if self.has_teams and by_team.keys() == set(numbers):
            return [by_team[number] for number in numbers]
        return list(by_team.values())

    def _check_blanks(self, rows: Rows) -> None:
        """A row says its game, and its team unless nobody in the game has one."""
        reading = self.reading
        for column in self.with_blanks:
            kind = reading.plan.role(column).kind
            blank = [row for row in rows if not reading.table.columns[column.index][row]]
            for row in blank if len(blank) < len(rows) or kind == "game" else ():
                reading.complain(row, column.index, f"The row does not say its {kind}.", f"missing_{kind}")

    def _lineups(self, sides: list[list[int]]) -> list[Lineup]:
        seen: set[str] = set()
        lineups: list[Lineup] = []
        for rows in sides:
            lineup: Lineup = {}
            lineups.append(lineup)
            for row in rows:
                for seat in self.seats:
                    for name in seat(row) or ():
                        if name in seen:
                            self._repeated(name, row, seat.column, lineup)
                        else:
                            seen.add(name)
                            lineup[name] = row
        return lineups

    def _repeated(self, name: str, row: int, column: int, lineup: Lineup) -> None:
        """A second row for a player is harmless, unless it has stats or may belong to another game."""
        if name in lineup and (lineup[name] == row or (self.game and not self.reading.stat_names)):
            self.reading.remark(row, "A name repeated within a team was counted once")
            return
        where = "twice in one team" if name in lineup else "on both sides"
        hint = "" if self.game else " Add a column that numbers the games."
        self.reading.complain(row, column, f"{name} is {where}.{hint}", "duplicate_player")

    def _score(self, rows: Rows) -> float | None:
        if self.side_scores:
            titles = [title for title in self.side_scores if names_side(title, str(self.teams[rows[0]]))]
            return self.reading.agreed(self.side_scores[titles[0]], rows, "team’s score") if titles else None
        if self.score and self.adds_scores:
            own = [value for value in map(self.score, rows) if value is not None]
            return sum(own) if own else None
        return self.reading.agreed(self.score, rows, "team’s score")

    def _ranks(
        self, rows: Rows, sides: list[list[int]], lineups: list[Lineup], scores: list[float | None]
    ) -> Sequence[int | None]:
        reading = self.reading
        if self.rank:
            return [reading.agreed(self.rank, side, "team’s rank") for side in sides]
        won = None
        if self.outcome:
            won = self._won_by_outcome(self.outcome, sides)
        elif self.winner:
            won = self._won_by_name(self.winner, rows, lineups)
        return [None] * len(sides) if won is None else ranks_with_winners(won, scores, reading.choices)

    def _won_by_outcome(self, cells: Cells[str], sides: list[list[int]]) -> list[bool] | None:
        results = [self.reading.agreed(cells, side, "team’s result") for side in sides]
        kinds = set(results)
        is_contradictory = kinds in ({"win"}, {"loss"}) or {"win", "draw"} <= kinds
        if len(sides) == 1 and kinds == {"draw"} and not self.has_teams:
            message = "The players drew, so only a team column can tell their sides apart."
            self.reading.complain(sides[0][0], cells.column, message, "missing_team")
        elif len(sides) > 1 and (is_contradictory or (len(sides) == 2 and kinds == {"draw", "loss"})):
            message = "The sides’ results do not fit together."
            self.reading.complain(sides[0][0], cells.column, message, "bad_outcome")
        return None if None in kinds else [result != "loss" for result in results]

    def _won_by_name(self, cells: Cells[str], rows: Rows, lineups: list[Lineup]) -> list[bool] | None:
        winner = self.reading.agreed(cells, rows, "game’s winner")
        if not winner:
            return None
        key = self.reading.names.key
        won = [any(winner in (key(name), self.teams[row]) for name, row in side.items()) for side in lineups]
        if not any(won) and not is_draw(winner):
            message = f"{quoted(cells.texts[rows[0]])} is not a side or a player of this game."
            self.reading.complain(rows[0], cells.column, message, "unknown_winner")
        return won
