"""The form for how a mode's table is counted and ranked."""

import re
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse

from evenside.web.forms import FieldsOfModel
from evenside.web.visits import Visit, league_page, refusals_on
from league.models import Role
from league.numbers import format_number, parse_number
from league.services.changes import writing
from ratings.models import TableRules
from ratings.queries.table_rules import rules_of, share_their_rules
from ratings.services.table_rules import set_table_rules

TIE_BREAKS_OFFERED = 3


class TableRulesForm(FieldsOfModel):
    class Meta:
        model = TableRules
        fields = [name for name in TableRules.CHOSEN_FIELDS if name not in ("tie_breaks", "place_points")]

    place_points = forms.CharField(
        label="Points by place",
        required=False,
        max_length=1000,
        widget=forms.TextInput({"placeholder": "5, 3, 2, 1", "autocomplete": "off"}),
        help_text="For games of three or more, from first place on. "
        "Left empty, first place is a win and the rest lose.",
    )
    for_past_seasons = forms.BooleanField(
        required=False,
        label="Use these rules for the seasons that have ended too",
        help_text="Their champions may then change.",
    )
    for_every_title = forms.BooleanField(required=False, label="Use these rules for every title")

    def __init__(self, data: Any, rules: TableRules) -> None:
        super().__init__(data, instance=rules)
        self.slots = [f"tie_break_{n}" for n in range(max(TIE_BREAKS_OFFERED, len(rules.tie_breaks)))]
        choices = [("", "Nothing: it is shared"), *TableRules.TieBreak.choices]
        for number, name in enumerate(self.slots):
            label = "And then by" if number else "If level, by"
            self.fields[name] = forms.ChoiceField(choices=choices, required=False, label=label)
        self.initial.update(zip(self.slots, rules.tie_breaks, strict=False))
        for name in ("win_points", "draw_points", "loss_points"):
            self.initial[name] = format_number(getattr(rules, name))
        self.initial["place_points"] = ", ".join(map(format_number, rules.place_points))

    def clean_place_points(self) -> list[float | None]:
        points = [
            parse_number(text, ".") for text in re.findall(r"[^,;\s]+", self.cleaned_data["place_points"])
        ]
        if None in points:
            raise forms.ValidationError("Give numbers with commas between them, such as 5, 3, 1.5.")
        return points

    @property
    def tie_break_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in self.slots]

    @property
    def changes(self) -> dict[str, Any]:
        apart = (*self.slots, "for_every_title")
        chosen = {name: value for name, value in self.cleaned_data.items() if name not in apart}
        return chosen | {
            "tie_breaks": [self.cleaned_data[name] for name in self.slots if self.cleaned_data[name]]
        }


@league_page(Role.ORGANIZER)
def table_rules(request: HttpRequest, visit: Visit) -> HttpResponse:
    form, seasons = TableRulesForm(visit.posted(), rules_of(visit.mode)), list(visit.league.seasons.all())
    if form.is_valid():
        with refusals_on(form), writing(visit.league):
            for mode in visit.modes if form.cleaned_data["for_every_title"] else [visit.mode]:
                set_table_rules(mode, visit.actor, **form.changes)
            return visit.redirect("table", message="Saved.")
    # Ticked unasked only where it would overwrite no title's own rules.
    form.initial["for_every_title"] = visit.is_overall and share_their_rules(visit.modes)
    return visit.render(
        "tables/rules.html",
        form=form,
        has_past=any(season.has_ended for season in seasons),
        apart=[season for season in seasons if season.rank_by and not season.has_ended],
    )
