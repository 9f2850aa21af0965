"""A mode's stats and weights as rows of plain fields."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from django import forms

from league.errors import Refusal
from ratings.sbipr import notation
from ratings.sbipr.recipe import MOST_FEATURES, MOST_PARTS

# Room for the most stats that a recipe can have, at the longest names.
MOST_TEXT = 4000


@dataclass(frozen=True)
class Row:
    """A part or a feature. A spare one is empty, and folded away on the page."""

    fields: list[forms.BoundField]
    is_spare: bool
    features: Sequence["Row"] = ()


def _text(label: str, initial: str, help_text: str = "", **attributes: Any) -> forms.CharField:
    widget = (forms.Textarea if "rows" in attributes else forms.TextInput)(
        {"autocapitalize": "none"} | attributes
    )
    return forms.CharField(
        label=label, initial=initial, help_text=help_text, required=False, max_length=MOST_TEXT, widget=widget
    )


def _weight(label: str, initial: float | None) -> forms.FloatField:
    return forms.FloatField(
        label=label, initial=initial, required=False, widget=forms.NumberInput({"placeholder": 1})
    )


class RecipeForm(forms.Form):
    """Has a row for each part and feature that was stored or posted, and one spare of each."""

    def __init__(self, data: Any, recipe: Mapping[str, Any]) -> None:
        super().__init__(data)
        self.fields["stats"] = _text(
            "Stats that you record",
            ", ".join(recipe["stats"]),
            "With commas between. The game form asks for each. Games and wins are counted for you.",
            rows=3,
        )
        self.fields["limits"] = _text(
            "Limits",
            "\n".join(map(notation.write_limit, recipe.get("limits", []))),
            "One a line, such as “goals <= shots”. A player's stats that break one are left out.",
            rows=3,
        )
        self.fields["may_be_negative"] = _text(
            "Stats that may be negative",
            ", ".join(recipe.get("may_be_negative", [])),
            "A negative value of any other stat is taken for a mistake.",
        )
        self.parts = [self._part(*each) for each in self._slots("part", recipe["parts"], MOST_PARTS)]

    def clean(self) -> dict[str, Any]:
        for feature in (feature for part in self.parts for feature in part.features):
            self._read(feature.fields[1].name, lambda text: notation.read_sum(text) if text else None)
        self._read(
            "limits", lambda text: [notation.read_limit(line) for line in text.splitlines() if line.strip()]
        )
        return self.cleaned_data

    def recipe(self) -> dict[str, Any]:
        """As typed. The service judges whether it makes sense."""
        data = self.cleaned_data
        return {
            "stats": notation.read_names(data["stats"]),
            "parts": [each for part in self.parts if (each := self._typed_part(part))],
            "limits": data["limits"],
            "may_be_negative": notation.read_names(data["may_be_negative"]),
        }

    def _slots(
        self, prefix: str, stored: Sequence[Any], most: int
    ) -> Iterator[tuple[str, Mapping[str, Any]]]:
        for index in range(most):
            key = f"{prefix}-{index}"
            if f"{key}-name" in self.data if self.is_bound else index <= len(stored):
                yield key, stored[index] if index < len(stored) else {}

    def _part(self, key: str, part: Mapping[str, Any]) -> Row:
        own = self._row(
            key,
            name=_text("Part", part.get("name", "")),
            weight=_weight("Weight in the grade", part.get("weight")),
        )
        features = [
            self._feature(*each) for each in self._slots(key, part.get("features", []), MOST_FEATURES)
        ]
        return Row(own.fields, own.is_spare and all(feature.is_spare for feature in features), features)

    def _feature(self, key: str, feature: Mapping[str, Any]) -> Row:
        summed = notation.write_sum(feature.get("sum", {}))
        rows = {"rows": 3} if len(summed) > 40 else {}
        return self._row(
            key,
            name=_text("Feature", feature.get("name", "")),
            sum=_text("Adds up", summed, "", placeholder="goals + 0.5 assists", **rows),
            per=_text("Per", feature.get("per", ""), placeholder="games"),
            weight=_weight("Weight", feature.get("weight")),
        )

    def _row(self, key: str, **fields: forms.Field) -> Row:
        self.fields |= {f"{key}-{name}": field for name, field in fields.items()}
        bound = [self[f"{key}-{name}"] for name in fields]
        return Row(bound, not any(field.value() for field in bound))

    def _read(self, name: str, parse: Any) -> None:
        try:
            self.cleaned_data[name] = parse(self.cleaned_data.get(name, ""))
        except Refusal as refusal:
            self.add_error(name, refusal.message)

    def _typed(self, row: Row) -> dict[str, Any]:
        """The row's filled-in fields, by their keys in a recipe."""
        values = {field.name.rpartition("-")[2]: self.cleaned_data[field.name] for field in row.fields}
        return {
            key: notation.read_name(value) if isinstance(value, str) else value
            for key, value in values.items()
            if value not in (None, "")
        }

    def _typed_part(self, part: Row) -> dict[str, Any] | None:
        """What has no name takes that of its first stat."""
        typed = [feature for feature in map(self._typed, part.features) if "sum" in feature]
        features = [{"name": next(iter(feature["sum"]))} | feature for feature in typed]
        return (
            {"name": features[0]["name"]} | self._typed(part) | {"features": features} if features else None
        )
