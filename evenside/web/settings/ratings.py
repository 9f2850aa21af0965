"""A mode's rating systems, their constants, and its grades."""

from typing import Any

from django import forms
from django.http import Http404, HttpRequest, HttpResponse
from django.utils.html import format_html

from evenside.web.forms import FieldsOfModel
from evenside.web.settings.recipe_form import RecipeForm
from evenside.web.visits import Visit, league_action, league_page, refusals_on
from league.models import Mode, Role
from league.services import games
from ratings.models import RatingSettings
from ratings.queries.constants import SBIPR, Constant, SystemStatus, preset_settings, system_statuses
from ratings.sbipr.presets import COUNTER_STRIKE, PRESETS
from ratings.sbipr.recipe import BUILT_IN, NAME
from ratings.services import configuration

PRESET_LABELS = {
    "faf": "Forged Alliance Forever",
    "published": "As published",
    "counter_strike": "Counter-Strike",
}


class RatingsForm(FieldsOfModel):
    official_system = forms.ChoiceField(
        widget=forms.RadioSelect, help_text="It makes the teams and gives the odds."
    )
    tracked = forms.MultipleChoiceField(
        required=False,
        widget=forms.CheckboxSelectMultiple,
        label="Keep ratings by",
        help_text="Each has its own leaderboard, and SBIPR gives the grades. The official one always stays.",
    )
    parent = forms.ModelChoiceField(
        Mode.objects.none(),
        required=False,
        empty_label="No other mode",
        label="Carry ratings over from",
        help_text="A player's first game here starts from their rating in that mode.",
    )

    class Meta:
        model = RatingSettings
        fields = ["official_system", "tracked", "parent", "provisional_games", "inactive_days"]

    def __init__(self, data: Any, mode: Mode, systems: list[SystemStatus]) -> None:
        settings = RatingSettings.objects.get(mode=mode)
        tracked = [each.system for each in systems if each.tracked]
        super().__init__(data, instance=settings, initial={"tracked": tracked})
        fields: dict[str, Any] = self.fields
        about = '<span class="choice">{} <span class="help">{}</span></span>'
        fields["official_system"].choices = [
            (each.system, format_html(about, each.title, each.summary)) for each in systems
        ]
        fields["tracked"].choices = [(each.system, each.title) for each in systems]
        fields["parent"].queryset = others = mode.league.modes.exclude(pk=mode.pk)
        if not others.exists():
            del fields["parent"]


class ConstantsForm(forms.Form):
    """A field for each constant that a system's settings class describes."""

    def __init__(self, data: Any, status: SystemStatus) -> None:
        super().__init__(data, initial={name: _short(value) for name, value in status.settings.items()})
        self._settings = status.settings
        self.fields |= {constant.name: _field(constant) for constant in status.constants}

    def settings(self) -> dict[str, Any]:
        """A constant that was left alone keeps the digits that the form does not show."""
        return self._settings | {name: self.cleaned_data[name] for name in self.changed_data}


def _short(value: Any) -> Any:
    return float(f"{value:.6g}") if isinstance(value, float) else value


def _field(constant: Constant) -> forms.Field:
    if isinstance(constant.default, bool):
        return forms.BooleanField(label=constant.label, required=False)
    kind: Any = forms.IntegerField if isinstance(constant.default, int) else forms.FloatField
    about = f"{constant.name}: {constant.low:,g} to {constant.high:,g}, usually {constant.default:.4g}."
    return kind(label=constant.label, min_value=constant.low, max_value=constant.high, help_text=about)


@league_page(Role.ORGANIZER)
def rating_settings(request: HttpRequest, visit: Visit) -> HttpResponse:
    systems = list(system_statuses(visit.mode).values())
    form = RatingsForm(visit.posted(), visit.mode, systems)
    if form.is_valid():
        with refusals_on(form):
            configuration.update_rating_settings(visit.mode, visit.actor, **form.changes)
            return visit.redirect("rating_settings", message="Saved.")
    return visit.render(
        "ratings/settings.html", form=form, systems=systems, chosen=form.instance.official_system
    )


@league_action(Role.ORGANIZER)
def recompute_ratings(request: HttpRequest, visit: Visit) -> HttpResponse:
    games.recompute_ratings(visit.mode, visit.actor)
    return visit.redirect("rating_settings", message="The ratings are being recomputed from the first game.")


@league_page(Role.ORGANIZER)
def rating_system(request: HttpRequest, visit: Visit, system: str) -> HttpResponse:
    if system == SBIPR:
        return _grade_settings(visit)
    if not (status := system_statuses(visit.mode).get(system)):
        raise Http404
    if _took_preset(visit, system):
        return visit.redirect("rating_settings", message="Saved.")
    form = ConstantsForm(visit.posted(), status)
    if form.is_valid():
        with refusals_on(form):
            configuration.track_system(visit.mode, visit.actor, system, form.settings())
            return visit.redirect("rating_settings", message="Saved.")
    return visit.render("ratings/system.html", form=form, status=status, presets=_labelled(status.presets))


def _grade_settings(visit: Visit) -> HttpResponse:
    mode, saved = visit.mode, "Saved. Grades are on, and the game form asks for these stats."
    if _took_preset(visit, SBIPR):
        return visit.redirect("rating_system", SBIPR, message=saved)
    if switch := visit.request.POST.get("grades"):
        change = configuration.track_system if switch == "on" else configuration.untrack_system
        change(mode, visit.actor, SBIPR)
        return visit.redirect(
            "rating_system", SBIPR, message=f"Grades are {'on' if switch == 'on' else 'off'}."
        )
    status = system_statuses(mode)[SBIPR]
    recipe = status.settings["recipe"] or (COUNTER_STRIKE if status.tracked else _first_recipe(mode))
    form = RecipeForm(visit.posted(), recipe)
    if form.is_valid():
        with refusals_on(form):
            configuration.track_system(mode, visit.actor, SBIPR, {"recipe": form.recipe()})
            return visit.redirect("rating_system", SBIPR, message=saved)
    return visit.render("ratings/recipe.html", form=form, status=status, presets=_labelled(list(PRESETS)))


def _took_preset(visit: Visit, system: str) -> bool:
    if preset := visit.request.POST.get("preset"):
        configuration.track_system(visit.mode, visit.actor, system, preset_settings(system, preset))
    return bool(preset)


def _labelled(presets: list[str]) -> list[tuple[str, str]]:
    return [(name, PRESET_LABELS.get(name, name.capitalize())) for name in presets]


def _first_recipe(mode: Mode) -> dict[str, Any]:
    """Where no preset fits: the stats that the mode has, with wins as the one part to build on."""
    results = {"name": "results", "features": [{"name": "win_rate", "sum": {"wins": 1}}]}
    stats = [name for name in mode.stat_names if NAME.fullmatch(name) and name not in BUILT_IN]
    return {"stats": stats, "parts": [results]}
