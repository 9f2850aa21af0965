"""A system's constants, described once so that forms, the API and the checks all follow."""

import dataclasses
from collections.abc import Mapping
from typing import Any, TypeVar

from league.errors import Refusal, listed

T = TypeVar("T")


def setting(default: T, label: str, *, low: float | None = None, high: float | None = None) -> T:
    """A field of a settings dataclass. Numbers need both bounds, which are inclusive."""
    return dataclasses.field(default=default, metadata={"label": label, "low": low, "high": high})


def parse_settings(settings_class: type[T], values: Mapping[str, Any]) -> T:
    """Check booleans and numbers. A class checks anything richer itself, in `__post_init__`."""
    fields = {field.name: field for field in dataclasses.fields(settings_class)}  # type: ignore[arg-type]
    for name, value in values.items():
        if name not in fields:
            message = f"There is no setting “{name}”. This system has {listed(fields) or 'none'}."
            raise Refusal(message, code="unknown_setting", field=name)
        _check(fields[name], value)
    return settings_class(**values)


def _check(field: dataclasses.Field[Any], value: Any) -> None:
    label, low, high = (field.metadata[key] for key in ("label", "low", "high"))
    if isinstance(field.default, bool):
        if not isinstance(value, bool):
            raise Refusal(f"“{label}” must be true or false.", code="bad_setting", field=field.name)
    elif isinstance(field.default, int | float):
        whole = isinstance(field.default, int)
        if type(value) not in ((int,) if whole else (int, float)) or not low <= value <= high:
            message = f"“{label}” must be a {'whole ' if whole else ''}number from {low:g} to {high:g}."
            raise Refusal(message, code="bad_setting", field=field.name)
