"""The captains' draft."""

from django import forms
from django.http import HttpRequest, HttpResponse

from evenside.web.lobbies import find_lobby, show, submission
from evenside.web.picking import posted_player
from evenside.web.visits import Visit, league_action, league_page
from league.errors import Refusal
from league.models import Mode, Player, Role
from matchmaking.lobbies import drafts
from matchmaking.lobbies.matchups import Captains
from matchmaking.nights.queries import live_night, players_here, shape_of
from matchmaking.nights.teams import reshuffle


class DraftForm(forms.Form):
    captains = forms.ChoiceField(
        choices=[("rating", "The best rated"), ("random", "Drawn by lot"), ("chosen", "Chosen below")],
        initial="rating",
        widget=forms.RadioSelect,
    )
    order = forms.ChoiceField(
        choices=[("snake", "Snake: A, B, B, A"), ("alternating", "Alternating: A, B, A, B")],
        initial="snake",
        widget=forms.RadioSelect,
        help_text="A snake makes up for the first pick.",
    )

    def __init__(self, data: object, mode: Mode, players: list[Player], teams: int) -> None:
        super().__init__(data)  # type: ignore[arg-type]
        choices = [("", "–"), *((player.pk, player.name) for player in players)]
        self.seats = [f"captain_{number}" for number in range(1, teams + 1)]
        for number, name in enumerate(self.seats, 1):
            label = f"{mode.team_name(number, teams)} captain"
            self.fields[name] = forms.TypedChoiceField(
                choices=choices, coerce=int, required=False, label=label
            )
        self.order_fields(["captains", *self.seats, "order"])

    @property
    def who(self) -> Captains:
        """Naming a captain counts as choosing, whatever the radio buttons say."""
        named = [self.cleaned_data[name] for name in self.seats if self.cleaned_data[name]]
        return named if named or self.cleaned_data["captains"] == "chosen" else self.cleaned_data["captains"]


@league_page(Role.ORGANIZER)
def new_draft(request: HttpRequest, visit: Visit) -> HttpResponse:
    if not (night := live_night(visit.mode)):
        return visit.redirect("make_teams")
    here = players_here(night)
    form = DraftForm(visit.posted(), night.mode, here, shape_of(night).teams_for(len(here)))
    if form.is_valid():
        options = {"captains": form.who, "snake": form.cleaned_data["order"] == "snake"}
        try:
            return show(
                visit, reshuffle(night, visit.actor, token=submission(request), seen=visit.seen, **options)
            )
        except Refusal as refusal:
            visit.show_refusal(refusal)
    return visit.render("matchmaking/new_draft.html", form=form, night=night)


@league_action(Role.PLAYER)
def pick(request: HttpRequest, visit: Visit, pk: int) -> HttpResponse:
    lobby, player = find_lobby(visit, pk), posted_player(visit, "player")
    if "undo" in request.POST:
        return show(visit, drafts.undo_pick(lobby, visit.actor, seen=visit.seen))
    if not player:
        raise Refusal("Choose a player to pick.")
    return show(visit, drafts.pick(lobby, visit.actor, player, seen=visit.seen))


@league_action(Role.ORGANIZER)
def finish(request: HttpRequest, visit: Visit, pk: int) -> HttpResponse:
    return show(visit, drafts.finish_draft(find_lobby(visit, pk), visit.actor, seen=visit.seen))
