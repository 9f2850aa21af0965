"""A table as every door is given it."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from typing import Any

from ratings.tables.ranking import figure, tidy
from ratings.tables.rules import STAT, Rules
from ratings.tables.tallies import RecentResult, Totals

# What "top scorer" counts where a mode has one of these. Otherwise it is the mode's first stat.
SCORING_STATS = ("goals", "kills", "points")


def scorers_first(stats: Sequence[str]) -> list[str]:
    order = {name: position for position, name in enumerate(SCORING_STATS)}
    first = min(stats, key=lambda stat: order.get(stat.lower(), len(order)), default=None)
    return sorted(stats, key=lambda stat: stat != first)


@dataclass(frozen=True, slots=True)
class TableRow:
    id: int
    name: str
    is_guest: bool
    # None with too few games.
    place: int | None
    totals: Totals
    form: Sequence[RecentResult] = ()
    # Up is positive, since the table's latest day of play began. None for someone who had no place then.
    moved: int | None = None
    days: int = 0
    last_day: date | None = None
    # None in the table of all modes, and without a rated game.
    rating: float | None = None
    # Over a season or a night.
    gain: float | None = None
    provisional: bool = False
    active: bool = True
    # Only a night has a bench.
    sat_out: int = 0

    def as_data(self, stats: Sequence[str]) -> dict[str, Any]:
        """As the API and the command give it."""
        totals = self.totals
        counts = {name: getattr(totals, name) for name in ("played", "won", "drawn", "lost")}
        sums = ("points", "points_per_game", "scored", "conceded", "set_difference")
        return {
            "place": self.place,
            "id": self.id,
            "name": self.name,
            **counts,
            **{name: tidy(getattr(totals, name)) for name in sums},
            "stats": {stat: tidy(totals.stats.get(stat, 0)) for stat in stats},
            "form": [result.outcome for result in self.form],
            "moved": self.moved,
            "rating": self.rating,
        }


@dataclass(frozen=True)
class Table:
    rules: Rules
    # Everyone who played, best first.
    rows: Sequence[TableRow]
    stats: Sequence[str]
    # Of several modes, whose scores and ratings do not go together.
    is_overall: bool
    # Of a rating.
    decimals: int
    # Only ratings lag. Everything else is counted as it is asked for.
    up_to_date: bool

    @cached_property
    def by_player(self) -> dict[int, TableRow]:
        return {row.id: row for row in self.rows}

    @cached_property
    def headcount(self) -> int:
        """Of those who have a place."""
        return sum(row.place is not None for row in self.rows)

    @property
    def leaders(self) -> list[TableRow]:
        return [row for row in self.rows if row.place == 1]

    @cached_property
    def has_scores(self) -> bool:
        return not self.is_overall and any(row.totals.scored_games for row in self.rows)

    @cached_property
    def has_set_differences(self) -> bool:
        return not self.is_overall and any(row.totals.set_difference for row in self.rows)

    @cached_property
    def has_draws(self) -> bool:
        return any(row.totals.drawn for row in self.rows)

    @cached_property
    def counted_stats(self) -> list[str]:
        """Those that some game has."""
        return scorers_first(
            [stat for stat in self.stats if any(stat in row.totals.stats for row in self.rows)]
        )

    @property
    def unit(self) -> str:
        """Of the figure that ranks it."""
        return self.rules.rank_by.removeprefix(STAT)

    def figure_of(self, row: TableRow, criterion: str = "") -> float | None:
        return figure(self.rules, criterion or self.rules.rank_by, row.totals, row.rating)

    def as_data(self) -> list[dict[str, Any]]:
        return [row.as_data(self.stats) for row in self.rows]
