from typing import Any

import allauth.account.admin  # noqa: F401 (registers what is unregistered below)
from allauth.account.models import EmailAddress
from django.contrib import admin
from django.contrib.auth.admin import UserAdmin
from django.contrib.auth.models import Group
from django.http import HttpRequest

from league.admin.base import LeagueScopedAdmin, OwnLeaguesFilter, ServiceAdmin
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
    create = staticmethod(leagues.create_league)
    update = staticmethod(leagues.update_league)

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return role_in(obj, request.user) == Role.OWNER if obj else super().has_change_permission(request)


@admin.register(Mode)
class ModeAdmin(ServiceAdmin):
    fields = ["league", "name", "is_default", "high_score_wins"]
    list_display = ["name", "league", "is_default", "high_score_wins"]
    list_filter = [("league", OwnLeaguesFilter)]
    search_fields = ["name"]
    create = staticmethod(leagues.create_mode)
    update = staticmethod(leagues.update_mode)


@admin.register(Season)
class SeasonAdmin(ServiceAdmin):
    fields = ["league", "name", "starts_on", "ends_on", "widening"]
    list_display = ["name", "league", "starts_on", "ends_on", "widening"]
    list_filter = [("league", OwnLeaguesFilter)]
    search_fields = ["name"]
    create = staticmethod(seasons.create_season)
    update = staticmethod(seasons.update_season)
    delete = staticmethod(seasons.delete_season)


@admin.register(Event)
class EventAdmin(LeagueScopedAdmin):
    fields = ["at", "league", "actor", "action", "subject_id", "subject_name", "before", "after"]
    list_display = ["at", "league", "actor", "action", "subject_id", "subject_name"]
    list_filter = [("league", OwnLeaguesFilter)]
    search_fields = ["actor", "action", "subject_name"]
