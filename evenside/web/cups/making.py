"""Starting a cup."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse

from evenside.web.courts import CourtsField, as_typed
from evenside.web.forms import explained
from evenside.web.lobbies import submission
from evenside.web.picking import likely_players, posted_names, with_ticked_guests
from evenside.web.visits import Visit, league_page
from league.errors import Refusal
from league.forms import DayInput
from league.models import League, Player, Role
from league.names import MAX_NAME_LENGTH
from league.queries.name_lists import listed_players
from matchmaking.algorithms.cups.draws import MAX_BEST_OF, MAX_ENTRANTS, Format, check_format
from matchmaking.courts.queries import last_plan
from matchmaking.cups.entrants import SEEDINGS, Entry, drawn_entries
from matchmaking.cups.starting import MAX_DAYS_APART, CupOrder, start_cup
from matchmaking.models import CourtPlan, Cup
from matchmaking.nights.queries import ids_here, last_players

FORMATS = {
    Cup.Format.KNOCKOUT: "The best seeds get any byes",
    Cup.Format.ROUND_ROBIN: "Everyone meets everyone",
    Cup.Format.GROUPS: "The best of each group go through",
}
ENTRANTS = {
    "players": ("Players", "Each for themselves"),
    "drawn": ("Teams drawn for you", "As even as they can be"),
    "named": ("Your own teams", "Pairs or named teams that you type"),
}
TIMES = {
    "free": ("Whenever they like", "Each tie opens when it can be played"),
    "tonight": ("Tonight", "Games are called as places come free"),
    "dated": ("Over weeks", "Each round has its day"),
}
_BEST_OF = [
    (games, f"Best of {games}" if games > 1 else "One game") for games in range(1, MAX_BEST_OF + 1, 2)
]


def _radios(label: str, choices: dict[Any, tuple[str, str]]) -> forms.ChoiceField:
    widget = forms.RadioSelect({"class": "presets"})
    labels = [(code, explained(*words)) for code, words in choices.items()]
    return forms.ChoiceField(label=label, choices=labels, initial=next(iter(choices)), widget=widget)


def _count(label: str, most: int = MAX_ENTRANTS, **kwargs: Any) -> forms.IntegerField:
    return forms.IntegerField(label=label, required=False, min_value=1, max_value=most, **kwargs)


class CupForm(forms.Form):
    name = forms.CharField(max_length=MAX_NAME_LENGTH, widget=forms.TextInput({"autocomplete": "off"}))
    format = _radios("Format", {each: (each.label, about) for each, about in FORMATS.items()})
    groups = _count("Groups", help_text="Empty, groups of about four.")
    advancing = _count("Going through from each", initial=2)
    third_place = forms.BooleanField(required=False, label="Play for third place")
    twice = forms.BooleanField(required=False, label="Everyone meets twice")
    kind = _radios("Who enters?", ENTRANTS)
    team_size = _count("Players in a team")
    teams = _count("Or a number of teams")
    entrants = forms.CharField(
        label="One team to a line",
        required=False,
        max_length=50_000,
        widget=forms.Textarea({"rows": 6, "placeholder": "Lions: Ana, Bo\nCy, Di"}),
    )
    when = _radios("When?", TIMES)
    courts = CourtsField(required=False, initial=2)
    starts_on = forms.DateField(label="First round", required=False, widget=DayInput)
    days_apart = _count("Days between rounds", MAX_DAYS_APART, initial=7)
    best_of = forms.TypedChoiceField(label="A tie is", choices=_BEST_OF, coerce=int)
    final_best_of = forms.TypedChoiceField(
        label="The final is",
        choices=[("", "The same"), *_BEST_OF],
        coerce=int,
        required=False,
        empty_value=None,
    )
    seeding = forms.ChoiceField(label="Seeds", choices=list(SEEDINGS.items()))

    @property
    def cup_format(self) -> Format:
        """Without what the chosen format has no use for, which the page hides."""
        typed = self.cleaned_data
        kind = typed["format"]
        has_final, has_groups = kind != Cup.Format.ROUND_ROBIN, kind == Cup.Format.GROUPS
        return Format(
            kind=kind,
            best_of=typed["best_of"],
            final_best_of=typed["final_best_of"] if has_final else None,
            third_place=typed["third_place"] and has_final,
            twice=typed["twice"] and kind != Cup.Format.KNOCKOUT,
            groups=typed["groups"] if has_groups else None,
            advancing=typed["advancing"] or Format.advancing,
        )

    def order(self, entries: Sequence[Entry]) -> CupOrder:
        typed = self.cleaned_data
        needed = {"tonight": "courts", "dated": "starts_on"}.get(typed["when"])
        if needed and typed[needed] is None:
            raise Refusal(f"Fill in “{self.fields[needed].label}”.", code="required", field=needed)
        return CupOrder(
            name=typed["name"],
            entries=entries,
            format=self.cup_format,
            seeding=typed["seeding"],
            days_apart=typed["days_apart"] or CupOrder.days_apart,
            **({needed: typed[needed]} if needed else {}),
        )


@league_page(Role.ORGANIZER)
def new_cup(request: HttpRequest, visit: Visit) -> HttpResponse:
    mode, ticked = visit.mode, set(visit.numbers("player"))
    initial = {"team_size": mode.team_size, "kind": "players" if mode.team_size == 1 else "drawn"}
    tonight = (
        CourtPlan.objects.filter(night__in=mode.nights.live()).exclude(cup__ended_at__isnull=False).first()
    )
    if usual := tonight or last_plan(mode):
        initial["courts"] = as_typed(mode, usual.courts)
    form = CupForm(visit.posted(), initial=initial | {"starts_on": visit.league.today()})
    form.fields["courts"].label = mode.courts_word.capitalize()
    if form.is_valid():
        try:
            return visit.redirect("cup", _start(visit, form, sorted(ticked)).pk)
        except Refusal as refusal:
            # The field may be hidden, or far down the page.
            visit.show_refusal(refusal)
    wanted = request.GET.get("night", "")[:18]
    night = mode.nights.filter(pk=wanted).first() if wanted.isdecimal() else None
    if not form.is_bound:
        ticked = ids_here(night) if night else last_players(mode)
    return visit.render(
        "cups/new.html",
        form=form,
        tonight=tonight,
        players=likely_players(visit, ticked),
        ticked=ticked,
        guests=posted_names(visit, "guest"),
    )


def _start(visit: Visit, form: CupForm, ticked: Sequence[int]) -> Cup:
    typed, token = form.cleaned_data, submission(visit.request)
    if typed["kind"] == "named":
        lines = [line for line in typed["entrants"].splitlines() if line.strip()]
        check_format(form.cup_format, len(lines))
        entries = [_typed_entry(visit.league, number, line) for number, line in enumerate(lines, 1)]
        return start_cup(visit.mode, visit.actor, form.order(entries), token=token)
    with with_ticked_guests(visit, ticked) as players:
        return start_cup(visit.mode, visit.actor, form.order(_entries(visit, typed, players)), token=token)


def _entries(visit: Visit, typed: dict[str, Any], players: Sequence[Player]) -> list[Entry]:
    if typed["kind"] == "players":
        return [Entry([player]) for player in sorted(players, key=lambda player: player.key)]
    # The size comes filled in, so a number of teams is the organizer's later word.
    size = None if typed["teams"] else typed["team_size"]
    return drawn_entries(visit.mode, players, teams=typed["teams"], team_size=size)


def _typed_entry(league: League, number: int, line: str) -> Entry:
    name, _, players = line.partition(":") if ":" in line else ("", "", line)
    try:
        return Entry(listed_players(league, players)[0], name)
    except Refusal as refusal:
        raise Refusal(f"Team {number}: {refusal.message}", code=refusal.code) from None
