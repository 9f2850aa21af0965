"""What an organizer sends, and chooses, on the way to an import."""

import json
from collections.abc import Iterator
from typing import Any

from django import forms
from django.utils.text import capfirst

from evenside.models.imports import Upload
from league.names import MAX_NAME_LENGTH, name_key
from league.sheets.choices import ALL_CORRECTIONS, ALL_WORKSHEETS, LAYOUTS
from league.sheets.limits import MAX_BYTES, check_size

# Each choice's label, and the words for its values.
SETTINGS: dict[str, tuple[str, dict[str, str]]] = {
    "high_score_wins": ("Which score wins", {"True": "The high score", "False": "The low score, as in golf"}),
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
    "doubtful_rows": (
        "Rows that may be corrections",
        {"correct": "Are corrections", "add": "Are other games", "keep": "Change nothing"},
    ),
}
# These mean nothing until they have been asked, and are then kept among the settings.
ANSWERS: dict[str, tuple[str, dict[str, str]]] = {
    "unused_results": (
        "A column that may be a result",
        {"use": "Is one", "loser": "Names the loser", "ignore": "Is not"},
    ),
    "lone_score": (
        "The one score",
        {"winners": "Is the winners’", "losers": "Is the losers’", "ignore": "Is left out"},
    ),
    "fixed_score": ("A score that never varies", {"ignore": "Is left out", "keep": "Is the score"}),
    "odd_names": ("Names that look wrong", {"skip": "Are left out", "keep": "Are players"}),
    "same_winner": ("Results that are all alike", {"keep": "Are right"}),
    "unreadable": ("A column that cannot be read", {"ignore": "Is left out"}),
}
POINTERS = ("players_in", "result_in")
PLAIN_QUESTIONS = ("layout", *POINTERS)
TRUE_OR_FALSE = ("has_header", "high_score_wins")
CORRECTION_ANSWERS = {"correct": "Correct the game", "keep": "Keep it as it is", "add": "Add as another game"}


class UploadForm(forms.Form):
    file = forms.FileField(
        required=False, help_text="A sheet in whatever layout you keep it, PGN, or a BG Stats export."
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


class TicksField(forms.MultipleChoiceField):
    """Each tick's value says what it is, so it holds even if another device has changed the list."""

    widget = forms.CheckboxSelectMultiple

    def valid_value(self, value: str) -> bool:
        return "\0" not in value


class MergesField(TicksField):
    def clean(self, value: Any) -> dict[str, str]:
        try:
            return dict(map(json.loads, super().clean(value)))
        except (TypeError, ValueError, RecursionError):
            raise forms.ValidationError("Tick the names to merge again.") from None


class LettersField(TicksField):
    def prepare_value(self, value: Any) -> Any:
        return value.split(",") if isinstance(value, str) else value

    def clean(self, value: Any) -> str:
        return ",".join(super().clean(value))


class ChoicesForm(forms.Form):
    """Shows an upload's choices beside its preview. Those that it does not show stay as they are."""

    seen = forms.CharField(required=False, widget=forms.HiddenInput)
    merge = MergesField(required=False, label="One person, spelt two ways? Tick to merge.")
    new_people = TicksField(required=False)
    skip_bad_rows = forms.BooleanField(required=False, label="Leave these rows out and import the rest")
    layout = forms.ChoiceField(
        required=False,
        label="What is one row?",
        choices=[*((value, capfirst(words)) for value, words in LAYOUTS.items()), ("", "Work it out")],
        widget=forms.RadioSelect,
    )
    players_in = LettersField(
        required=False, label="Who played?", help_text="Tick every column that names players."
    )
    result_in = LettersField(
        required=False,
        label="Who won?",
        help_text="Tick the columns of scores, places or winners, or none if the winners come first.",
    )
    kept_by = forms.CharField(required=False, label="Whose games these are", max_length=MAX_NAME_LENGTH)
    winning_score = forms.FloatField(
        required=False, label="Games are played to", help_text="Where the sheet has only the losers’ score."
    )

    def __init__(self, upload: Upload, data: Any = None) -> None:
        chosen, preview = upload.choices, upload.preview or {}
        super().__init__(data, initial=chosen | {"seen": upload.seen})
        self.before: dict[str, Any] = chosen
        self.roles: dict[str, str] = chosen.get("roles", {})
        self.columns = preview.get("columns", [])
        settings = SETTINGS | ANSWERS
        if len(worksheets := preview.get("worksheets", [])) > 1 or "worksheet" in chosen:
            settings["worksheet"] = (
                "Worksheet",
                {name: name for name in worksheets} | {ALL_WORKSHEETS: "All"},
            )
        for name, (label, words) in settings.items():
            best = "high" if upload.mode.high_score_wins else "low"
            usual = (
                f"As in {upload.mode.name}: the {best} score" if name == "high_score_wins" else "Work it out"
            )
            options = [("", usual), *words.items()]
            self.fields[name] = forms.ChoiceField(label=label, choices=options, required=False)
        self._add_questions(preview.get("questions", []))
        self.setting_names = [n for n in (*settings, "kept_by", "winning_score") if n not in self.asked]
        ticks = [(c["letter"], _called(c)) for c in self.columns if c["examples"]]
        for name in POINTERS:
            self._offer(name, ticks)
        self._add_columns({role["value"]: role["label"] for role in preview.get("roles", [])})
        self._add_merges(chosen.get("merges", {}), preview.get("lookalikes", []))
        self._add_corrections(chosen.get("corrections", {}), preview.get("corrections", []))
        self.resolved = [each for each in preview.get("resolved", []) if each["reason"] != "merge"]
        self._offer(
            "new_people", [(each["name"], f"No, {each['name']} is a new person") for each in self.resolved]
        )
        self.initial["new_people"] = [each["name"] for each in self.resolved if each["is_new_person"]]
        self.may_skip = preview.get("may_skip") or "skip_bad_rows" in chosen
        # It decides every winner, so it is not hidden among the other settings.
        self.shows_scoring = (
            bool(preview.get("has_scores"))
            and not preview.get("is_misread")
            and "high_score_wins" not in self.asked
        )

    def _add_questions(self, questions: list[dict[str, Any]]) -> None:
        """The plain ones have fields of their own, which stay in view once they are answered."""
        plain = [each for each in questions if each["choice"] in PLAIN_QUESTIONS]
        self.asks_layout = bool(plain)
        # "Is that right?" has no answer but yes, so the way to say no is at hand.
        is_in_doubt = any(len(each["answers"]) == 1 and each["choice"] != "kept_by" for each in questions)
        self.is_layout_open = bool(plain or is_in_doubt or self.before.keys() & set(PLAIN_QUESTIONS))
        self.shows_rows = bool(self.columns) and bool(questions or self.is_layout_open)
        self.asked = [each["choice"] for each in questions if each not in plain]
        for question in (each for each in questions if each not in plain):
            if question["choice"] == "kept_by":
                self.fields["kept_by"].label = question["text"]
                continue
            answers = [(each["value"], _worded(question["choice"], **each)) for each in question["answers"]]
            self.fields[question["choice"]] = forms.ChoiceField(
                label=question["text"], choices=answers, required=False, widget=forms.RadioSelect
            )

    def _add_columns(self, roles: dict[str, str]) -> None:
        """A guessed role is sent as nothing, so that an earlier guess never passes for the organizer's."""
        for column in self.columns:
            chosen, options = (
                self.roles.get(str(column["index"])),
                roles | {column["role"]: column["role_label"]},
            )
            if not (chosen or self.is_bound):
                del options[column["role"]]
            self.fields[f"column_{column['index']}"] = forms.ChoiceField(
                label=column["heading"] or f"Column {column['letter']}",
                help_text=" · ".join(example[:30] for example in column["examples"]),
                choices=[("", "Work it out" if chosen else column["role_label"]), *options.items()],
                initial=chosen,
                required=False,
            )

    def _add_merges(self, merged: dict[str, str], alike: list[dict[str, str]]) -> None:
        pairs = [*merged.items(), *((pair["name"], pair["other"]) for pair in alike)]
        # In one order whichever are ticked, so that none moves from under a finger.
        self._offer("merge", [(json.dumps(pair), f"{pair[0]} is {pair[1]}") for pair in sorted(set(pairs))])
        self.initial["merge"] = [json.dumps(pair) for pair in merged.items()]
        self.has_merges = bool(pairs)

    def _add_corrections(self, answers: dict[str, str], offered: list[dict[str, Any]]) -> None:
        """An empty value follows the suggestion, whatever other choices make of that."""
        self.offered = offered
        usual = {
            str(each["game"]): CORRECTION_ANSWERS.get(each["usual_answer"], "Choose…") for each in offered
        }
        labels = {str(each["game"]): f"Line {each['line']}" for each in offered}
        if len(offered) > 1 or ALL_CORRECTIONS in answers:
            usual[ALL_CORRECTIONS], labels[ALL_CORRECTIONS] = "As each one says", "All of them"
        self.corrections = list(usual)
        for game, suggestion in usual.items():
            others = [
                (answer, words)
                for answer, words in CORRECTION_ANSWERS.items()
                if self.is_bound or words != suggestion or answer == answers.get(game)
            ]
            self.fields[f"correction_{game}"] = forms.ChoiceField(
                label=labels[game],
                choices=[("", suggestion), *others],
                initial=answers.get(game),
                required=False,
            )

    def _offer(self, name: str, choices: list[tuple[str, str]]) -> None:
        field = self.fields[name]
        assert isinstance(field, TicksField)
        field.choices = choices

    def questions(self) -> list[forms.BoundField]:
        return [self[name] for name in self.asked]

    def pointers(self) -> list[forms.BoundField]:
        return [self[name] for name in POINTERS]

    def settings(self) -> list[forms.BoundField]:
        unshown = {*ANSWERS, "kept_by"} - self.before.keys()
        if self.shows_scoring:
            unshown.add("high_score_wins")
        return [self[name] for name in self.setting_names if name not in unshown]

    def column_fields(self) -> list[forms.BoundField]:
        return [self[f"column_{column['index']}"] for column in self.columns]

    def resolved_names(self) -> Iterator[tuple[dict[str, Any], Any]]:
        return zip(self.resolved, self["new_people"], strict=True)

    def correction_fields(self) -> list[tuple[dict[str, Any], forms.BoundField]]:
        return [(each, self[f"correction_{each['game']}"]) for each in self.offered]

    def all_corrections(self) -> forms.BoundField | None:
        return self[f"correction_{ALL_CORRECTIONS}"] if ALL_CORRECTIONS in self.corrections else None

    def chosen(self) -> dict[str, Any]:
        """Only the roles that the organizer changed, so that the others can follow from them."""
        values = self.cleaned_data
        names = (*self.setting_names, *self.asked, *PLAIN_QUESTIONS)
        chosen = self.before | {name: values[name] for name in names}
        chosen = {name: value for name, value in chosen.items() if value not in ("", None)}
        chosen |= {name: chosen[name] == "True" for name in TRUE_OR_FALSE if name in chosen}
        roles = self.roles | {str(c["index"]): values[f"column_{c['index']}"] for c in self.columns}
        roles = {index: role for index, role in roles.items() if role}
        if self._has_other_columns(chosen):
            roles, chosen = {}, {name: value for name, value in chosen.items() if name not in POINTERS}
        answers = self.before.get("corrections", {}) | {
            game: values[f"correction_{game}"] for game in self.corrections
        }
        shown = {name_key(each["name"]) for each in self.resolved}
        unshown = [name for name in self.before.get("new_people", []) if name_key(name) not in shown]
        extras = {
            "roles": roles,
            "merges": values["merge"],
            "new_people": sorted({*unshown, *values["new_people"]}),
            "corrections": {game: answer for game, answer in answers.items() if answer},
            "skip_bad_rows": values["skip_bad_rows"],
        }
        return {name: value for name, value in (chosen | extras).items() if value or name not in extras}

    def _has_other_columns(self, chosen: dict[str, Any]) -> bool:
        """Whether what was said of the columns on show would now be said of others."""
        is_turned, was_turned = (each.get("layout") == "column_per_game" for each in (chosen, self.before))
        is_moved = "worksheet" in self.before and chosen.get("worksheet") != self.before["worksheet"]
        return is_moved or is_turned != was_turned


def _called(column: dict[str, Any]) -> str:
    return f"{column['letter']} · {(column['heading'] or column['examples'][0])[:24]}"


def _worded(choice: str, value: str, label: str) -> str:
    if choice == "worksheet" and value != ALL_WORKSHEETS:
        return f"{value} ({label})"
    return capfirst(label)
