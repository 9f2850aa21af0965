"""The shapes that a chart is made of, as SVG in the colour of their series."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import ClassVar, Literal, NamedTuple

from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from evenside.web.charts.axes import Scale

Dash = Literal["solid", "dotted", "dashed"]
Shape = Literal["circle", "diamond", "cross", "ring"]

# A curve of more points than this would be hidden by their dots.
MOST_DOTS = 40
# A heat map's cells are drawn in this many strengths, as one path for each.
STRENGTHS = 20


class Point(NamedTuple):
    x: float
    y: float
    # What a tap or hover reads out. Without it the point only guides the eye.
    text: str = ""
    url: str = ""


@dataclass(frozen=True)
class Mark:
    points: Sequence[Point]
    # How much the distance across, and the distance up, count in finding the point nearest to a finger.
    pull: ClassVar[tuple[float, float]] = (1, 1)

    def extent(self) -> Iterable[Point]:
        """What the axes must cover."""
        return self.points

    def draw(self, x: Scale, y: Scale) -> SafeString:
        raise NotImplementedError

    def sample(self) -> "Mark":
        """For the legend, in a plot from 0 to 1."""
        return replace(self, points=[Point(0.5, 0.5)])


@dataclass(frozen=True)
class Dots(Mark):
    shape: Shape = "circle"
    radius: float = 3.5

    def draw(self, x: Scale, y: Scale) -> SafeString:
        r = self.radius
        outline = {
            "diamond": f"M0 {-r - 1}L{r + 1} 0 0 {r + 1} {-r - 1} 0z",
            "cross": f"M{-r} {-r}L{r} {r}M{-r} {r}L{r} {-r}",
        }.get(self.shape)
        shape = format_html('<path d="{}"/>', outline) if outline else format_html('<circle r="{}"/>', r)
        dots = format_html_join(
            "",
            '<svg x="{}%" y="{}%">{}</svg>',
            ((x.place(each.x), y.place(each.y), shape) for each in self.points),
        )
        return format_html('<g class="chart-dots chart-{}">{}</g>', self.shape, dots)


@dataclass(frozen=True)
class Segments(Mark):
    """Joins the first point to the second, the third to the fourth, and so on."""

    dash: Dash = "solid"
    width: float = 1.5

    def draw(self, x: Scale, y: Scale) -> SafeString:
        pairs = zip(self.points[::2], self.points[1::2], strict=True)
        return self._stroke("".join(_through(pair, x, y) for pair in pairs))

    def sample(self) -> Mark:
        return Segments([Point(0, 0.5), Point(1, 0.5)], self.dash, 2.5)

    def _stroke(self, path: str) -> SafeString:
        return _stretched(
            format_html(
                '<path class="chart-stroke chart-{}" stroke-width="{}" d="{}"/>', self.dash, self.width, path
            )
        )


@dataclass(frozen=True)
class Curve(Segments):
    """Joins each point to the next."""

    width: float = 2.5
    pull = (1, 0.2)

    def draw(self, x: Scale, y: Scale) -> SafeString:
        dotted = [each for each in self.points if each.text] if len(self.points) <= MOST_DOTS else []
        return self._stroke(_through(self.points, x, y)) + Dots(dotted, radius=3).draw(x, y)


@dataclass(frozen=True)
class Area(Mark):
    """Shades what its points enclose."""

    @classmethod
    def between(cls, xs: Sequence[float], lows: Iterable[float], highs: Iterable[float]) -> "Area":
        return cls([*map(Point, xs, highs), *reversed([*map(Point, xs, lows)])])

    def draw(self, x: Scale, y: Scale) -> SafeString:
        return _stretched(format_html('<path class="chart-area" d="{}z"/>', _through(self.points, x, y)))

    def sample(self) -> Mark:
        return Area.between([0, 1], [0, 0], [1, 1])


@dataclass(frozen=True)
class Boxes(Mark):
    # Across the box, in the axis's own units.
    size: float

    def corners(self, point: Point) -> tuple[Point, Point]:
        raise NotImplementedError

    def extent(self) -> Iterable[Point]:
        return (corner for point in self.points for corner in self.corners(point))

    def draw(self, x: Scale, y: Scale) -> SafeString:
        return _stretched(format_html('<path class="chart-boxes" d="{}"/>', self._outline(self.points, x, y)))

    def sample(self) -> Mark:
        return Columns([Point(0.5, 1)], 0.6)

    def _outline(self, points: Iterable[Point], x: Scale, y: Scale) -> str:
        return "".join(
            f"M{x.place(a.x):g} {y.place(a.y):g}H{x.place(b.x):g}V{y.place(b.y):g}H{x.place(a.x):g}z"
            for a, b in map(self.corners, points)
        )


@dataclass(frozen=True)
class Columns(Boxes):
    """From zero up to each point."""

    pull = (1, 0)

    def corners(self, point: Point) -> tuple[Point, Point]:
        return Point(point.x - self.size / 2, 0), Point(point.x + self.size / 2, point.y)


@dataclass(frozen=True)
class Bars(Boxes):
    """From zero across to each point."""

    pull = (0, 1)

    def corners(self, point: Point) -> tuple[Point, Point]:
        return Point(0, point.y - self.size / 2), Point(point.x, point.y + self.size / 2)


@dataclass(frozen=True)
class Cells(Boxes):
    """A square around each point."""

    # From 0 to 1.
    strengths: Sequence[float]

    def corners(self, point: Point) -> tuple[Point, Point]:
        half = self.size / 2
        return Point(point.x - half, point.y - half), Point(point.x + half, point.y + half)

    def draw(self, x: Scale, y: Scale) -> SafeString:
        alike = defaultdict(list)
        for point, strength in zip(self.points, self.strengths, strict=True):
            alike[round(strength * STRENGTHS) * 100 // STRENGTHS].append(point)
        paths = ((strength, self._outline(points, x, y)) for strength, points in alike.items())
        return _stretched(
            format_html_join("", '<path class="chart-cells" style="--strength:{}%" d="{}"/>', paths)
        )


@dataclass(frozen=True)
class Bubbles(Mark):
    radii: Sequence[float]
    # From 0, which is blue, to 1, which is orange.
    warmths: Sequence[float]
    faded: Sequence[bool]

    def draw(self, x: Scale, y: Scale) -> SafeString:
        each = zip(self.points, self.radii, self.warmths, self.faded, strict=True)
        return format_html_join(
            "",
            '<circle class="chart-bubble chart-{}{}" cx="{}%" cy="{}%" r="{}" style="--strength:{}%"/>',
            (
                (
                    "warm" if warmth > 0.5 else "cool",
                    " chart-faded" * faded,
                    x.place(point.x),
                    y.place(point.y),
                    round(radius, 1),
                    round(abs(200 * warmth - 100)),
                )
                for point, radius, warmth, faded in each
            ),
        )


def _through(points: Iterable[Point], x: Scale, y: Scale) -> str:
    return "".join(
        f"{'L' if n else 'M'}{x.place(each.x):g} {y.place(each.y):g}" for n, each in enumerate(points)
    )


def _stretched(paths: SafeString) -> SafeString:
    """A path cannot be written in percentages, so it gets a square of 100 that is stretched over the plot."""
    return format_html('<svg viewBox="0 0 100 100" preserveAspectRatio="none">{}</svg>', paths)
