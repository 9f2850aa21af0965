"""A chart with its explanation and the table behind it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from evenside.web.charts import Figure
from evenside.web.visits import Visit


class Line(NamedTuple):
    """A row of a table: its heading, where that leads, and its figures."""

    heading: str
    cells: Sequence[str]
    url: str = ""


@dataclass(frozen=True)
class Panel:
    # The name of the table to download.
    table: str
    title: str
    explanation: str
    figure: Figure
    header: Sequence[str]
    lines: Sequence[Line]


def game_linker(visit: Visit) -> Callable[[int], str]:
    """Many times as fast as reversing a URL for each of hundreds of games."""
    path, mark, query = visit.url("games").partition("?")
    return lambda game: f"{path}{game}/{mark}{query}"


def day(iso: str | None) -> str:
    if iso is None:
        return "No date"
    moment = date.fromisoformat(iso)
    return f"{moment.day} {moment:%b %Y}"


def decimal(value: float | None, decimals: int = 0) -> str:
    return "–" if value is None else f"{value:z,.{decimals}f}"


def share(part: float, whole: float) -> float | None:
    return part / whole if whole else None
