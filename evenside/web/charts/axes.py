"""From values to places in the plot, and the ticks that say which is which."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import count
from typing import Literal, NamedTuple

# In pixels: the plot on a screen 320 wide, what the names of rows leave of it, and a digit of its text.
NARROWEST_PLOT = 220
NARROWEST_BESIDE_ROWS = 160
DIGIT_WIDTH = 7.5
MOST_TICKS = 7
# Values closer than this differ only by rounding errors.
NO_SPREAD = 1e-9


class Tick(NamedTuple):
    place: float
    label: str


@dataclass(frozen=True)
class Scale:
    """`start` lies at the left or the top of the plot."""

    start: float
    end: float
    ticks: Sequence[Tick] = ()

    def place(self, value: float) -> float:
        """As a percentage of the plot."""
        return round(100 * (value - self.start) / (self.end - self.start), 2) + 0.0


@dataclass(frozen=True)
class Axis:
    """Without a title it has no ticks either."""

    title: str = ""
    unit: Literal["number", "count", "percent"] = "number"
    # Values to show even where no mark reaches them.
    covers: Sequence[float] = ()
    # The room left at each end, as a share of the range.
    margin: float = 0.04

    def scale(self, values: Iterable[float], width: float | None = None) -> Scale:
        """Across a plot that is at least `width` wide, or else up it."""
        low, high = self._range([*values, *self.covers])
        plain = Scale(low, high) if width else Scale(high, low)
        ticks = self._ticks(low, high, width) if self.title else []
        return Scale(plain.start, plain.end, [Tick(plain.place(value), label) for value, label in ticks])

    def _range(self, values: Sequence[float]) -> tuple[float, float]:
        low, high = min(values, default=0), max(values, default=0)
        # Bars stand on zero.
        is_grounded = low == 0 and 0 in self.covers
        if high - low < NO_SPREAD * max(1, abs(high)):
            reach = 0.05 if self.unit == "percent" else 1
            low, high = low if is_grounded else low - reach, high + reach
        room = self.margin * (high - low)
        return low if is_grounded else low - room, high + room

    def _ticks(self, low: float, high: float, width: float | None) -> list[tuple[float, str]]:
        """At the smallest round step whose labels stay apart on the narrowest screen."""
        factor, sign = (100, "%") if self.unit == "percent" else (1, "")
        low, high = low * factor, high * factor
        finer: list[tuple[float, str]] = []
        for step, decimals in _round_steps(max((high - low) / MOST_TICKS, self.unit == "count")):
            values = [step * n for n in range(math.ceil(low / step), math.floor(high / step) + 1)]
            ticks = [(value / factor, f"{value:z,.{decimals}f}{sign}") for value in values]
            if len(ticks) < 2:
                break
            needed = DIGIT_WIDTH * (max(len(label) for _, label in ticks) + 1)
            if len(ticks) <= MOST_TICKS and (not width or width * step / (high - low) >= needed):
                return ticks
            finer = ticks
        # One tick would give no scale, so the outer two of the step before stand in.
        return finer[:1] + finer[-1:]


def _round_steps(near: float) -> Iterator[tuple[float, int]]:
    """Ever larger, from the power of ten at or below `near`, each with the decimals that it needs."""
    for power in count(math.floor(math.log10(near))):
        for multiple in (1, 2, 2.5, 5) if power > 0 else (1, 2, 5):
            yield multiple * 10.0**power, max(-power, 0)


@dataclass(frozen=True)
class Rows:
    """Named things from the top down, at 0, 1, 2 and so on. Side by side their names would not fit."""

    title: str
    names: Sequence[str]

    def scale(self, values: Iterable[float]) -> Scale:
        plain = Scale(-0.5, max(len(self.names), 1) - 0.5)
        return Scale(
            plain.start, plain.end, [Tick(plain.place(row), name) for row, name in enumerate(self.names)]
        )
