"""A whole chart, laid out for parts/chart.html."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

from django.utils.safestring import SafeString

from evenside.web.charts.axes import NARROWEST_BESIDE_ROWS, NARROWEST_PLOT, Axis, Rows, Scale
from evenside.web.charts.marks import Mark, Point

# The names of the theme's variables.
Colour = Literal["blue", "orange", "green", "purple", "red", "ink", "muted", "edge"]


@dataclass(frozen=True)
class Series:
    """Marks of one colour. With a name it is in the legend, where it can be hidden."""

    marks: Sequence[Mark]
    colour: Colour = "blue"
    name: str = ""
    starts_hidden: bool = False

    @property
    def sample(self) -> SafeString:
        return self.marks[0].sample().draw(Scale(0, 1), Scale(1, 0))


class ColourKey(NamedTuple):
    """What the colours of `Cells` or `Bubbles` stand for."""

    of: Literal["cells", "bubbles"]
    title: str
    low: str
    high: str


class Layer(NamedTuple):
    series: Series
    drawings: list[SafeString]


class Readings(NamedTuple):
    """For charts.js. Its points are places in the plot."""

    layer: int
    pull: tuple[float, float]
    points: list[Point]


@dataclass(frozen=True)
class Figure:
    series: Sequence[Series]
    x: Axis
    y: Axis | Rows
    # A range of y to shade.
    stripe: tuple[float, float] | None = None
    # The axis whose zero is marked by a line.
    zero: Literal["x", "y"] | None = None
    shape: Literal["broad", "square", "tall"] = "broad"
    key: ColourKey | None = None

    @cached_property
    def across(self) -> Scale:
        values = [*(point.x for point in self._extent), *[0] * (self.zero == "x")]
        return self.x.scale(values, NARROWEST_BESIDE_ROWS if self.has_rows else NARROWEST_PLOT)

    @cached_property
    def up(self) -> Scale:
        guides = [*(self.stripe or ()), *[0] * (self.zero == "y")]
        return self.y.scale([*(point.y for point in self._extent), *guides])

    @property
    def has_rows(self) -> bool:
        return isinstance(self.y, Rows)

    @property
    def has_legend(self) -> bool:
        return any(series.name for series in self.series)

    @property
    def stripe_place(self) -> tuple[float, float] | None:
        """Its top and its height."""
        if self.stripe is None:
            return None
        bottom, top = map(self.up.place, self.stripe)
        return top, round(bottom - top, 2)

    @property
    def zero_place(self) -> float:
        return (self.across if self.zero == "x" else self.up).place(0)

    @property
    def layers(self) -> list[Layer]:
        return [Layer(each, [mark.draw(self.across, self.up) for mark in each.marks]) for each in self.series]

    @property
    def readings(self) -> list[Readings]:
        x, y = self.across.place, self.up.place
        return [
            Readings(layer, mark.pull, points)
            for layer, series in enumerate(self.series)
            for mark in series.marks
            if (points := [Point(x(at.x), y(at.y), at.text, at.url) for at in mark.points if at.text])
        ]

    @cached_property
    def _extent(self) -> list[Point]:
        return [point for series in self.series for mark in series.marks for point in mark.extent()]
