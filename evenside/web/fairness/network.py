"""Who plays with and against whom."""

import math
from collections.abc import Sequence
from itertools import groupby

from django.http import HttpRequest, HttpResponse
from django.template.defaultfilters import pluralize
from django.utils.text import Truncator

from evenside.presenters.downloads import csv_response
from evenside.web.charts import Axis, Bubbles, ColourKey, Dots, Figure, Labels, Point, Segments, Series
from evenside.web.charts.figures import Colour
from evenside.web.charts.marks import Dash
from evenside.web.fairness.filters import Selection, wanted_table
from evenside.web.fairness.network_charts import network_panels
from evenside.web.fairness.panels import Line, Panel, decimal
from evenside.web.visits import Visit, league_page
from matchmaking.fairness import tables
from matchmaking.fairness.names import named_network, shared_games
from matchmaking.fairness.reports import NETWORK, Row

# In letters.
LONGEST_LABEL = 12
# A selected player's links are drawn in this many thicknesses.
THICKNESSES = 3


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
        picture=_neighbourhood(nodes, links, chosen, visit.decimals, by_side=visit.is_organizer)
        if chosen
        else _everyone(nodes, links, visit.decimals),
        panels=network_panels(network),
    )


def _everyone(nodes: dict[int, Row], links: Sequence[Row], decimals: int) -> Panel:
    edges = Series([Segments(_ends(nodes, [link for link in links if link["strong"]]), width=0.5)], "edge")
    return Panel(
        "players",
        "Who plays with whom",
        f"The {len(nodes)} most active players. Those who share many games are close, and lines join each to "
        "their most frequent company. A larger dot has more games. Select a player to see their circle.",
        _picture([edges], nodes, list(nodes), decimals),
        ["Player", "Games", "Rating before their last game"],
        [
            Line(node["name"], [f"{node['games']:,}", decimal(node["rating"], decimals)], node["url"])
            for node in nodes.values()
        ],
    )


def _neighbourhood(
    nodes: dict[int, Row], links: Sequence[Row], chosen: Row, decimals: int, *, by_side: bool
) -> Panel:
    own = sorted(
        (link for link in links if chosen["player"] in (link["first"], link["second"])),
        key=_shared,
        reverse=True,
    )
    others = [link["first"] + link["second"] - chosen["player"] for link in own]
    kinds: list[tuple[str, Colour, Dash, list[Row]]]
    if by_side:
        columns = {"Games together": "together", "Games against": "against"}
        kinds = [
            (
                "Mostly against",
                "muted",
                "dotted",
                [link for link in own if link["together"] <= link["against"]],
            ),
            (
                "Mostly together",
                "green",
                "solid",
                [link for link in own if link["together"] > link["against"]],
            ),
        ]
    else:
        columns, kinds = {"Games shared": "games"}, [("Games shared", "muted", "solid", own)]
    series = [
        Series(_by_thickness(nodes, side, _shared(own[0]), dash), colour, name)
        for name, colour, dash, side in kinds
        if side
    ]
    series.append(Series([Dots([Point(chosen["x"], chosen["y"])], "ring", 16)], "ink"))
    return Panel(
        "links",
        f"{chosen['name']}'s circle",
        f"They have shared a game with {len(own)} of the {len(nodes) - 1} other players shown. A thicker "
        "line means more games.",
        _picture(series, nodes, [chosen["player"], *others], decimals),
        ["Player", *columns],
        [
            Line(nodes[other]["name"], [f"{link[key]:,}" for key in columns.values()], nodes[other]["url"])
            for other, link in zip(others, own, strict=True)
        ],
    )


def _shared(link: Row) -> int:
    return link["games"] if "games" in link else link["together"] + link["against"]


def _ends(nodes: dict[int, Row], links: Sequence[Row]) -> list[Point]:
    return [
        Point(nodes[link[end]]["x"], nodes[link[end]]["y"]) for link in links for end in ("first", "second")
    ]


def _by_thickness(nodes: dict[int, Row], links: Sequence[Row], most: int, dash: Dash) -> list[Segments]:
    def step(link: Row) -> int:
        return math.ceil(THICKNESSES * _shared(link) / most)

    return [
        Segments(_ends(nodes, list(alike)), dash, round(0.4 * thickness**2 + 0.4, 1))
        for thickness, alike in groupby(sorted(links, key=step), key=step)
    ]


def _picture(edges: list[Series], nodes: dict[int, Row], lit: list[int], decimals: int) -> Figure:
    """Players outside `lit` are faded. Those earlier in it are the first to get a label."""
    shown, named = list(nodes.values()), [nodes[player] for player in lit]
    most_games = max(node["games"] for node in shown)
    low, high = (end(node["rating"] for node in shown) for end in (min, max))
    bubbles = Bubbles(
        [Point(node["x"], node["y"], _reading(node, decimals), node["url"]) for node in shown],
        radii=[4 + 7 * math.sqrt(node["games"] / most_games) for node in shown],
        warmths=[(node["rating"] - low) / (high - low) if high > low else 0.5 for node in shown],
        faded=[node["player"] not in lit for node in shown],
    )
    labels = Labels(
        [Point(node["x"], node["y"]) for node in named],
        [Truncator(node["name"]).chars(LONGEST_LABEL) for node in named],
        gap=13,
    )
    # Only nearness means anything, so there are no axes to title.
    return Figure(
        [*edges, Series([bubbles, labels])],
        Axis(margin=0.06),
        Axis(margin=0.09),
        shape="tall",
        key=ColourKey("bubbles", "Rating", decimal(low, decimals), decimal(high, decimals)),
    )


def _reading(node: Row, decimals: int) -> str:
    games = f"{node['games']:,} game{pluralize(node['games'])}"
    return f"{node['name']}\n{games}\nRating {decimal(node['rating'], decimals)}"
