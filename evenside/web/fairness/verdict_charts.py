"""The charts under a league's verdict."""

from collections.abc import Sequence

from evenside.web.charts import SCENERY, error_bars, figure
from evenside.web.fairness.game_charts import GAME_AXIS, chances_panel, gaps_panel, rounds_panel
from evenside.web.fairness.panels import (
    PERCENT_AXIS,
    Line,
    Panel,
    bars,
    day,
    decimal,
    game_linker,
    line,
    share,
)
from evenside.web.tags.pages import percent
from evenside.web.visits import Visit
from matchmaking.fairness.reports import Row

ORIGINS = {"edited": "Edited by hand", "recorded": "Result only"}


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
    traces = [line("Even", ends, even, "blue"), line("Upsets", ends, upsets, "orange", "dot")]
    if any(each["scored_games"] for each in sums):
        traces.append(line("Blowouts", ends, blowouts, "ink", "dash"))
    hover = {
        "text": [f"games {title}<br>{last}" for title, last in zip(titles, days, strict=True)],
        "hovertemplate": "%{y:.0%} of %{text}",
    }
    return Panel(
        "periods",
        "Has it changed over time?",
        f"The whole history, in stretches of about {sums[0]['games']:,} games. The first games may look even "
        "only because nobody's strength was known yet.",
        figure(
            [trace | hover for trace in traces],
            GAME_AXIS,
            "Share of games",
            xaxis={"tickformat": ",d"},
            yaxis=PERCENT_AXIS | {"range": [-0.03, 1.03]},
        ),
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
    traces = [bars("As played", names, [each["even_share"] for each in sums], "blue")]
    explanation = "These games had no teams to pick, or too many, so there is no best split to compare with."
    if report["summary"]["compared_games"]:
        traces.append(
            bars("With the best split", names, [each["best_even_share"] for each in sums], "orange")
        )
        explanation = (
            "The share of games that were even, by how their teams were made, beside what the best split of "
            "the very same players would have given. Both are by the ratings, so the best split looks "
            "better than it would prove."
        )
        if report["style"] == "fixed":
            explanation += " Teams here stay together, so the best split is only a what-if."
    if report["summary"]["scored_games"]:
        explanation += " The score margins in the table are real."
    labels = {"texttemplate": "%{y:.0%}", "textposition": "outside", "hovertemplate": "%{y:.0%} even"}
    return Panel(
        "origins",
        "Could the teams have been closer?",
        explanation,
        figure(
            [trace | labels for trace in traces],
            "How the teams were made",
            "Games that were even",
            yaxis=PERCENT_AXIS | {"range": [0, 1.12]},
            bargap=0.4,
            showlegend=True,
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
    perfect = line("If the odds were exactly right", ends, ends, "edge", "dash")
    dots = {
        "name": "What happened",
        "x": [each["predicted"] for each in bins],
        "y": [each["value"] for each in won],
        "text": [
            f"{each['games']:,} games<br>Allowing for luck: {span}"
            for each, span in zip(bins, ranges, strict=True)
        ],
        "mode": "markers",
        "marker": {"color": "var(--blue)", "size": 10},
        "error_y": error_bars(won) | {"color": "var(--blue)"},
        "hovertemplate": "Given %{x:.0%}, won %{y:.0%} of %{text}<extra></extra>",
    }
    counts = {
        "x": dots["x"],
        "y": [each["high"] for each in won],
        "text": [f"{each['games']:,}" for each in bins],
        "mode": "text",
        "textposition": "top center",
        "textfont": {"size": 10},
        **SCENERY,
    }
    return Panel(
        "calibration",
        "Were the odds true?",
        f"{calibration['sentence']} Sides given 70% should win about 70% of the time, which puts their "
        "dot on the dashed line. Each bar shows how far luck could move its dot, and the number above it "
        "counts games.",
        figure(
            [perfect | {"mode": "lines", "hoverinfo": "skip"}, dots, counts],
            "Chance given to the favourite",
            "How often the favourite won",
            xaxis=PERCENT_AXIS,
            yaxis=PERCENT_AXIS | {"range": [min(ends[0], *(each["low"] for each in won)) - 0.02, 1.09]},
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
