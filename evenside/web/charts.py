"""Charts are Plotly figures as plain data, drawn in the browser by charts.js.

A colour written as "var(--blue)" follows the theme. A trace's `links` are where its points lead.
"""

import gzip
from collections.abc import Iterable, Sequence
from functools import cache
from html import escape
from importlib.metadata import version
from importlib.resources import files
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.cache import cache_control
from django.views.decorators.vary import vary_on_headers

Figure = dict[str, Any]

# For a trace that only guides the eye.
SCENERY = {"hoverinfo": "skip", "showlegend": False}


def figure(traces: list[dict[str, Any]], x_title: str, y_title: str, **layout: Any) -> Figure:
    for axis, title in (("xaxis", x_title), ("yaxis", y_title)):
        layout[axis] = {"title": {"text": title}} | layout.get(axis, {})
    return {"data": traces, "layout": layout}


def shaded(
    name: str, x: Iterable[Any], lows: Iterable[float], highs: Iterable[float]
) -> list[dict[str, Any]]:
    """The two traces that shade the area between two lines."""
    edge = {"x": list(x), "mode": "lines", "line": {"width": 0}, "hoverinfo": "skip"}
    fill = {"fill": "tonexty", "fillcolor": "var(--band)", "name": name}
    return [
        {**edge, "y": [round(high, 2) for high in highs], "showlegend": False},
        {**edge, "y": [round(low, 2) for low in lows], **fill},
    ]


def error_bars(estimates: Sequence[dict[str, Any]]) -> dict[str, Any]:
    def reach(end: str) -> list[float | None]:
        return [None if each[end] is None else abs(each[end] - each["value"]) for each in estimates]

    return {"type": "data", "array": reach("high"), "arrayminus": reach("low"), "thickness": 1.5}


def chart_text(text: str) -> str:
    """For anything that a user wrote: Plotly reads tags in labels, and %{...} in hover templates."""
    return escape(text, quote=False).replace("%", "&#37;")


@cache
def script_url() -> str:
    return reverse("plotly", args=[version("plotly")])


@cache_control(public=True, max_age=365 * 86_400, immutable=True)
@vary_on_headers("Accept-Encoding")
def script(request: HttpRequest, release: str) -> HttpResponse:
    """Plotly's own script, straight from its package."""
    headers = {"Content-Type": "text/javascript; charset=utf-8"}
    if "gzip" in request.headers.get("Accept-Encoding", ""):
        return HttpResponse(_compressed_script(), headers=headers | {"Content-Encoding": "gzip"})
    return HttpResponse(gzip.decompress(_compressed_script()), headers=headers)


@cache
def _compressed_script() -> bytes:
    return gzip.compress((files("plotly") / "package_data" / "plotly.min.js").read_bytes(), compresslevel=6)
