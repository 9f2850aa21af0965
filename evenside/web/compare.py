"""Which rating suits us?"""

from collections.abc import Sequence
from itertools import cycle
from typing import Any

from django.http import HttpRequest, HttpResponse

from evenside.web.charts import SCENERY, Figure, error_bars, figure
from evenside.web.visits import Visit, league_action, league_page
from league.models import Role
from ratings.queries.comparison import comparison_report
from ratings.services.configuration import update_rating_settings
from ratings.systems.registry import system_class

Entry = dict[str, Any]

COLOURS = ("blue", "orange", "green", "purple", "red", "ink", "muted")


@league_page(Role.PLAYER)
def compare(request: HttpRequest, visit: Visit) -> HttpResponse:
    report, chosen = comparison_report(visit.mode), visit.mode.rating_settings.official_system
    entries = report.result["systems"]["entries"] if report.result else []
    return visit.render(
        "ratings/compare.html",
        report=report,
        chosen=chosen,
        clearly_behind=next(
            (each["title"] for each in entries if each["name"] == chosen and each["clearly_behind"]), ""
        ),
        gaps=_gap_chart(entries[1:]),
        calibration=_calibration_chart(entries, chosen),
    )


@league_action(Role.ORGANIZER)
def switch_rating(request: HttpRequest, visit: Visit) -> HttpResponse:
    system = request.POST.get("system", "")
    title = system_class(system).title
    update_rating_settings(visit.mode, visit.actor, official_system=system)
    return visit.redirect("compare", message=f"{title} takes over as soon as its ratings are ready.")


def _gap_chart(entries: Sequence[Entry]) -> Figure:
    gaps = [entry["behind"] for entry in entries]
    points = {
        "x": [gap["value"] for gap in gaps],
        "y": [entry["title"] for entry in entries],
        "error_x": error_bars(gaps),
        "mode": "markers",
        "marker": {"color": "var(--blue)", "size": 9},
        "hovertemplate": "%{y}: %{x:.3f}<extra></extra>",
    }
    zero = {"zeroline": True, "zerolinecolor": "var(--ink)", "rangemode": "tozero"}
    return figure([points], "Log loss above the leader's", "", xaxis=zero, yaxis={"autorange": "reversed"})


def _calibration_chart(entries: Sequence[Entry], chosen: str) -> Figure:
    """Seven lines with error bars cannot be read, so only the leader and the one in use start visible."""
    ideal = {"x": [0.5, 1], "y": [0.5, 1], "mode": "lines", **SCENERY}
    traces = [ideal | {"line": {"color": "var(--edge)", "dash": "dot"}}]
    for entry, colour in zip(entries, cycle(COLOURS)):
        bins = entry["scores"]["calibration"]
        traces.append(
            {
                "x": [each["predicted"] for each in bins],
                "y": [each["observed"]["value"] for each in bins],
                "error_y": error_bars([each["observed"] for each in bins]),
                "customdata": [each["games"] for each in bins],
                "name": entry["title"],
                "mode": "lines+markers",
                "line": {"color": f"var(--{colour})"},
                "visible": entry is entries[0] or entry["name"] == chosen or "legendonly",
                "hovertemplate": "Given %{x:.0%}, won %{y:.0%} of %{customdata:.0f}",
            }
        )
    percent = {"tickformat": ".0%"}
    return figure(traces, "Chance given to the favourite", "Favourite won", xaxis=percent, yaxis=percent)
