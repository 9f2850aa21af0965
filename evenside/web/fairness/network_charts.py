"""The heat map and the distributions under the network's picture."""

from collections.abc import Sequence

from django.template.defaultfilters import pluralize

from evenside.web.charts import Axis, Bars, Cells, ColourKey, Columns, Figure, Labels, Point, Rows, Series
from evenside.web.fairness.panels import Line, Panel
from matchmaking.fairness.reports import Row

# The table of the heat map lists this many of its cells. The download has them all.
MOST_CELLS = 40


def network_panels(network: Row) -> list[Panel]:
    bins = network["rating_bins"]
    return [
        _heat_map(bins, network["bin_graph"]),
        _ratings(
            bins,
            "players",
            "How are the ratings spread?",
            "Players",
            "Each player counts once, as rated before their latest game.",
        ),
        _ratings(
            bins,
            "games",
            "Which ratings play most?",
            "Appearances",
            "Each player counts once for every game, at their rating then.",
        ),
        _counts(network, "games_played", "How much does each play?", "Games played"),
        _counts(network, "degrees", "How many opponents has each met?", "Different opponents (degree)"),
    ]


def _span(each: Row) -> str:
    return f"{each['low']:,g}" if each["low"] == each["high"] else f"{each['low']:,g} to {each['high']:,g}"


def _middle(each: Row) -> float:
    return (each["low"] + each["high"]) / 2


def _width(bins: Sequence[Row]) -> float:
    return bins[0]["high"] - bins[0]["low"]


def _heat_map(bins: Sequence[Row], graph: Sequence[Sequence[int]]) -> Panel:
    middles = list(map(_middle, bins))
    met = [(a, b, count) for a, row in enumerate(graph) for b, count in enumerate(row) if count]
    points = [
        Point(
            middles[a],
            middles[b],
            f"About {middles[a]:,g} against about {middles[b]:,g}:\n{count:,} meeting{pluralize(count)}",
        )
        for a, b, count in met
    ]
    # A meeting of two bins colours two cells. Counted once, one within a bin would leave a pale diagonal.
    weights = [count * (1 + (a == b)) for a, b, count in met]
    most = max(weights, default=1)
    cells = [(row[b], a, b) for a, row in enumerate(graph) for b in range(a, len(row)) if row[b]]
    return Panel(
        "bin_graph",
        "Which ratings meet?",
        "The stronger the colour, the more often two ratings faced each other. A band from bottom left to "
        "top right means that like meets like, and a round cloud that all levels mix.",
        Figure(
            [Series([Cells(points, _width(bins), [weight / most for weight in weights])])],
            Axis("Player's rating"),
            Axis("Opponent's rating"),
            shape="square",
            key=ColourKey("cells", "Meetings", "0", f"{most:,}"),
        ),
        ["Commonest ratings", "Against", "Meetings"],
        [
            Line(_span(bins[a]), [_span(bins[b]), f"{meetings:,}"])
            for meetings, a, b in sorted(cells, reverse=True)[:MOST_CELLS]
        ],
    )


def _ratings(bins: Sequence[Row], key: str, title: str, unit: str, explanation: str) -> Panel:
    points = [Point(_middle(each), each[key], f"{each[key]:,} at {_span(each)}") for each in bins]
    columns = Series([Columns(points, 0.85 * _width(bins))])
    figure = Figure([columns], Axis("Rating"), Axis(unit, "count", covers=[0]))
    lines = [Line(_span(each), [f"{each[key]:,}"]) for each in bins if each[key]]
    return Panel("rating_bins", title, explanation, figure, ["Rating", unit], lines)


def _counts(network: Row, table: str, title: str, unit: str) -> Panel:
    spans, players = list(map(_span, network[table])), [each["players"] for each in network[table]]
    points = [
        Point(count, row, f"{count:,} player{pluralize(count)} with {span}")
        for row, (span, count) in enumerate(zip(spans, players, strict=True))
    ]
    bars = Series([Bars(points, 0.7), Labels(points, [f"{count:,}" for count in players], beside=True)])
    return Panel(
        table,
        title,
        "Each bar covers twice the range of the one before it.",
        Figure([bars], Axis("Players", "count", covers=[0], margin=0.25), Rows(unit, spans)),
        [unit, "Players"],
        [Line(span, [f"{count:,}"]) for span, count in zip(spans, players, strict=True)],
    )
