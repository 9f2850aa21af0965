from django.http import HttpRequest, HttpResponse

from evenside.presenters.table_columns import columns_of
from evenside.presenters.tables import ranking_name
from evenside.web.paging import page_of
from evenside.web.visits import Visit, league_page
from league.models import Season
from league.names import is_found, search_pattern
from matchmaking.honours.queries import honours_of, rolls
from ratings.queries.tables import current_table, table_of
from ratings.queries.tallies import Scope
from ratings.tables.rules import RATING

ROWS_A_PAGE = 100
# With more than a screen or two of names, it is worth a search box.
SEARCH_FROM = 30


@league_page(is_shared=True)
def table_page(request: HttpRequest, visit: Visit) -> HttpResponse:
    seasons = list(visit.league.seasons.filter(starts_on__lte=visit.league.today()))
    scope = _scope(visit, seasons)
    ladders = list(scope.mode.ladders.filter(is_ready=True)) if scope.mode else []
    ladder = next((ladder for ladder in ladders if ladder.system == request.GET.get("system")), None)
    table = table_of(scope, request.GET.get("rank_by", ""), ladder)

    by_rating, search = table.rules.rank_by == RATING, search_pattern(request.GET.get("q", ""))
    # Points were earned and stay earned, but the rating of someone long gone says little.
    hides = by_rating and not search and "everyone" not in request.GET
    shown = [
        row for row in table.rows if (row.active or not hides) and (not search or is_found(row.name, search))
    ]
    page = page_of(request, shown, ROWS_A_PAGE)

    rankings = (column.rank_by for column in columns_of(table) if column.rank_by)
    ended = scope.season if scope.season and scope.season.has_ended else None
    return visit.render(
        "tables/page.html",
        scope=scope,
        table=table,
        page=page,
        with_own=page.number == 1 and not search,
        inactive=len(table.rows) - len(shown) if hides else 0,
        unplayed=0 if scope.season else visit.league.players.count() - len(table.rows),
        has_search=search or len(table.rows) > SEARCH_FROM,
        seasons=seasons,
        rankings=sorted((ranking_name(table.rules, each), each) for each in rankings),
        own_ranking=scope.ranking.rank_by,
        ladders=ladders if by_rating else [],
        ladder=ladder,
        rolls=rolls(honours_of(visit.league).filter(season=ended, mode=scope.mode)) if ended else [],
    )


def _scope(visit: Visit, seasons: list[Season]) -> Scope:
    mode = None if visit.is_overall else visit.mode
    if "season" not in visit.request.GET:
        return current_table(visit.league, mode)[0]
    wanted = visit.request.GET["season"]
    return Scope(visit.league, mode, next((season for season in seasons if str(season.pk) == wanted), None))
