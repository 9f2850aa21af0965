"""Starting a league or a mode, and their settings."""

from collections.abc import Iterable
from typing import Any

from django import forms

from evenside.presets import PRESETS
from evenside.web.forms import FieldsOfModel, explained
from league.models import League, Mode
from league.models.leagues import MAX_TEAM_NAME_LENGTH, NAMED_TEAMS, Colour
from league.names import MAX_NAME_LENGTH


def _preset_field(label: str, first: Iterable[tuple[str, str]] = (), **options: Any) -> forms.Field:
    return forms.TypedChoiceField(
        label=label,
        choices=[*first, *((code, explained(each.title, each.summary)) for code, each in PRESETS.items())],
        coerce=PRESETS.get,
        empty_value=None,
        widget=forms.RadioSelect({"class": "presets"}),
        **options,
    )


class NewLeagueForm(FieldsOfModel):
    preset = _preset_field("What do you play?", error_messages={"required": "Choose what you play."})
    title = forms.CharField(
        label="One game that you play",
        required=False,
        max_length=MAX_NAME_LENGTH,
        widget=forms.TextInput({"placeholder": "Catan"}),
        help_text="Add others as you play them.",
    )

    class Meta:
        model = League
        fields = ["name", "time_zone", "is_public"]
        labels = {"name": "The league's name"}


class LeagueForm(FieldsOfModel):
    class Meta:
        model = League
        fields = ["name", "time_zone", "is_public", "has_titles"]


class NewModeForm(FieldsOfModel):
    LIKE_DEFAULT = "like_default"

    class Meta:
        model = Mode
        fields = ["name", "high_score_wins", "is_default"]
        help_texts = {"name": "Each mode has its own ratings: “2v2”, “Singles”, “CS 5v5”."}

    def __init__(self, data: Any, default: Mode) -> None:
        super().__init__(data)
        alike = (self.LIKE_DEFAULT, explained(f"Like {default}", "The same sizes, table and teams"))
        self.fields["preset"] = _preset_field("What is it?", [alike], initial=self.LIKE_DEFAULT)
        self.order_fields(["name", "preset"])


class ModeForm(FieldsOfModel):
    class Meta:
        model = Mode
        fields = ["name", "scoring", "high_score_wins", "team_size", "venue", "is_default"]
        widgets = {"scoring": forms.RadioSelect}
        help_texts = {"team_size": "When more are there, they take turns. Left empty, everyone plays."}

    def __init__(self, data: Any, mode: Mode) -> None:
        super().__init__(data, instance=mode)
        for number, (name, colour) in enumerate(mode.own_teams, 1):
            self.fields[f"name_{number}"] = forms.CharField(
                label=f"Team {number}",
                required=False,
                initial=name,
                max_length=MAX_TEAM_NAME_LENGTH,
                widget=forms.TextInput({"placeholder": "As its colour", "autocomplete": "off"}),
            )
            self.fields[f"colour_{number}"] = forms.ChoiceField(
                label="Colour",
                required=False,
                initial=colour,
                choices=[("", "Usual"), *Colour.choices],
                widget=forms.Select({"aria-label": f"Colour of team {number}"}),
            )

    @property
    def teams(self) -> list[tuple[forms.BoundField, forms.BoundField]]:
        return [(self[f"name_{number}"], self[f"colour_{number}"]) for number in range(1, NAMED_TEAMS + 1)]

    @property
    def basics(self) -> list[forms.BoundField]:
        return [self[name] for name in self.Meta.fields]

    @property
    def changes(self) -> dict[str, Any]:
        changes = {name: value for name, value in super().changes.items() if name in self.Meta.fields}
        for name, fields in zip(("team_names", "team_colours"), zip(*self.teams, strict=True), strict=True):
            if any(field.name in self.changed_data for field in fields):
                changes[name] = [self.cleaned_data[field.name] for field in fields]
        return changes
