from typing import Any
from urllib.parse import urlsplit

from django.contrib import admin
from django.contrib.admin.widgets import AutocompleteSelectMultiple
from django.db.models import Q, QuerySet
from django.forms import ModelMultipleChoiceField
from django.http import HttpRequest, HttpResponse, QueryDict
from django.urls import reverse

from league.admin.base import OwnLeaguesFilter, WritableAdmin, actor_of, own_leagues
from league.admin.game_forms import GameForm, TeamForm, TeamFormSet
from league.models import Game, Mode, Participation, Player, Team
from league.names import name_key
from league.numbers import format_number
from league.services.games import recompute_ratings, restore_game, void_game


class TeamInline(admin.StackedInline[Team, Game]):
    model = Team
    form = TeamForm
    formset = TeamFormSet

    def get_fields(self, request: HttpRequest, obj: Game | None = None) -> Any:
        # As an attribute, the admin's checks would object that it cannot save `players`. It never does.
        return ["players", ("score", "rank"), "sets", "stats"]

    def get_extra(self, request: HttpRequest, obj: Game | None = None, **kwargs: Any) -> int:
        return 0 if obj else 2

    def formfield_for_manytomany(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        # The admin offers no field of its own for a relation with a `through` model.
        players = Player.objects.filter(league__in=own_leagues(request))
        return ModelMultipleChoiceField(players, widget=AutocompleteSelectMultiple(db_field, self.admin_site))

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        """Whoever may open the game may change its teams."""
        return True

    has_add_permission = has_delete_permission = has_view_permission = has_change_permission


class StatusFilter(admin.SimpleListFilter):
    title = parameter_name = "status"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [(status.value, status.label) for status in Game.Status if status != Game.Status.STAGED]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Game]) -> QuerySet[Game]:
        return queryset.filter(status=self.value()) if self.value() else queryset


@admin.register(Game)
class GameAdmin(WritableAdmin):
    form = GameForm
    inlines = [TeamInline]
    fields = [
        "mode",
        ("played_on", "played_time"),
        "map",
        ("rated", "is_forfeit"),
        "together",
        "notes",
        ("seen_version", "submission"),
    ]
    list_display = ["id", "day", "league", "mode", "result", "status", "rated"]
    list_display_links = ["id", "day"]
    list_filter = [("league", OwnLeaguesFilter), ("mode", OwnLeaguesFilter), StatusFilter, "rated", "day"]
    list_select_related = ["league", "mode"]
    # Each row loads its teams and players.
    list_per_page = 25
    ordering = ["-id"]
    search_fields = ["map", "notes"]
    search_help_text = "A player's name, a map, a note or a game's number."
    actions = ["void", "restore", "recompute"]

    class Media:
        js = ["admin/js/jquery.init.js", "evenside/admin-game.js"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Game]:
        return super().get_queryset(request).visible().with_teams()  # type: ignore[attr-defined]

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Game], search_term: str
    ) -> tuple[QuerySet[Game], bool]:
        if not (term := search_term.strip()):
            return queryset, False
        played = Participation.objects.filter(player__in=Player.objects.filter(key__contains=name_key(term)))
        found = Q(pk__in=played.values("game")) | Q(map__icontains=term) | Q(notes__icontains=term)
        return queryset.filter(found | Q(pk=term) if term.isdecimal() else found), False

    def view_on_site(self, obj: Game) -> str:
        return reverse("game", args=[obj.league.slug, obj.pk])

    @admin.display(description="Teams, best first")
    def result(self, game: Game) -> str:
        return " – ".join(
            ", ".join(seat.player.name for seat in team.participations.all())
            + ("" if team.score is None else f" ({format_number(team.score)})")
            for team in sorted(game.teams.all(), key=lambda team: team.rank)[:4]
        )

    def response_add(self, request: HttpRequest, obj: Game, post_url_continue: Any = None) -> HttpResponse:
        response = super().response_add(request, obj, post_url_continue)
        if "_addanother" in request.POST:
            address = urlsplit(response["Location"])
            query = QueryDict(address.query, mutable=True)
            query["mode"], query["played_on"] = str(obj.mode_id), request.POST.get("played_on", "")
            response["Location"] = address._replace(query=query.urlencode()).geturl()
        return response

    def save_model(self, request: HttpRequest, obj: Game, form: Any, change: bool) -> None:
        """Nothing yet: the admin saves the teams after this, and a game is stored whole."""

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        game = formsets[0].write(actor_of(request))
        form.instance.pk = game.pk

    def construct_change_message(self, *args: Any, **kwargs: Any) -> list[Any]:
        return []

    @admin.action(description="Void the selected games", permissions=["change"])
    def void(self, request: HttpRequest, queryset: QuerySet[Game]) -> None:
        games = [void_game(game, actor_of(request)) for game in queryset]
        self.message_user(request, f"Games voided: {len(games)}.")

    @admin.action(description="Restore the selected games", permissions=["change"])
    def restore(self, request: HttpRequest, queryset: QuerySet[Game]) -> None:
        games = [restore_game(game, actor_of(request)) for game in queryset.filter(status=Game.Status.VOIDED)]
        self.message_user(request, f"Games restored: {len(games)}.")

    @admin.action(description="Recompute the ratings of their modes", permissions=["change"])
    def recompute(self, request: HttpRequest, queryset: QuerySet[Game]) -> None:
        for mode in Mode.objects.filter(pk__in=queryset.values("mode")):
            recompute_ratings(mode, actor_of(request))
        self.message_user(request, "The ratings are being recomputed.")
