"""Words inside the plot, of which a narrow screen shows fewer."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple
from unicodedata import east_asian_width

from django.utils.html import format_html_join
from django.utils.safestring import SafeString

from evenside.web.charts.axes import DIGIT_WIDTH, NARROWEST_PLOT, Scale
from evenside.web.charts.marks import Mark

# In pixels. charts.css shows the roomy labels once the plot is this wide.
ROOMY_PLOT = 560
LOWEST_PLOT = 240
LINE_HEIGHT = 13


class Label(NamedTuple):
    # Percentages of the plot.
    x: float
    y: float
    words: str

    @property
    def width(self) -> float:
        """In pixels, roughly."""
        return DIGIT_WIDTH * sum(1.7 if east_asian_width(letter) in "WF" else 1 for letter in self.words)

    @property
    def overhang(self) -> float:
        """How far it must move right, or else left, to stay within the narrowest plot."""
        middle, half = self.x / 100 * NARROWEST_PLOT, self.width / 2
        return round(max(half - middle, 0) - max(middle + half - NARROWEST_PLOT, 0))

    def touches(self, other: "Label", plot_width: float) -> bool:
        across = (self.x - other.x) / 100 * plot_width + self.overhang - other.overhang
        up = (self.y - other.y) / 100 * LOWEST_PLOT
        return abs(across) < (self.width + other.width) / 2 and abs(up) < LINE_HEIGHT


@dataclass(frozen=True)
class Labels(Mark):
    """Above their points, where the earlier ones win if two would touch. Or else beside the ends of bars."""

    words: Sequence[str]
    beside: bool = False
    # In pixels, to clear the mark that it names.
    gap: float = 6

    def draw(self, x: Scale, y: Scale) -> SafeString:
        labels = [
            Label(x.place(at.x), y.place(at.y), words)
            for at, words in zip(self.points, self.words, strict=True)
        ]
        if self.beside:
            rows = ((each.x, each.y, self.gap, each.words) for each in labels)
            return format_html_join("", '<text class="chart-beside" x="{}%" y="{}%" dx="{}">{}</text>', rows)
        always = _apart(labels, NARROWEST_PLOT)
        roomy = _apart(labels, ROOMY_PLOT, always)
        return format_html_join(
            "",
            '<text class="chart-above{}" x="{}%" y="{}%" dx="{}" dy="{}">{}</text>',
            (
                (" chart-roomy" * (each not in always), each.x, each.y, each.overhang, -self.gap, each.words)
                for each in roomy
            ),
        )


def _apart(labels: Iterable[Label], plot_width: float, placed: Iterable[Label] = ()) -> list[Label]:
    kept = list(placed)
    for label in labels:
        if not any(label.touches(other, plot_width) for other in kept):
            kept.append(label)
    return kept
