"""What an organizer sends, and chooses, on the way to an import."""

from typing import Any

from django import forms

from evenside.models.imports import Upload
from league.sheets.choices import ALL_WORKSHEETS
from league.sheets.limits import MAX_BYTES, check_size

# Each choice's label, and the words for its values.
SETTINGS: dict[str, tuple[str, dict[str, str]]] = {
    "date_order": (
        "Dates",
        {"day_first": "Day first", "month_first": "Month first", "year_first": "Year first"},
    ),
    "row_order": ("Order of rows", {"oldest_first": "Oldest first", "newest_first": "Newest first"}),
    "has_header": ("The first row", {"True": "Is headings", "False": "Is a game"}),
    "decimal_mark": ("Decimal mark", {".": "A point: 1.5", ",": "A comma: 1,5"}),
    "winner": ("Where no column says who won", {"first": "The first side", "last": "The last side"}),
    "sides": ("Players in unlabelled columns", {"teams": "Played in teams", "alone": "Each played alone"}),
    "team_cells": ("A cell such as “Silva, Ana”", {"split": "Is two players", "whole": "Is one player"}),
    "numbers": ("Unlabelled numbers", {"scores": "Are scores", "places": "Are places"}),
    "repeats": ("Games like ones already here", {"skip": "Are the same games", "add": "Are new games"}),
}


class UploadForm(forms.Form):
    file = forms.FileField(
        required=False, help_text="CSV, Excel, TSV or PGN, in whatever layout you keep it."
    )
    text = forms.CharField(
        label="Or paste cells",
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 4, "wrap": "off", "placeholder": "Winner, Loser\nAna, Bo"}),
    )
    kind = forms.ChoiceField(label="It holds", choices=Upload.Kind, initial=Upload.Kind.GAMES)

    def clean(self) -> None:
        file, text = self.cleaned_data.get("file"), self.cleaned_data.get("text", "").strip()
        if not self.errors and bool(file) == bool(text):
            raise forms.ValidationError("Choose a file or paste some cells: one of the two.")

    def content(self) -> tuple[str, bytes]:
        """Its name, if it has one, and its bytes."""
        if file := self.cleaned_data["file"]:
            check_size(file.size, MAX_BYTES, "bytes")
            return file.name, file.read()
        return "", self.cleaned_data["text"].encode()


class StatsForm(forms.Form):
    file = forms.FileField(
        label="MatchZy’s CSV", help_text="On the server it is MatchZy_Stats/MATCH/match_data_map0_MATCH.csv."
    )


class ChoicesForm(forms.Form):
    """Shows an upload's choices beside its preview."""

    skip_bad_rows = forms.BooleanField(required=False, label="Leave these rows out and import the rest")
    winning_score = forms.FloatField(
        required=False, label="Games are played to", help_text="Where the sheet has only the losers’ score."
    )

    def __init__(self, upload: Upload, data: Any = None) -> None:
        chosen, preview = upload.choices, upload.preview or {}
        super().__init__(data, initial=chosen)
        self.roles: dict[str, str] = chosen.get("roles", {})
        self.columns = preview.get("columns", [])
        settings = dict(SETTINGS)
        if len(worksheets := preview.get("worksheets", [])) > 1 or "worksheet" in chosen:
            settings["worksheet"] = (
                "Worksheet",
                {name: name for name in worksheets} | {ALL_WORKSHEETS: "All"},
            )
        for name, (label, words) in settings.items():
            options = [("", "Work it out"), *words.items()]
            self.fields[name] = forms.ChoiceField(label=label, choices=options, required=False)
        self.asked = [question["choice"] for question in preview.get("questions", [])]
        for question in preview.get("questions", []):
            answers = [
                (each["value"], each["label"][:1].upper() + each["label"][1:]) for each in question["answers"]
            ]
            if question["choice"] == "worksheet":
                answers = [
                    (value, label if value == ALL_WORKSHEETS else f"{value} ({label})")
                    for value, label in answers
                ]
            self.fields[question["choice"]] = forms.ChoiceField(
                label=question["text"], choices=answers, required=False, widget=forms.RadioSelect
            )
        self.setting_names = [name for name in (*settings, "winning_score") if name not in self.asked]
        self._add_columns({role["value"]: role["label"] for role in preview.get("roles", [])})
        self._add_merges(chosen.get("merges", {}), preview.get("lookalikes", []))

    def _add_columns(self, roles: dict[str, str]) -> None:
        for column in self.columns:
            self.fields[f"column_{column['index']}"] = forms.ChoiceField(
                label=column["heading"] or f"Column {column['letter']}",
                help_text=" · ".join(example[:30] for example in column["examples"]),
                choices=list((roles | {column["role"]: column["role_label"]}).items()),
                initial=column["role"],
                required=False,
            )

    def _add_merges(self, merged: dict[str, str], alike: list[dict[str, str]]) -> None:
        self.pairs = [*merged.items(), *((pair["name"], pair["other"]) for pair in alike)]
        for number, (name, other) in enumerate(self.pairs):
            self.fields[f"merge_{number}"] = forms.BooleanField(
                label=f"{name} is {other}", required=False, initial=number < len(merged)
            )

    def questions(self) -> list[forms.BoundField]:
        return [self[name] for name in self.asked]

    def settings(self) -> list[forms.BoundField]:
        return [self[name] for name in self.setting_names]

    def column_fields(self) -> list[forms.BoundField]:
        return [self[f"column_{column['index']}"] for column in self.columns]

    def merge_fields(self) -> list[forms.BoundField]:
        return [self[f"merge_{number}"] for number in range(len(self.pairs))]

    def chosen(self) -> dict[str, Any]:
        """Only the roles that the organizer changed, so that the others can follow from them."""
        values = self.cleaned_data
        chosen = {
            name: values[name]
            for name in (*self.setting_names, *self.asked)
            if values[name] not in ("", None)
        }
        if "has_header" in chosen:
            chosen["has_header"] = chosen["has_header"] == "True"
        roles = self.roles | {
            str(column["index"]): role
            for column in self.columns
            if (role := values[f"column_{column['index']}"]) not in ("", column["role"])
        }
        if chosen.get("worksheet") != self.initial.get("worksheet") and "worksheet" in self.initial:
            roles = {}
        merges = dict(pair for number, pair in enumerate(self.pairs) if values[f"merge_{number}"])
        extras = {"roles": roles, "merges": merges, "skip_bad_rows": values["skip_bad_rows"]}
        return chosen | {name: value for name, value in extras.items() if value}
