"""A night on several courts: setting them up, rounds, breaks and the schedule."""

import re
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse

from evenside.presenters.courts import view_courts
from evenside.web.forms import explained
from evenside.web.nights import WISH_REFUSALS, find_night
from evenside.web.picking import posted_player
from evenside.web.visits import Visit, league_action, league_page, refusals_on
from league.errors import Refusal
from league.models import Mode, Role
from matchmaking.algorithms.request import MAX_TEAMS
from matchmaking.algorithms.rotation.request import MAX_COURTS, MAX_ROUNDS, MAX_TEAM_SIZE
from matchmaking.courts import plans, rounds
from matchmaking.courts.following import fill_now
from matchmaking.courts.queries import last_plan
from matchmaking.models import CourtPlan, Cup, Night
from matchmaking.models.courts import MAX_TOTAL
from matchmaking.nights.queries import ids_here, live_night

Way = CourtPlan.Way
WAYS = {
    Way.MIXER: "New partners every round, at even odds",
    Way.STANDING: "Those close in tonight's table share a game",
    Way.UP_AND_DOWN: "Winners move up, and losers down",
    Way.OPEN_PLAY: "No rounds: whoever has waited longest goes on",
    Way.ROTA: "Three or more even teams, who all meet",
    Way.WINNER_STAYS: "Three or more even teams; the losers come off",
    Way.CUP: "Its games go on as places come free",
}


class CourtsField(forms.CharField):
    def __init__(self, **kwargs: Any) -> None:
        about = "How many, or their names, such as “Centre, 5, 6”."
        super().__init__(
            max_length=2000, help_text=about, widget=forms.TextInput({"autocomplete": "off"}), **kwargs
        )

    def clean(self, value: Any) -> Any:
        text = super().clean(value)
        if re.fullmatch("[0-9]{1,9}", text):
            return int(text)
        # Numbers alone need no commas.
        names = text.split() if re.fullmatch(r"[0-9\s]+", text) else re.split("[,;]", text)
        return [name for name in names if name.strip()] if text else None


class CourtsForm(forms.Form):
    way = forms.ChoiceField(label="How do you play?", widget=forms.RadioSelect({"class": "presets"}))
    courts = CourtsField()
    team_size = forms.IntegerField(
        label="Players in a team", required=False, min_value=1, max_value=MAX_TEAM_SIZE
    )
    teams = forms.IntegerField(
        label="Number of teams",
        required=False,
        min_value=3,
        max_value=MAX_TEAMS,
        help_text="Empty, as many as are needed.",
    )
    total = forms.IntegerField(
        label="Points in a game",
        required=False,
        min_value=1,
        max_value=MAX_TOTAL,
        help_text="For games to a fixed total, such as 24. One score then gives the other.",
    )
    rounds = forms.IntegerField(
        required=False,
        min_value=1,
        max_value=MAX_ROUNDS,
        help_text="With a number, a mixer has a whole schedule to print.",
    )
    cup = forms.ModelChoiceField(Cup.objects.none(), required=False, empty_label=None)

    def __init__(self, visit: Visit, night: Night, plan: CourtPlan | None, headcount: int) -> None:
        super().__init__(visit.posted(), initial=_initial(night, plan, headcount))
        fields: dict[str, Any] = self.fields
        fields["cup"].queryset = cups = night.mode.cups.filter(ended_at=None)
        fields["way"].choices = [
            (way, explained(way.label, about)) for way, about in WAYS.items() if way != Way.CUP or cups
        ]
        fields["courts"].label = night.mode.courts_word.capitalize()

    @property
    def choices(self) -> dict[str, Any]:
        """Without what the chosen way has no use for, which the page hides."""
        typed, way = self.cleaned_data, CourtPlan(way=self.cleaned_data["way"])
        is_used = {"rounds": way.has_rounds, "teams": way.has_teams, "cup": way.way == Way.CUP}
        return {name: value if is_used.get(name, True) else None for name, value in typed.items()}


@league_page(Role.ORGANIZER)
def set_courts(request: HttpRequest, visit: Visit) -> HttpResponse:
    if (night := live_night(visit.mode)) is None:
        return visit.redirect("make_teams")
    plan, headcount = CourtPlan.objects.filter(night=night).first(), len(ids_here(night))
    form = CourtsForm(visit, night, plan, headcount)
    if form.is_valid():
        with refusals_on(form):
            plans.set_courts(night, visit.actor, **form.choices)
            fill_now(night)
            if "start" in request.POST and CourtPlan(way=form.cleaned_data["way"]).has_rounds:
                rounds.next_round(night, visit.actor, number=1, anyway=True)
            return (
                visit.redirect("court_schedule", night.pk)
                if "schedule" in request.POST
                else visit.redirect("night")
            )
    return visit.render("courts/form.html", form=form, night=night, plan=plan, headcount=headcount)


@league_action(Role.ORGANIZER)
def run_courts(request: HttpRequest, visit: Visit, pk: int) -> HttpResponse:
    night, actor, posted = find_night(visit, pk), visit.actor, request.POST
    try:
        if number := visit.numbers("round"):
            rounds.next_round(night, actor, number=number[0], anyway="anyway" in posted)
        elif "redraw" in posted:
            rounds.draw_again(night, actor, seen=visit.seen)
        elif "drop" in posted:
            plans.drop_courts(night, actor)
        elif "new_teams" in posted:
            plans.set_courts(night, actor, new_teams=True, seen=visit.seen)
        elif "paused" in posted:
            plans.set_courts(night, actor, is_paused=posted["paused"] == "1")
        elif (player := posted_player(visit, "player")) and (team := visit.numbers("team")):
            plans.move_to_team(night, actor, player, team[0])
    except Refusal as refusal:
        visit.show_refusal(refusal)
        return visit.redirect("wishes" if refusal.code in WISH_REFUSALS else "night")
    fill_now(night)
    return visit.redirect("night")


@league_action(Role.PLAYER)
def rest(request: HttpRequest, visit: Visit, pk: int) -> HttpResponse:
    is_resting = "back" not in request.POST
    player = visit.actor.acting_for(posted_player(visit, "rest" if is_resting else "back"))
    plans.set_resting(find_night(visit, pk), visit.actor, player, is_resting)
    return visit.back("night")


@league_page(is_shared=True)
def schedule(request: HttpRequest, visit: Visit, pk: int) -> HttpResponse:
    night = find_night(visit, pk)
    if (courts := view_courts(night, visit.actor)) is None:
        return visit.redirect("night_recap", pk)
    return visit.render("courts/schedule.html", night=night, courts=courts)


def _initial(night: Night, plan: CourtPlan | None, headcount: int) -> dict[str, Any]:
    """As tonight, or as last time. A first night gets what its mode suggests."""
    mode = night.mode
    if (usual := plan or last_plan(mode)) is None:
        filled = min(max(headcount // (2 * (mode.team_size or headcount or 1)), 1), MAX_COURTS)
        return {
            "way": Way.MIXER if mode.team_size else Way.ROTA,
            "courts": filled,
            "team_size": mode.team_size,
        }
    initial = forms.model_to_dict(
        usual, ["way", "team_size", "total", "rounds", *["teams", "cup"] * bool(plan)]
    )
    return initial | {"courts": as_typed(mode, usual.courts)}


def as_typed(mode: Mode, courts: list[str]) -> str:
    return str(len(courts)) if courts == plans.court_names(mode, len(courts)) else ", ".join(courts)
