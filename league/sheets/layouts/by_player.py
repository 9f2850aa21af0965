"""Reads a sheet with a row per player, or per team. The games file is one."""

from array import array
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from datetime import datetime
from itertools import chain

from league.errors import Refusal
from league.results import MAX_STATS, TeamResult
from league.sheets.dates import is_unknown_date
from league.sheets.layouts.cells import is_draw, parse_place
from league.sheets.layouts.reading import Cells, Reading
from league.sheets.layouts.verdicts import ranks_with_winners
from league.sheets.problems import quoted
from league.sheets.stats import stat_name

Rows = Sequence[int]


class StatLine(Mapping[str, float]):
    """A player's stats in a game. A million of these take half the memory of dictionaries."""

    __slots__ = ("_positions", "_values")

    def __init__(self, positions: Mapping[str, int], values: tuple[float | None, ...]) -> None:
        self._positions, self._values = positions, values

    def __getitem__(self, name: str) -> float:
        value = self._values[self._positions[name]]
        if value is None:
            raise KeyError(name)
        return value

    def __iter__(self) -> Iterator[str]:
        return (name for name, value in zip(self._positions, self._values, strict=True) if value is not None)

    def __len__(self) -> int:
        return len(self._values) - self._values.count(None)

    def __repr__(self) -> str:
        return repr(dict(self))


def read_by_player(reading: Reading) -> None:
    if not reading.plan.having("rank", "outcome", "score", "winner") and not reading.plan.questions:
        message = "The sheet has a row per player, but no column of places, scores, or wins and losses."
        raise Refusal(message, code="unknown_layout", field="file")
    games = _rows_by_game(reading)
    if len(games) == 1 and not reading.plan.having("game", "date"):
        # More likely a table of standings than a history of one game.
        message = "The sheet has a row per player, but no column of games or dates to group the rows by."
        raise Refusal(message, code="unknown_layout", field="file")
    reader = _Reader(reading, games)
    for rows in games:
        reader.read(rows)


def _rows_by_game(reading: Reading) -> list[Rows]:
    """Rows belong together if they agree on the game and the day, wherever they stand in the sheet."""
    plan, table = reading.plan, reading.table
    keys = [_filled_down(table.columns[column.index]) for column in plan.having("game")]
    if not keys:
        keys = [_blocks(reading), *(_filled_down(table.columns[c.index]) for c in plan.having("time", "map"))]
    if reading.day and not plan.is_games_file:
        # Games may be numbered from 1 each night, and each row may have its own time of entry.
        keys.append(_filled_down(_days(reading) if plan.having("game") else reading.day.texts))
    seats = [table.columns[column.index] for column in plan.having("player", "members")]
    results = [table.columns[column.index] for column in plan.having("outcome", "rank", "score")]
    games: defaultdict[Hashable, array] = defaultdict(lambda: array("I"))
    for row, key in enumerate(zip(*keys, strict=True)):
        if seats[0][row] or any(cells[row] for cells in chain(seats, results)):
            games[key].append(row)
        else:
            reading.skipped["no player in it"].append(table.lines[row])
    ordered: list[Rows] = list(games.values())
    numbers = [table.columns[column.index] for column in plan.having("game")[:1]]
    is_scattered = sum(rows[-1] - rows[0] >= len(rows) for rows in ordered) > len(ordered) / 2
    if numbers and is_scattered and all(numbers[0][rows[0]].isdecimal() for rows in ordered):
        # The sheet was sorted by something else, such as the player.
        ordered.sort(key=lambda rows: (len(numbers[0][rows[0]]), numbers[0][rows[0]]))
    return ordered


def _filled_down(cells: Sequence[Hashable]) -> Sequence[Hashable]:
    """Merged cells are saved in their first row only."""
    if all(cells):
        return cells
    last: Hashable = ""
    return [last := cell or last for cell in cells]


def _days(reading: Reading) -> list[Hashable]:
    assert reading.day
    days: dict[str, Hashable] = {}
    for text in set(reading.day.texts):
        try:
            when = None if is_unknown_date(text) else reading.day.parse(text)
        except Refusal:
            when = None
        days[text] = when.date() if isinstance(when, datetime) else when
    return [days[text] for text in reading.day.texts]


def _blocks(reading: Reading) -> list[Hashable]:
    """A number for each run of rows between blank or ruler lines."""
    gaps = {line for skipped in reading.table.skipped for line in skipped.lines}
    block = 0
    return [block := block + (line - 1 in gaps) for line in reading.table.lines]


class _Reader:
    def __init__(self, reading: Reading, games: list[Rows]) -> None:
        plan, self.reading = reading.plan, reading
        self.seats: list[Cells[tuple[str, ...]]] = [
            Cells(reading, c, lambda text: (reading.names(text),)) for c in plan.having("player")[:1]
        ]
        if len(plan.having("player")) > 1 or plan.having("members"):
            columns = plan.having("player", "members")
            cells = chain.from_iterable(reading.table.columns[c.index] for c in plan.having("members"))
            splitter = reading.splitter(cells, expected=True)
            self.seats = [Cells(reading, c, lambda text: reading.players(text, splitter)) for c in columns]
        self.is_row_per_team = len(self.seats) > 1 or bool(plan.having("members"))
        self.team = reading.first("team", lambda text: reading.names.key(text) or None)
        self.rank = reading.first("rank", parse_place)
        self.winner = reading.first("winner", lambda text: reading.names.key(text) or None)
        self.score = next(map(reading.numbers, plan.having("score")), None)
        self.outcome = next(map(reading.outcomes, plan.having("outcome")), None)
        self.result = self.rank or self.outcome or self.score or self.winner
        self.keys = [(plan.role(c).kind, c.index) for c in plan.having("game", "team") if plan.is_games_file]
        self.stats = self._stat_columns()
        self.positions = {name: position for position, name in enumerate(reading.stat_names)}
        self.team_of = self._team_rule(games)
        self.adds_scores = self._has_own_scores(games)

    def _has_own_scores(self, games: list[Rows]) -> bool:
        """Whether the only result is a score that usually differs between team-mates."""
        if not self.score or self.score is not self.result or self.reading.plan.is_games_file:
            return False
        texts = self.score.texts
        differing = sum(
            len({(self.team_of(row), texts[row]) for row in rows if texts[row]})
            > len(set(map(self.team_of, rows)))
            for rows in games
        )
        if differing > len(games) / 2:
            self.reading.plan.notices.append("Team-mates have their own scores, which were added up.")
        return differing > len(games) / 2

    def _stat_columns(self) -> list[Cells[float]]:
        reading, columns = self.reading, self.reading.plan.having("stat")
        if len(columns) > MAX_STATS:
            message = f"The sheet has {len(columns)} columns of stats, and a player has at most {MAX_STATS}."
            raise Refusal(message, code="too_many_stats", field="file")
        for column in columns:
            name = column.title if reading.plan.is_games_file else stat_name(column.title)
            name = {"score": "points", "rank": "own_rank"}.get(name, name)
            if not name.isprintable() or not name or name in reading.stat_names:
                message = f"The stat in {reading.plan.named([column])} needs a heading of its own."
                raise Refusal(message, code="bad_stat_name", field="file")
            reading.stat_names.append(name)
        return [reading.numbers(column, "number") for column in columns]

    def _team_rule(self, games: list[Rows]) -> Callable[[int], Hashable]:
        """What team-mates have in common: their team, or else their result."""
        plan, shared = self.reading.plan, self.outcome or self.rank or self.score
        if self.team and plan.choices.sides != "alone":
            team, texts = self.team, self.team.texts
            if not plan.is_games_file and all(
                texts[rows[0]] and len({*map(team, rows)} - {None}) > 1 for rows in games
            ):
                above = _filled_down(texts)
                return lambda row: self.reading.names.key(str(above[row]))
            return lambda row: team(row) or row
        if self.is_row_per_team or not shared or plan.choices.sides == "alone":
            return lambda row: row
        sizes = [Counter(shared.texts[row].lower() for row in rows) for rows in games if len(rows) > 2]
        paired = sum(min(size.values()) > 1 for size in sizes)
        in_teams = plan.choices.sides == "teams" or (paired > 0 if self.outcome else paired > len(sizes) / 2)
        if sizes and not plan.choices.sides:
            how = (
                "with the same result were taken for a team" if in_teams else "were taken to play each alone"
            )
            plan.notices.append(f"There is no team column, so players {how}.")
        return (
            (lambda row: shared.texts[row].lower() if shared is not self.outcome else self._outcome_key(row))
            if in_teams
            else lambda row: row
        )

    def _outcome_key(self, row: int) -> Hashable:
        assert self.outcome
        try:
            return self.outcome.parse(self.outcome.texts[row])
        except Refusal:
            return row

    def read(self, rows: Rows) -> None:
        reading = self.reading
        by_team: dict[Hashable, list[int]] = {}
        for row in rows:
            by_team.setdefault(self.team_of(row), []).append(row)
        self._check_blanks(rows)
        sides = list(by_team.values())
        if len(sides) == 1 and len(rows) == 2 and not self.team:
            sides = [[row] for row in rows]
        lineups = self._lineups(sides)
        scores = [self._score(side) for side in sides]
        ranks = self._ranks(rows, sides, lineups, scores)
        teams = [
            TeamResult(
                tuple(lineup), rank, score, tuple(map(self._stat_line, lineup.values())) if self.stats else ()
            )
            for lineup, rank, score in zip(lineups, ranks, scores, strict=True)
        ]
        reading.add_game(rows, teams, (self.result or self.seats[0]).column)

    def _check_blanks(self, rows: Rows) -> None:
        """In the games file a row says its game, and its team unless nobody in the game has one."""
        reading = self.reading
        for kind, column in self.keys:
            blank = [row for row in rows if not reading.table.columns[column][row]]
            for row in blank if len(blank) < len(rows) else ():
                reading.complain(row, column, f"The row does not say its {kind}.", f"missing_{kind}")

    def _lineups(self, sides: list[list[int]]) -> list[dict[str, int]]:
        """Each side's players, with the row of each."""
        reading, seen = self.reading, set()
        lineups: list[dict[str, int]] = []
        for rows in sides:
            lineups.append(lineup := {})
            for row in rows:
                for seat in self.seats:
                    for name in seat(row) or ():
                        if name not in seen:
                            seen.add(name)
                            lineup[name] = row
                        elif name in lineup and (
                            reading.plan.having("game") and not self.stats or lineup[name] == row
                        ):
                            reading.remark(row, "A name repeated within a team was counted once")
                        else:
                            hint = (
                                "" if reading.plan.having("game") else " Add a column that numbers the games."
                            )
                            where = "twice in one team" if name in lineup else "on both sides"
                            reading.complain(
                                row, seat.column, f"{name} is {where}.{hint}", "duplicate_player"
                            )
        return lineups

    def _score(self, rows: Rows) -> float | None:
        if self.score and self.adds_scores:
            own = [value for value in map(self.score, rows) if value is not None]
            return sum(own) if own else None
        return self.reading.agreed(self.score, rows, "team’s score")

    def _ranks(
        self, rows: Rows, sides: list[list[int]], lineups: list[dict[str, int]], scores: list[float | None]
    ) -> Sequence[int | None]:
        reading = self.reading
        if self.rank:
            return [reading.agreed(self.rank, side, "team’s rank") for side in sides]
        if self.outcome:
            results = [reading.agreed(self.outcome, side, "team’s result") for side in sides]
            kinds = set(results)
            if kinds == {"draw"} and len(sides) == 1:
                message = "The players drew, so only a team column can tell their sides apart."
                reading.complain(rows[0], self.outcome.column, message, "missing_team")
            elif (
                len(sides) > 1
                and kinds in ({"win"}, {"loss"}, {"win", "draw"})
                or (len(sides) == 2 and kinds == {"draw", "loss"})
            ):
                reading.complain(
                    rows[0], self.outcome.column, "The sides’ results do not fit together.", "bad_outcome"
                )
            elif None not in kinds:
                return ranks_with_winners([result != "loss" for result in results], scores, reading.choices)
        elif self.winner and (winner := reading.agreed(self.winner, rows, "game’s winner")):
            won = [
                winner in {*map(reading.names.key, lineup), self.team and self.team(side[0])}
                for side, lineup in zip(sides, lineups, strict=True)
            ]
            if any(won) or is_draw(winner):
                return ranks_with_winners(won, scores, reading.choices)
            message = f"{quoted(self.winner.texts[rows[0]])} is not a side or a player of this game."
            reading.complain(rows[0], self.winner.column, message, "unknown_winner")
        return [None] * len(sides)

    def _stat_line(self, row: int) -> StatLine:
        return StatLine(self.positions, tuple([cells(row) for cells in self.stats]))
