"""A chart with its explanation and the table behind it, and the traces that the charts are made of."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any, NamedTuple

from evenside.web.charts import Figure
from evenside.web.visits import Visit

Trace = dict[str, Any]

PERCENT_AXIS = {"tickformat": ".0%"}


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


def line(name: str, x: Iterable[Any], y: Iterable[Any], colour: str, dash: str = "solid") -> Trace:
    """Lines differ in their dashes too, for those who cannot tell the colours apart."""
    return {
        "name": name,
        "x": list(x),
        "y": list(y),
        "mode": "lines+markers",
        "marker": {"size": 4},
        "line": {"color": f"var(--{colour})", "width": 2.5, "dash": dash},
    }


def bars(name: str, x: Iterable[Any], y: Iterable[Any], colour: str) -> Trace:
    return {"type": "bar", "name": name, "x": list(x), "y": list(y), "marker": {"color": f"var(--{colour})"}}


def band(low: float, high: float) -> dict[str, Any]:
    """A shaded stripe across the chart."""
    across = {"type": "rect", "xref": "paper", "x0": 0, "x1": 1, "layer": "below", "line": {"width": 0}}
    return across | {"y0": low, "y1": high, "fillcolor": "var(--band)"}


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
