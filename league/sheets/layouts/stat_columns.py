"""Players' stats in a sheet with a row per player."""

from collections.abc import ItemsView, Iterable, Iterator, Mapping, Sequence

from league.errors import Refusal
from league.results import MAX_STATS
from league.sheets.layouts.reading import Reading
from league.sheets.stats import stat_name
from league.sheets.writer import DETAILS, stat_heading, stat_under

# For each stat, its cells and the value of each distinct one.
_Columns = Mapping[str, tuple[Sequence[str], Mapping[str, float | None]]]
# The games file has columns of these names already.
_RENAMED = {"score": "points", "rank": "own_rank", "team": "own_team", "game": "own_game"}


class StatLine(Mapping[str, float]):
    """A player's stats in a game, as a view of the row. It takes a quarter of a dictionary's memory."""

    __slots__ = ("_columns", "_row")

    def __init__(self, columns: _Columns, row: int) -> None:
        self._columns, self._row = columns, row

    def _known(self) -> dict[str, float]:
        return {
            name: value
            for name, (cells, values) in self._columns.items()
            if (value := values.get(cells[self._row])) is not None
        }

    def __getitem__(self, name: str) -> float:
        cells, values = self._columns[name]
        value = values.get(cells[self._row])
        if value is None:
            raise KeyError(name)
        return value

    def items(self) -> ItemsView[str, float]:
        return self._known().items()

    def __iter__(self) -> Iterator[str]:
        return iter(self._known())

    def __len__(self) -> int:
        return len(self._known())

    def __repr__(self) -> str:
        return repr(self._known())


class StatColumns:
    def __init__(self, reading: Reading) -> None:
        plan, columns = reading.plan, reading.plan.having("stat")
        if len(columns) > MAX_STATS:
            message = f"The sheet has {len(columns)} columns of stats, and a player has at most {MAX_STATS}."
            raise Refusal(message, code="too_many_stats", field="file")
        self._columns: dict[str, tuple[Sequence[str], Mapping[str, float | None]]] = {}
        self._faulty = []
        details = [name for name in DETAILS if plan.having(name)]
        for column in columns:
            name = stat_under(column.title, details) if plan.is_games_file else stat_name(column.title)
            name = stat_heading(_RENAMED.get(name, name))
            if not name or not name.isprintable() or name in self._columns:
                message = f"The stat in {plan.named([column])} needs a heading of its own."
                raise Refusal(message, code="bad_stat_name", field="file")
            cells, values = self._columns[name] = reading.table.columns[column.index], reading.values(column)
            if not values.keys() >= set(cells):
                self._faulty.append(reading.numbers(column, "number"))
        reading.stat_names += self._columns

    def check(self, rows: Sequence[int]) -> None:
        """Reports the cells of these rows that are not numbers."""
        for cells in self._faulty:
            for row in rows:
                cells(row)

    def lines(self, rows: Iterable[int]) -> tuple[StatLine, ...]:
        return tuple([StatLine(self._columns, row) for row in rows]) if self._columns else ()
