from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from league.actors import Actor
from league.admin.base import OwnLeaguesFilter, ServiceAdmin, actor_of
from league.models import Player
from league.services import players


@admin.register(Player)
class PlayerAdmin(ServiceAdmin):
    fields = ["league", "name", "first_guess", "is_guest", "discord_id", "steam_id"]
    list_display = ["name", "league", "is_guest", "first_guess", "discord_id"]
    list_filter = [("league", OwnLeaguesFilter), "is_guest"]
    search_fields = ["name", "key", "aliases__name", "=discord_id", "=steam_id"]

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Player], search_term: str
    ) -> tuple[QuerySet[Player], bool]:
        # The game form's autocomplete says which mode is chosen, to leave out namesakes in other leagues.
        if (mode := request.GET.get("for_mode", "")).isdecimal():
            queryset = queryset.filter(league__modes=int(mode))
        return super().get_search_results(request, queryset, search_term)

    def create(self, actor: Actor, **fields: Any) -> Player:
        return players.create_player(actor=actor, **fields)

    def update(self, instance: Player, actor: Actor, **changes: Any) -> Player:
        return players.update_player(instance, actor, **changes)

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return self.has_view_permission(request)

    def delete_model(self, request: HttpRequest, obj: Player) -> None:
        players.delete_player(obj, actor_of(request))

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Player]) -> None:
        for player in queryset:
            self.delete_model(request, player)
