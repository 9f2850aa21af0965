"""The columns of the table of every player, and the order that a heading asks for."""

from collections.abc import Callable, Sequence
from operator import itemgetter
from typing import NamedTuple

from evenside.web.fairness.panels import decimal
from evenside.web.tags.pages import percent
from league.models import League
from league.sheets.words import fold
from matchmaking.fairness.names import names_of
from matchmaking.fairness.reports import Row


class Column(NamedTuple):
    title: str
    write: Callable[[float | None], str] = decimal
    # Left out where nobody has this.
    needs: str = ""


class Heading(NamedTuple):
    key: str
    title: str
    # "ascending" or "descending" if the table is in this column's order.
    direction: str
    # The value of `?sort=` that a tap asks for.
    next_sort: str


# By the row's key.
FIGURES = {
    "games": Column("Games"),
    "weaker_share": Column("Weaker side", percent),
    "stronger_share": Column("Stronger side", percent),
    "wins": Column("Wins"),
    "expected_wins": Column("Expected wins"),
    "benched": Column("Sat out", needs="benched"),
    "minutes_waited": Column("Minutes waited", needs="waits"),
}


def known_sort(asked: str) -> str:
    """A column's key, after a minus if the largest come first. Empty for the report's own order."""
    return asked if asked.removeprefix("-") in ("name", *FIGURES) else ""


def in_order(league: League, rows: Sequence[Row], sort: str) -> list[Row]:
    """Equal rows keep their order, and those without the figure come last."""
    key, is_descending = sort.removeprefix("-"), sort.startswith("-")
    if key == "name":
        names = names_of(league, (row["player"] for row in rows))
        return sorted(rows, key=lambda row: fold(names[row["player"]]), reverse=is_descending)
    known = sorted((row for row in rows if row[key] is not None), key=itemgetter(key), reverse=is_descending)
    return known + [row for row in rows if row[key] is None]


def columns_of(rows: Sequence[Row], sort: str) -> dict[str, Column]:
    return {
        key: column
        for key, column in FIGURES.items()
        if not column.needs or key == sort.removeprefix("-") or any(row[column.needs] for row in rows)
    }


def headings(columns: dict[str, Column], sort: str) -> list[Heading]:
    """A first tap puts names from A to Z, and figures from the largest. A second turns them round."""

    def heading(key: str, title: str, first: str, second: str) -> Heading:
        direction = {key: "ascending", f"-{key}": "descending"}.get(sort, "")
        return Heading(key, title, direction, second if sort == first else first)

    figures = (heading(key, column.title, f"-{key}", key) for key, column in columns.items())
    return [heading("name", "Player", "name", "-name"), *figures]
