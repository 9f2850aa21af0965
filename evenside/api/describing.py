"""Serializers for answers that are dataclasses, or their JSON, so that no field is listed twice."""

from collections.abc import Collection
from dataclasses import fields
from types import NoneType, UnionType
from typing import Any, Literal, get_args, get_origin

from rest_framework import serializers

Serializer = type[serializers.Serializer[Any]]

PLAIN_FIELDS: dict[Any, Any] = {
    bool: serializers.BooleanField,
    int: serializers.IntegerField,
    float: serializers.FloatField,
    str: serializers.CharField,
}


class Describer:
    """A dataclass within another appears as it was last described, or else as `prefix` and its own name."""

    def __init__(self, prefix: str = "") -> None:
        self._prefix, self._known = prefix, dict(PLAIN_FIELDS)

    def __call__(
        self, shape: Any, name: str = "", about: str = "", /, *, without: Collection[str] = (), **own: Any
    ) -> Serializer:
        """Each of `own` is a field's help text, or else a type or serializer field to add or use instead."""
        helps = {key: text for key, text in own.items() if isinstance(text, str)}
        kinds = {field.name: field.type for field in fields(shape) if field.name not in without}
        kinds |= {key: kind for key, kind in own.items() if key not in helps}
        body = {key: self._field(kind, help_text=helps.get(key)) for key, kind in kinds.items()}
        name = name or self._prefix + shape.__name__
        self._known[shape] = type(f"{name}Serializer", (serializers.Serializer,), body | {"__doc__": about})
        return self._known[shape]

    def _field(self, kind: Any, **options: Any) -> Any:
        if isinstance(kind, serializers.Field):
            return kind
        if isinstance(kind, UnionType):
            [only] = (each for each in get_args(kind) if each is not NoneType)
            return self._field(only, allow_null=True, **options)
        if get_origin(kind) in (list, tuple):
            return serializers.ListField(child=self._field(get_args(kind)[0]), **options)
        if get_origin(kind) is Literal:
            return serializers.ChoiceField(get_args(kind), **options)
        return (self._known.get(kind) or self(kind))(**options)


describe = Describer()
