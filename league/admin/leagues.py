from typing import Any

import allauth.account.admin  # noqa: F401 (registers what is unregistered below)
from allauth.account.models import EmailAddress
from django.contrib import admin
from django.contrib.auth.admin import UserAdmin
from django.contrib.auth.models import Group
from django.db.models import QuerySet
from django.http import HttpRequest

from league.actors import Actor
from league.admin.base import LeagueScopedAdmin, OwnLeaguesFilter, ServiceAdmin, actor_of
from league.models import Event, League, Mode, Role, Season, User
from league.queries.leagues import role_in
from league.services import leagues, seasons

# Roles in leagues decide what people may do; Django's groups would decide nothing.
admin.site.unregister(Group)
# Nothing sends mail.
admin.site.unregister(EmailAddress)


@admin.register(User)
class SiteUserAdmin(UserAdmin[User]):
    fieldsets = ((None, {"fields": ("username", "password", "is_active", "is_superuser")}),)
    list_display = ["username", "is_active", "is_superuser", "last_login"]
    list_filter = ["is_active", "is_superuser"]


@admin.register(League)
class LeagueAdmin(ServiceAdmin):
    league_path = "pk"
    fields = ["name", "slug", "is_public", "time_zone"]
    list_display = ["name", "slug", "is_public", "time_zone", "is_demo"]
    search_fields = ["name", "slug"]

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return role_in(obj, request.user) == Role.OWNER if obj else super().has_change_permission(request)

    def create(self, actor: Actor, **fields: Any) -> League:
        return leagues.create_league(actor, **fields)

    def update(self, instance: League, actor: Actor, **changes: Any) -> League:
        return leagues.update_league(instance, actor, **changes)


@admin.register(Mode)
class ModeAdmin(ServiceAdmin):
    fields = ["league", "name", "is_default", "high_score_wins"]
    list_display = ["name", "league", "is_default", "high_score_wins"]
    list_filter = [("league", OwnLeaguesFilter)]
    search_fields = ["name"]

    def create(self, actor: Actor, **fields: Any) -> Mode:
        return leagues.create_mode(actor=actor, **fields)

    def update(self, instance: Mode, actor: Actor, **changes: Any) -> Mode:
        return leagues.update_mode(instance, actor, **changes)


@admin.register(Season)
class SeasonAdmin(ServiceAdmin):
    fields = ["league", "name", "starts_on", "ends_on", "widening"]
    list_display = ["name", "league", "starts_on", "ends_on", "widening"]
    list_filter = [("league", OwnLeaguesFilter)]
    search_fields = ["name"]

    def create(self, actor: Actor, **fields: Any) -> Season:
        return seasons.create_season(actor=actor, **fields)

    def update(self, instance: Season, actor: Actor, **changes: Any) -> Season:
        return seasons.update_season(instance, actor, **changes)

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return self.has_view_permission(request)

    def delete_model(self, request: HttpRequest, obj: Season) -> None:
        seasons.delete_season(obj, actor_of(request))

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Season]) -> None:
        for season in queryset:
            self.delete_model(request, season)


@admin.register(Event)
class EventAdmin(LeagueScopedAdmin):
    fields = ["at", "league", "actor", "action", "subject_id", "subject_name", "before", "after"]
    list_display = ["at", "league", "actor", "action", "subject_id", "subject_name"]
    list_filter = [("league", OwnLeaguesFilter)]
    search_fields = ["actor", "action", "subject_name"]
