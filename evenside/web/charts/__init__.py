"""Charts, drawn on the server. A view builds a `Figure`, and a template shows it with `{% chart %}`.

Places are percentages of the plot and sizes are pixels, so a chart fills any width while its text and
dots keep their size. charts.js only reads out the nearest point and hides a series.
"""

from django.templatetags.static import static

from evenside.web.charts.axes import Axis, Rows
from evenside.web.charts.figures import ColourKey, Figure, Series
from evenside.web.charts.labels import Labels
from evenside.web.charts.marks import Area, Bars, Bubbles, Cells, Columns, Curve, Dots, Point, Segments

__all__ = [
    "Area",
    "Axis",
    "Bars",
    "Bubbles",
    "Cells",
    "ColourKey",
    "Columns",
    "Curve",
    "Dots",
    "Figure",
    "Labels",
    "Point",
    "Rows",
    "Segments",
    "Series",
    "script_url",
]


def script_url() -> str:
    return static("evenside/charts.js")
