"""The heat map and the distributions under the network's picture."""

from collections.abc import Sequence

from evenside.web.charts import figure
from evenside.web.fairness.panels import Line, Panel, bars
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


def _middles(bins: Sequence[Row]) -> list[float]:
    return [(each["low"] + each["high"]) / 2 for each in bins]


def _heat_map(bins: Sequence[Row], graph: Sequence[Sequence[int]]) -> Panel:
    trace = {
        "type": "heatmap",
        "x": _middles(bins),
        "y": _middles(bins),
        # A meeting of two bins colours two cells. Counted once, one within a bin would leave a pale diagonal.
        "z": [[count * (1 + (a == b)) or None for b, count in enumerate(row)] for a, row in enumerate(graph)],
        "customdata": graph,
        "zmin": 0,
        "colorscale": [[0, "var(--sunken)"], [1, "var(--blue)"]],
        "colorbar": {"title": {"text": "Meetings", "side": "right"}, "thickness": 10, "outlinewidth": 0},
        "hoverongaps": False,
        "hovertemplate": "About %{x} against about %{y}:<br>%{customdata:,} meetings<extra></extra>",
    }
    square = {"showgrid": False, "constrain": "domain"}
    cells = [(row[b], a, b) for a, row in enumerate(graph) for b in range(a, len(row)) if row[b]]
    return Panel(
        "bin_graph",
        "Which ratings meet?",
        "The stronger the colour, the more often two ratings faced each other. A band from bottom left to "
        "top right means that like meets like, and a round cloud that all levels mix.",
        figure(
            [trace],
            "Player's rating",
            "Opponent's rating",
            xaxis=square,
            yaxis=square | {"scaleanchor": "x"},
        ),
        ["Commonest ratings", "Against", "Meetings"],
        [
            Line(_span(bins[a]), [_span(bins[b]), f"{meetings:,}"])
            for meetings, a, b in sorted(cells, reverse=True)[:MOST_CELLS]
        ],
    )


def _ratings(bins: Sequence[Row], key: str, title: str, unit: str, explanation: str) -> Panel:
    trace = bars(unit, _middles(bins), [each[key] for each in bins], "blue") | {
        "hovertext": list(map(_span, bins)),
        "hovertemplate": "%{y:,} at %{hovertext}<extra></extra>",
    }
    lines = [Line(_span(each), [f"{each[key]:,}"]) for each in bins if each[key]]
    return Panel("rating_bins", title, explanation, figure([trace], "Rating", unit), ["Rating", unit], lines)


def _counts(network: Row, table: str, title: str, unit: str) -> Panel:
    spans, players = list(map(_span, network[table])), [each["players"] for each in network[table]]
    trace = bars("Players", [span.replace(" to ", "–") for span in spans], players, "blue") | {
        "hovertemplate": "%{y:,} players with %{x}<extra></extra>"
    }
    return Panel(
        table,
        title,
        "Each bar covers twice the range of the one before it.",
        figure([trace], unit, "Players", xaxis={"type": "category"}),
        [unit, "Players"],
        [Line(span, [f"{count:,}"]) for span, count in zip(spans, players, strict=True)],
    )
