"""The charts under a league's verdict."""

from collections.abc import Sequence
from itertools import groupby

from django.template.defaultfilters import pluralize

from evenside.web.charts import Axis, Bars, Curve, Dots, Figure, Labels, Point, Rows, Segments, Series
from evenside.web.fairness.game_charts import GAME_AXIS, chances_panel, gaps_panel, rounds_panel
from evenside.web.fairness.panels import Line, Panel, day, decimal, game_linker, share
from evenside.web.tags.pages import percent
from evenside.web.visits import Visit
from matchmaking.fairness.reports import Row

ORIGINS = {"edited": "Edited by hand", "recorded": "Result only", "rotated": "On courts", "cup": "In cups"}


def league_panels(visit: Visit, report: Row) -> list[Panel]:
    link, games = game_linker(visit), report["games"]
    panels = [chances_panel(games, report, link)]
    if len(report["periods"]) > 1:
        panels.append(_periods(report["periods"]))
    panels.append(_origins(report))
    if report["calibration"]["verdict"] != "too_early":
        panels.append(_calibration(report["calibration"]))
    panels.append(gaps_panel(games, link, visit.decimals))
    if report["rounds"]:
        panels.append(rounds_panel(report["rounds"], link, visit.decimals))
    return panels


def _periods(periods: Sequence[Row]) -> Panel:
    sums, ends = [period["summary"] for period in periods], [period["last_number"] for period in periods]
    even, upsets = ([each[key] / each["games"] for each in sums] for key in ("even_games", "upsets"))
    blowouts = [share(each["blowouts"], each["scored_games"]) for each in sums]
    titles = [f"{period['first_number']:,} to {period['last_number']:,}" for period in periods]
    days = [day(period["last_played_at"]) for period in periods]

    def points(name: str, shares: Sequence[float | None]) -> list[Point]:
        return [
            Point(end, value, f"{name}: {value:.0%} of games {title}\n{last}")
            for end, value, title, last in zip(ends, shares, titles, days, strict=True)
            if value is not None
        ]

    series = [
        Series([Curve(points("Even", even))], "blue", "Even on paper"),
        Series([Curve(points("Upsets", upsets), "dotted")], "orange", "Upsets"),
    ]
    if scored := points("Blowouts", blowouts):
        # The line breaks at each stretch without scores.
        runs = groupby(scored, key=lambda point: blowouts[: ends.index(point.x)].count(None))
        series.append(Series([Curve(list(run), "dashed") for _, run in runs], "ink", "Blowouts"))
    return Panel(
        "periods",
        "Has it changed over time?",
        f"The whole history, in stretches of about {sums[0]['games']:,} games. The first games may look even "
        "only because nobody's strength was known yet.",
        Figure(series, GAME_AXIS, Axis("Share of games", "percent", covers=[0, 1])),
        ["Games", "Until", "Even", "Upsets", "Blowouts"],
        [
            Line(title, [last, *map(percent, shares)])
            for title, last, *shares in zip(titles, days, even, upsets, blowouts, strict=True)
        ],
    )


def _origins(report: Row) -> Panel:
    names = [
        ORIGINS.get(each["origin"], each["origin"].replace("_", " ").capitalize())
        for each in report["origins"]
    ]
    sums = [each["summary"] for each in report["origins"]]
    is_compared = bool(report["summary"]["compared_games"])

    def bars(key: str, shift: float) -> list[Bars | Labels]:
        shares = {row + shift: each[key] for row, each in enumerate(sums) if each[key] is not None}
        points = [Point(value, row, f"{value:.0%} even") for row, value in shares.items()]
        return [Bars(points, 0.34), Labels(points, list(map(percent, shares.values())), beside=True)]

    series = [Series(bars("even_share", -0.18 * is_compared), "blue", "As played")]
    explanation = "These games had no teams to pick, or too many, so there is no best split to compare with."
    if is_compared:
        series.append(Series(bars("best_even_share", 0.18), "orange", "With the best split"))
        explanation = (
            "The share of games that were even, by how their teams were made, beside what the best split of "
            "the very same players would have given. Both are by the ratings, so the best split looks "
            "better than it would prove."
        )
        if report["style"] == "fixed":
            explanation += " Teams here stay together, so the best split is only a what-if."
    if report["summary"]["scored_games"]:
        explanation += " The score margins in the table are real."
    return Panel(
        "origins",
        "Could the teams have been closer?",
        explanation,
        Figure(
            series,
            # The margin holds a full bar's label.
            Axis("Games that were even on paper", "percent", covers=[0, 1], margin=0.19),
            Rows("How the teams were made", names),
        ),
        ["Teams", "Games", "Score margin", "Blowouts", "Even", "At best", "Favourite's chance", "At best"],
        [
            Line(
                name,
                [
                    f"{each['games']:,}",
                    decimal(each["margin"], 1),
                    percent(share(each["blowouts"], each["scored_games"])),
                    *(
                        percent(each[key])
                        for key in ("even_share", "best_even_share", "favourite", "best_favourite")
                    ),
                ],
            )
            for name, each in zip(names, sums, strict=True)
        ],
    )


def _calibration(calibration: Row) -> Panel:
    bins = calibration["bins"]
    won = [each["observed"] for each in bins]
    ends = [max(bins[0]["start"] - 0.02, 0), min(bins[-1]["end"] + 0.02, 1)]
    ranges = [f"{percent(each['low'])} to {percent(each['high'])}" for each in won]
    dots = [
        Point(
            each["predicted"],
            each["observed"]["value"],
            f"Given {each['predicted']:.0%}, won {each['observed']['value']:.0%} of {each['games']:,} "
            f"game{pluralize(each['games'])}\nAllowing for luck: {span}",
        )
        for each, span in zip(bins, ranges, strict=True)
    ]
    luck = [Point(each["predicted"], each["observed"][end]) for each in bins for end in ("low", "high")]
    counts = Labels(luck[1::2], [f"{each['games']:,}" for each in bins])
    series = [
        Series(
            [Curve([Point(end, end) for end in ends], "dashed")], "edge", "If the odds were exactly right"
        ),
        Series([Dots(dots, radius=5), Segments(luck), counts], "blue", "What happened"),
    ]
    return Panel(
        "calibration",
        "Were the odds true?",
        f"{calibration['sentence']} Sides given 70% should win about 70% of the time, which puts their "
        "dot on the dashed line. Each bar shows how far luck could move its dot, and the number above it "
        "counts games.",
        Figure(
            series,
            Axis("Chance given to the favourite", "percent"),
            Axis("How often the favourite won", "percent", covers=[1], margin=0.06),
        ),
        ["Chance given", "Games", "Expected to win", "Won", "Allowing for luck (95%)"],
        [
            Line(
                f"{percent(each['start'])} to {percent(each['end'])}",
                [f"{each['games']:,}", percent(each["predicted"]), percent(each["observed"]["value"]), span],
            )
            for each, span in zip(bins, ranges, strict=True)
        ],
    )
