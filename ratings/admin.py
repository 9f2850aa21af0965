from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html

from league.admin.base import LeagueScopedAdmin, OwnLeaguesFilter, actor_of
from league.models import Mode
from league.services.games import recompute_ratings
from ratings.models import Ladder, Rating


@admin.register(Ladder)
class LadderAdmin(LeagueScopedAdmin):
    league_path = "mode__league"
    fields = ["mode", "system", "settings", "is_official", "is_ready", "settings_page"]
    list_display = ["system", "mode__league", "mode", "is_official", "is_ready", "settings_page"]
    list_filter = [("mode", OwnLeaguesFilter), "is_official"]
    list_select_related = ["mode__league"]
    actions = ["recompute_modes"]

    @admin.display(description="Change")
    def settings_page(self, ladder: Ladder) -> str:
        page = reverse("rating_settings", args=[ladder.mode.league.slug])
        return format_html('<a href="{}?mode={}">Rating settings</a>', page, ladder.mode.slug)

    @admin.action(description="Recompute the ratings of these ladders' modes", permissions=["view"])
    def recompute_modes(self, request: HttpRequest, ladders: QuerySet[Ladder]) -> None:
        for mode in Mode.objects.filter(pk__in=ladders.values("mode")).select_related("league"):
            recompute_ratings(mode, actor_of(request))
        self.message_user(request, "The ratings are being recomputed.")


@admin.register(Rating)
class RatingAdmin(LeagueScopedAdmin):
    """Ratings follow from the games, so they can be read here but not typed over."""

    league_path = "ladder__mode__league"
    fields = ["player", "ladder", "rating", "mean", "uncertainty", "games", "wins", "draws", "last_played"]
    list_display = ["player", "ladder__mode", "ladder", "rating", "uncertainty", "games", "last_played"]
    list_filter = [("ladder__mode", OwnLeaguesFilter), "ladder__is_official"]
    list_select_related = ["player", "ladder__mode"]
    ordering = ["ladder_id", "-rating"]
    search_fields = ["player__name"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        return super().get_queryset(request).defer("state")
