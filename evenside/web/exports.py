from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404

from evenside.transfer import downloads
from evenside.web.visits import Visit, league_page
from league.models import Role
from ratings.queries.tallies import Scope


@league_page(Role.PLAYER)
def export_page(request: HttpRequest, visit: Visit) -> HttpResponse:
    return visit.render("imports/export.html", seasons=visit.league.seasons.all())


@league_page(Role.PLAYER)
def sheet(
    request: HttpRequest, visit: Visit, subject: str, file_format: str, pk: int | None = None
) -> HttpResponseBase:
    if subject == "games":
        return downloads.download_games(visit.mode, file_format, for_excel=True)
    season = None if pk is None else get_object_or_404(visit.league.seasons.all(), pk=pk)
    scope = Scope(visit.league, None if "overall" in request.GET else visit.mode, season)
    return downloads.download_standings(scope, file_format, request.GET.get("rank_by", ""), for_excel=True)


@league_page(Role.ORGANIZER)
def archive(request: HttpRequest, visit: Visit) -> HttpResponseBase:
    return downloads.download_archive(visit.league)
