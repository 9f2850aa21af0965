"""How the league treated each player."""

import math
from collections.abc import Sequence

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from evenside.presenters.downloads import csv_response
from evenside.web.charts import Area, Axis, Curve, Figure, Point, Series
from evenside.web.fairness.filters import Selection, wanted_table
from evenside.web.fairness.panels import Line, Panel, day, decimal, game_linker, share
from evenside.web.fairness.player_table import columns_of, headings, in_order, known_sort
from evenside.web.paging import page_of
from evenside.web.tags.pages import percent
from evenside.web.visits import Visit, league_page
from league.names import search_pattern
from matchmaking.analysis.fairness.flags import KINDS
from matchmaking.analysis.records import FEWEST_GAMES
from matchmaking.fairness import tables
from matchmaking.fairness.names import find_figures, named_players
from matchmaking.fairness.player_games import MOST_GAMES, PlayerGame, player_games
from matchmaking.fairness.reports import FAIRNESS, Row, unpacked

ROWS_A_PAGE = 50


@league_page()
def everyone(request: HttpRequest, visit: Visit) -> HttpResponse:
    selection = Selection(visit, FAIRNESS)
    data, league = selection.data, visit.league
    if wanted_table(visit, data, ["players"]):
        table = tables.fairness_table(league, data, "players", is_organizer=visit.is_organizer)
        return csv_response(f"{league.slug}-fairness-players", table)
    if not data:
        return selection.render("fairness/players.html")
    rows, search = data["players"], search_pattern(request.GET.get("q", ""))
    flagged = named_players(league, [row for row in rows if row["flags"]], is_organizer=visit.is_organizer)
    sort = known_sort(request.GET.get("sort", ""))
    if data["player_count"] > len(rows) and (search or sort or "page" in request.GET):
        rows = unpacked(data["every"]["players"])
    if search:
        found = set(league.players.filter(key__regex=search).values_list("pk", flat=True))
        rows = [row for row in rows if row["player"] in found]
    rows = list(map(_with_shares, rows))
    page = page_of(request, in_order(league, rows, sort) if sort else rows, ROWS_A_PAGE)
    columns = columns_of(rows, sort)
    return selection.render(
        "fairness/players.html",
        page=page,
        sort=sort,
        headings=headings(columns, sort),
        rows=[
            row
            | {
                "url": selection.url("player_fairness", row["player"]),
                "cells": [column.write(row[key]) for key, column in columns.items()],
            }
            for row in named_players(league, page.rows, is_organizer=visit.is_organizer)
        ],
        patterns=[] if search or page.number > 1 else _patterns(selection, flagged),
    )


@league_page()
def one(request: HttpRequest, visit: Visit, pk: int) -> HttpResponse:
    player = get_object_or_404(visit.league.players.all(), pk=pk)
    selection = Selection(visit, FAIRNESS)
    stored = find_figures(selection.data, pk) if selection.data else None
    if stored is None:
        return selection.render("fairness/player.html", player=player)
    games = player_games(selection.scope, pk)
    if wanted_table(visit, stored, ["games"]):
        return csv_response(f"{visit.league.slug}-player-{pk}-games", tables.player_table(games))
    [figures] = named_players(visit.league, [stored], is_organizer=visit.is_organizer)
    for partner in (*figures["always_with"], *figures["never_with"]):
        partner["url"] = selection.url("player_fairness", partner["player"])
    return selection.render(
        "fairness/player.html",
        player=player,
        figures=_with_shares(figures),
        fewest_games=FEWEST_GAMES,
        often_weaker=_is_often_weaker(figures),
        unavoidable=figures["weaker_side"] - figures["avoidably_weaker"],
        patterns=_patterns(selection, [figures]),
        panel=_wins(visit, games) if games else None,
    )


def _is_often_weaker(row: Row) -> bool:
    """Enough to catch a reader's eye, which takes far less than a flag does."""
    weaker, stronger = row["weaker_side"], row["stronger_side"]
    return 2 * weaker > row["games"] or weaker - stronger > math.sqrt(weaker + stronger) > 2


def _with_shares(row: Row) -> Row:
    return row | {
        "weaker_share": share(row["weaker_side"], row["games"]),
        "stronger_share": share(row["stronger_side"], row["games"]),
        "minutes_waited": row["seconds_waited"] / 60,
        "usual_minutes": share(row["seconds_waited"] / 60, row["waits"]),
    }


def _patterns(selection: Selection, players: Sequence[Row]) -> list[Row]:
    """The flags by kind, so that each is explained once. A pair is listed once too."""
    cases: dict[str, dict[frozenset[int], tuple[str, str]]] = {code: {} for code in KINDS}
    for row in players:
        for flag in row["flags"]:
            case = flag["sentence"], selection.url("player_fairness", row["player"])
            cases[flag["code"]].setdefault(frozenset([row["player"], flag["other"]]), case)
    return [{"kind": KINDS[code], "cases": list(found.values())} for code, found in cases.items() if found]


def _wins(visit: Visit, games: Sequence[PlayerGame]) -> Panel:
    link, numbers = game_linker(visit), range(1, len(games) + 1)
    ahead = [
        Point(
            number,
            game.wins - game.expected_wins,
            f"{game.wins - game.expected_wins:+z.1f} wins\n"
            f"{day(game.played_at)}: {game.outcome}, given {game.chance:.0%}",
            link(game.id),
        )
        for number, game in zip(numbers, games, strict=True)
    ]
    luck = Area.between(numbers, (-game.luck for game in games), (game.luck for game in games))
    which = f"the latest {MOST_GAMES} games" if len(games) == MOST_GAMES else "their games"
    return Panel(
        "games",
        "Wins against the odds",
        f"A running total over {which}. Above zero they have won more than the odds expected, and below it "
        "less. Most of the time, luck alone keeps the line in the shaded area. "
        "Select a point to open its game.",
        Figure(
            [Series([luck], name="Ordinary luck"), Series([Curve(ahead)], name="Their results")],
            Axis("Their games, in played order", "count"),
            Axis("Wins above or below expected"),
            zero="y",
        ),
        ["Game", "Their side's chance", "Result", "Wins so far", "Expected"],
        [
            Line(
                day(game.played_at),
                [
                    percent(game.chance),
                    game.outcome.capitalize(),
                    str(game.wins),
                    decimal(game.expected_wins, 1),
                ],
                link(game.id),
            )
            for game in reversed(games)
        ],
    )
