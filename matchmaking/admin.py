"""Nights, lobbies and wishes, to look through. They are changed on the league's own pages."""

from django.contrib import admin
from django.urls import reverse

from league.admin.base import LeagueScopedAdmin, OwnLeaguesFilter
from matchmaking.lobbies.queries import in_full, seats_by_team
from matchmaking.models import Lobby, Night, Wish


@admin.register(Night)
class NightAdmin(LeagueScopedAdmin):
    list_display = ["__str__", "league", "mode", "started_at", "ended_at"]
    list_filter = [("league", OwnLeaguesFilter)]
    fields = ["league", "mode", "started_at", "ended_at", "players"]

    def view_on_site(self, night: Night) -> str:
        return reverse("night_recap", args=[night.league.slug, night.pk])

    def players(self, night: Night) -> str:
        return ", ".join(night.attendances.values_list("player__name", flat=True))


@admin.register(Lobby)
class LobbyAdmin(LeagueScopedAdmin):
    list_display = ["__str__", "league", "mode", "status", "origin", "created_at"]
    list_filter = [("league", OwnLeaguesFilter), "status", "origin"]
    fields = ["league", "mode", "night", "status", "origin", "teams", "system", "matched_on", "game"]

    def view_on_site(self, lobby: Lobby) -> str:
        return reverse("lobby", args=[lobby.league.slug, lobby.pk])

    def teams(self, lobby: Lobby) -> str:
        teams = seats_by_team(in_full(Lobby.objects.all()).get(pk=lobby.pk))
        return " v ".join(
            f"{', '.join(seat.player.name for seat in team)} ({chance:.0%})"
            for team, chance in zip(teams, lobby.chances, strict=False)
        )


@admin.register(Wish)
class WishAdmin(LeagueScopedAdmin):
    list_display = ["__str__", "league", "mode", "kind", "must", "night"]
    list_filter = [("league", OwnLeaguesFilter), "kind", "must"]
    list_select_related = ["league", "mode", "night"]
    fields = ["league", "mode", "night", "kind", "must", "players", "team", "quotas", "anyone_fills"]
