"""Which rating suits us?"""

from collections.abc import Sequence
from itertools import cycle
from typing import Any

from django.http import HttpRequest, HttpResponse

from evenside.web.charts import Axis, Curve, Dots, Figure, Point, Rows, Segments, Series
from evenside.web.charts.figures import Colour
from evenside.web.visits import Visit, league_action, league_page
from league.models import Role
from ratings.queries.comparison import comparison_report
from ratings.services.configuration import update_rating_settings
from ratings.systems.registry import system_class

Entry = dict[str, Any]

COLOURS: tuple[Colour, ...] = ("blue", "orange", "green", "purple", "red", "ink", "muted")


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


def _ends(estimate: Entry) -> list[float]:
    """Empty where one game leaves the spread unknown."""
    return [] if estimate["low"] is None else [estimate["low"], estimate["high"]]


def _gap_chart(entries: Sequence[Entry]) -> Figure:
    dots = [
        Point(each["behind"]["value"], row, f"{each['title']}: {each['behind']['value']:z.3f}")
        for row, each in enumerate(entries)
    ]
    ranges = [Point(end, row) for row, each in enumerate(entries) for end in _ends(each["behind"])]
    return Figure(
        [Series([Dots(dots, radius=4.5), Segments(ranges)])],
        Axis("Log loss above the leader's"),
        Rows("", [entry["title"] for entry in entries]),
        zero="x",
    )


def _calibration_chart(entries: Sequence[Entry], chosen: str) -> Figure:
    """Seven lines with error bars cannot be read, so only the leader and the one in use start visible."""
    series = [Series([Curve([Point(0.5, 0.5), Point(1, 1)], "dotted")], "edge")]
    for entry, colour in zip(entries, cycle(COLOURS)):
        bins = entry["scores"]["calibration"]
        points = [
            Point(
                each["predicted"],
                each["observed"]["value"],
                f"{entry['title']}\n"
                f"Given {each['predicted']:.0%}, won {each['observed']['value']:.0%} of {each['games']:,.0f}",
            )
            for each in bins
        ]
        ranges = [Point(each["predicted"], end) for each in bins for end in _ends(each["observed"])]
        is_shown = entry is entries[0] or entry["name"] == chosen
        series.append(
            Series([Curve(points), Segments(ranges)], colour, entry["title"], starts_hidden=not is_shown)
        )
    return Figure(series, Axis("Chance given to the favourite", "percent"), Axis("Favourite won", "percent"))
