from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from league.admin.base import OwnLeaguesFilter, ServiceAdmin
from league.models import Player
from league.services import players


@admin.register(Player)
class PlayerAdmin(ServiceAdmin):
    fields = ["league", "name", "first_guess", "is_guest", "discord_id", "steam_id"]
    list_display = ["name", "league", "is_guest", "first_guess", "discord_id"]
    list_filter = [("league", OwnLeaguesFilter), "is_guest"]
    search_fields = ["name", "key", "aliases__name", "=discord_id", "=steam_id"]
    create = staticmethod(players.create_player)
    update = staticmethod(players.update_player)
    delete = staticmethod(players.delete_player)

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Player], search_term: str
    ) -> tuple[QuerySet[Player], bool]:
        # The game form's autocomplete says which mode is chosen, to leave out namesakes in other leagues.
        if (mode := request.GET.get("for_mode", "")).isdecimal():
            queryset = queryset.filter(league__modes=int(mode))
        return super().get_search_results(request, queryset, search_term)
