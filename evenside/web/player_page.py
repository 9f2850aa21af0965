"""One player: their rating, their record and their company."""

import math
from collections.abc import Sequence
from datetime import date
from operator import itemgetter

from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from evenside.presenters.explanations import easing_of, why_it_shifts
from evenside.presenters.games import view_games
from evenside.web.charts import Area, Axis, Curve, Figure, Point, Series
from evenside.web.other_player import pick_other
from evenside.web.visits import Visit, league_page
from league.models import Player
from matchmaking.cups.queries import cups_won
from matchmaking.honours.queries import awards_of
from ratings.models import Change
from ratings.queries.bests import bests_of
from ratings.queries.form import form_of
from ratings.queries.head_to_head import head_to_head
from ratings.queries.history import CHART_GAMES, COMPANY_GAMES, partners_and_rivals, rating_history
from ratings.queries.leaderboard import leaderboard
from ratings.queries.maps import record_by_map
from ratings.queries.profiles import profiles_of
from ratings.queries.results import Result, latest_games, results_of
from ratings.queries.tables import current_table
from ratings.queries.tallies import Scope, tallies_in
from ratings.queries.tiers import tiers_of
from ratings.tables.rows import scorers_first
from ratings.tables.tallies import Totals

RECENT_GAMES = 10
STATS_SHOWN = 4
CHANGES_LISTED = 30
# Beside those listed. A phone's chart has no room for more.
CHART_POINTS = 150


@league_page()
def player_page(request: HttpRequest, visit: Visit, pk: int) -> HttpResponse:
    player = get_object_or_404(visit.league.players.all(), pk=pk)
    if visit.is_overall:
        return _in_all_modes(visit, player)
    mode, ladder = visit.mode, visit.ladder
    board = leaderboard(mode, ladder)
    row = board.row_of(pk)
    career, results = tallies_in(Scope(visit.league, mode)).get(pk), results_of(mode, player)
    totals = career.totals if career else Totals()
    numbers = _charted(results)
    history = rating_history(ladder, player, [each for each in results if each.game in numbers])
    partners, rivals = partners_and_rivals(player, results)

    picker = pick_other(visit, player, board.rows)
    versus = head_to_head(mode, ladder, player, picker.chosen, results) if picker.chosen else None
    latest = latest_games(mode, player, RECENT_GAMES)
    meetings = versus.against.last_games if versus else []
    views = view_games(list(mode.games.filter(pk__in=[*latest, *meetings])))
    return visit.render(
        "league/player.html",
        player=player,
        is_own=player == visit.player,
        row=row,
        form_line=form_of(mode, ladder, row, results),
        bests=bests_of(mode, ladder, player, results),
        awards=awards_of(player),
        cups_won=cups_won(player),
        totals=totals,
        tier=tiers_of(mode, [pk]).get(pk),
        maps=record_by_map(results),
        stat_totals=[
            (stat, totals.stats[stat]) for stat in scorers_first(mode.stat_names) if stat in totals.stats
        ][:STATS_SHOWN],
        chart=_rating_chart(visit, history, numbers) if history else None,
        history=history[: -CHANGES_LISTED - 1 : -1],
        games=[view for view in views if view.game.pk in latest],
        picker=picker,
        versus=versus,
        odds=[{"number": 1, "chance": versus.chance}, {"number": 2, "chance": versus.other_chance}]
        if versus
        else [],
        meetings=[view for view in views if view.game.pk in meetings],
        partners=[each for each in partners if each.wins],
        rivals=[each for each in rivals if each.losses],
        company_games=COMPANY_GAMES if len(results) > COMPANY_GAMES else None,
        profile=profiles_of(mode, [pk]).get(pk),
        easing=easing_of(mode, ladder, pk, row.games),
        why_it_shifts=why_it_shifts(ladder),
        moved_since=round(row.rating - history[-1][2].rating, visit.decimals) if history else 0,
    )


def _in_all_modes(visit: Visit, player: Player) -> HttpResponse:
    """Ratings, bests and rivals belong to one mode, so this leads on to each that they have played."""
    scope, table = current_table(visit.league, None)
    games = visit.games.confirmed().filter(participations__player=player)
    played = dict(games.order_by().values_list("mode").annotate(Count("pk")))
    modes = [(mode, played[mode.pk]) for mode in visit.modes if mode.pk in played]
    return visit.render(
        "league/player_overall.html",
        player=player,
        is_own=player == visit.player,
        awards=awards_of(player),
        cups_won=cups_won(player),
        season=scope.season,
        row=table.by_player.get(player.pk),
        modes=sorted(modes, key=itemgetter(1), reverse=True),
        games=view_games(list(games[:RECENT_GAMES])),
        overall=True,
    )


def _charted(results: Sequence[Result]) -> dict[int, int]:
    """The games to chart, each with its number: the latest, and a long history's others at even steps."""
    games = [each.game for each in results[:CHART_GAMES] if each.is_rated][::-1]
    step = math.ceil(len(games) / CHART_POINTS)
    return {game: n + 1 for n, game in enumerate(games) if n % step == 0 or n >= len(games) - CHANGES_LISTED}


def _rating_chart(visit: Visit, history: list[tuple[int, date, Change]], numbers: dict[int, int]) -> Figure:
    games_page, decimals = visit.url("games").partition("?")[0], visit.decimals
    points = [
        Point(
            numbers[game],
            change.rating,
            f"{change.rating:z.{decimals}f} on {day.day} {day:%b %Y}",
            f"{games_page}{game}/",
        )
        for game, day, change in history
    ]
    series, changes = [Series([Curve(points)])], [change for _, _, change in history]
    if any(change.uncertainty for change in changes):
        lows, highs = ([change.mean + reach * change.uncertainty for change in changes] for reach in (-2, 2))
        band = Area.between([point.x for point in points], lows, highs)
        series = [
            Series([band], name="Where their true skill probably lies"),
            Series([Curve(points)], name="Rating"),
        ]
    return Figure(series, Axis("Games played", "count"), Axis("Rating"))
