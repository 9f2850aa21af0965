"""Who plays with and against whom."""

import math
from collections.abc import Sequence

from django.http import HttpRequest, HttpResponse

from evenside.presenters.downloads import csv_response
from evenside.web.charts import SCENERY, Figure, chart_text, figure
from evenside.web.fairness.filters import Selection, wanted_table
from evenside.web.fairness.network_charts import network_panels
from evenside.web.fairness.panels import Line, Panel, Trace, decimal
from evenside.web.visits import Visit, league_page
from matchmaking.fairness import tables
from matchmaking.fairness.names import named_network, shared_games
from matchmaking.fairness.reports import NETWORK, Row

# In letters, and the room that such a name takes on a phone in a picture 2 wide and 2 high.
LONGEST_LABEL = 12
LABEL_WIDTH, LABEL_HEIGHT = 0.4, 0.12
# A selected player's links are drawn in this many thicknesses.
THICKNESSES = 3
# Blue to orange reads in both themes, and under the common kinds of colour blindness.
RATING_COLOURS = [[0, "var(--blue)"], [0.5, "var(--middling)"], [1, "var(--orange)"]]


@league_page()
def page(request: HttpRequest, visit: Visit) -> HttpResponse:
    selection = Selection(visit, NETWORK)
    if name := wanted_table(visit, selection.data, tables.NETWORK_TABLES):
        table = tables.network_table(visit.league, selection.data, name, is_organizer=visit.is_organizer)
        return csv_response(f"{visit.league.slug}-network-{name}", table)
    if not selection.data or not selection.data["games"]:
        return selection.render("fairness/network.html")
    network = named_network(visit.league, selection.data, is_organizer=visit.is_organizer)
    nodes = {
        node["player"]: node | {"url": selection.url("network", player=node["player"]) + "#picture"}
        for node in sorted(network["picture"]["nodes"], key=lambda node: -node["games"])
    }
    chosen = next((node for pk, node in nodes.items() if str(pk) == request.GET.get("player")), None)
    links = network["picture"]["links"] if visit.is_organizer else shared_games(selection.data)
    return selection.render(
        "fairness/network.html",
        network=network,
        nodes=sorted(nodes.values(), key=lambda node: node["name"].casefold()),
        chosen=chosen,
        picture=_neighbourhood(nodes, links, chosen, by_side=visit.is_organizer)
        if chosen
        else _everyone(nodes, links, visit.decimals),
        panels=network_panels(network),
    )


def _everyone(nodes: dict[int, Row], links: Sequence[Row], decimals: int) -> Panel:
    edges = _edges(nodes, [link for link in links if link["strong"]], "edge", 1) | {"opacity": 0.5}
    return Panel(
        "players",
        "Who plays with whom",
        f"The {len(nodes)} most active players. Those who share many games are close, and lines join each to "
        "their most frequent company. A larger dot has more games. Select a player to see their circle.",
        _picture([edges], nodes, list(nodes)),
        ["Player", "Games", "Rating before their last game"],
        [
            Line(node["name"], [f"{node['games']:,}", decimal(node["rating"], decimals)], node["url"])
            for node in nodes.values()
        ],
    )


def _neighbourhood(nodes: dict[int, Row], links: Sequence[Row], chosen: Row, *, by_side: bool) -> Panel:
    own = sorted(
        (link for link in links if chosen["player"] in (link["first"], link["second"])),
        key=_shared,
        reverse=True,
    )
    others = [link["first"] + link["second"] - chosen["player"] for link in own]
    traces: list[Trace] = []
    if by_side:
        columns = {"Games together": "together", "Games against": "against"}
        kinds = [
            ("Mostly against", "muted", "dot", [link for link in own if link["together"] <= link["against"]]),
            (
                "Mostly together",
                "green",
                "solid",
                [link for link in own if link["together"] > link["against"]],
            ),
        ]
    else:
        columns, kinds = {"Games shared": "games"}, [("Games shared", "muted", "solid", own)]
    for name, colour, dash, side in kinds:
        for step in range(THICKNESSES, 0, -1):
            if some := [
                link for link in side if math.ceil(THICKNESSES * _shared(link) / _shared(own[0])) == step
            ]:
                edges = _edges(nodes, some, colour, 0.4 * step**2 + 0.4, dash)
                is_first = all(trace["name"] != name for trace in traces)
                traces.append(edges | {"name": name, "showlegend": is_first})
    ring = {"size": 32, "symbol": "circle-open", "color": "var(--ink)", "line": {"width": 2}}
    traces.append({"x": [chosen["x"]], "y": [chosen["y"]], "mode": "markers", "marker": ring, **SCENERY})
    return Panel(
        "links",
        f"{chosen['name']}'s circle",
        f"They have shared a game with {len(own)} of the {len(nodes) - 1} other players shown. A thicker "
        "line means more games.",
        _picture(traces, nodes, [chosen["player"], *others]),
        ["Player", *columns],
        [
            Line(nodes[other]["name"], [f"{link[key]:,}" for key in columns.values()], nodes[other]["url"])
            for other, link in zip(others, own, strict=True)
        ],
    )


def _shared(link: Row) -> int:
    return link["games"] if "games" in link else link["together"] + link["against"]


def _edges(
    nodes: dict[int, Row], links: Sequence[Row], colour: str, width: float, dash: str = "solid"
) -> Trace:
    ends = {
        axis: [
            end for link in links for end in (nodes[link["first"]][axis], nodes[link["second"]][axis], None)
        ]
        for axis in "xy"
    }
    style = {"color": f"var(--{colour})", "width": width, "dash": dash}
    return ends | {"mode": "lines", "line": style, **SCENERY}


def _picture(edges: list[Trace], nodes: dict[int, Row], lit: list[int]) -> Figure:
    """Players outside `lit` are faded. Those earlier in it are the first to get a label."""
    shown, labelled = list(nodes.values()), _labelled(nodes, lit)
    most_games = max(node["games"] for node in shown)
    dots = {
        "x": [node["x"] for node in shown],
        "y": [node["y"] for node in shown],
        "text": [_label(node["name"]) if node["player"] in labelled else "" for node in shown],
        "hovertext": [f"{chart_text(node['name'])}<br>{node['games']:,} games" for node in shown],
        "links": [node["url"] for node in shown],
        "mode": "markers+text",
        "textposition": "top center",
        "textfont": {"color": "var(--ink)", "size": 11, "shadow": "auto"},
        "hovertemplate": "%{hovertext}<br>Rating %{marker.color:.4r}<extra></extra>",
        "showlegend": False,
        "cliponaxis": False,
        "marker": {
            "size": [round(8 + 14 * math.sqrt(node["games"] / most_games)) for node in shown],
            "opacity": [1 if node["player"] in lit else 0.15 for node in shown],
            "color": [node["rating"] for node in shown],
            "colorscale": RATING_COLOURS,
            "colorbar": {
                "title": {"text": "Rating", "side": "bottom"},
                "orientation": "h",
                "y": 0,
                "yanchor": "top",
                "thickness": 10,
                "outlinewidth": 0,
            },
            "line": {"color": "var(--card)", "width": 1},
        },
    }
    # Only nearness means anything, so there are no axes to title.
    hidden = {"visible": False}
    return figure(
        [*edges, dots], "", "", xaxis=hidden, yaxis=hidden, margin={"l": 16, "r": 16, "t": 16, "b": 8}
    )


def _labelled(nodes: dict[int, Row], by_interest: list[int]) -> set[int]:
    """The first players whose names would not run into each other on a phone."""
    kept: list[Row] = []
    for node in map(nodes.__getitem__, by_interest):
        if all(
            abs(node["x"] - other["x"]) > LABEL_WIDTH or abs(node["y"] - other["y"]) > LABEL_HEIGHT
            for other in kept
        ):
            kept.append(node)
    return {node["player"] for node in kept}


def _label(name: str) -> str:
    return chart_text(name if len(name) <= LONGEST_LABEL else name[: LONGEST_LABEL - 1] + "…")
