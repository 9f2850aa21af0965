"""The reports are stored as JSON and sent as they are. These describe them, from their own dataclasses."""

from dataclasses import fields
from functools import cache
from types import NoneType, UnionType
from typing import Any, get_args, get_origin

from drf_spectacular.utils import extend_schema_serializer
from rest_framework import serializers

from matchmaking.analysis.fairness.flags import Flag
from matchmaking.analysis.fairness.players import Partner, PlayerFigures
from matchmaking.analysis.fairness.report import Overview
from matchmaking.analysis.network.picture import Node
from matchmaking.analysis.network.report import Group, NetworkReport
from matchmaking.analysis.simulator.matchers import MATCHERS
from matchmaking.analysis.simulator.report import Simulation
from matchmaking.analysis.simulator.season import Scenario
from matchmaking.fairness.player_games import PlayerGame
from ratings.systems.registry import SYSTEMS

Serializer = type[serializers.Serializer[Any]]

_PLAIN: dict[Any, Any] = {
    bool: serializers.BooleanField,
    int: serializers.IntegerField,
    float: serializers.FloatField,
    str: serializers.CharField,
}
# What is added to the stored figures on their way out.
_ADDED: dict[Any, dict[str, Any]] = {
    Overview: {"games_left_out": bool},
    PlayerFigures: {"name": str},
    Partner: {"name": str},
    Flag: {"title": str, "sentence": str, "explanation": str},
    Node: {"name": str},
    Group: {"names": tuple[str, ...]},
}


@cache
def described(shape: Any) -> Serializer:
    return _serializer(f"Report{shape.__name__}", _kinds(shape))


def _kinds(shape: Any) -> dict[str, Any]:
    return {field.name: field.type for field in fields(shape)} | _ADDED.get(shape, {})


def _serializer(name: str, kinds: dict[str, Any]) -> Serializer:
    return type(f"{name}Serializer", (serializers.Serializer,), {key: _field(kinds[key]) for key in kinds})


def _field(kind: Any, **options: Any) -> Any:
    if isinstance(kind, UnionType):
        [only] = (each for each in get_args(kind) if each is not NoneType)
        return _field(only, allow_null=True)
    if get_origin(kind) is tuple:
        return serializers.ListField(child=_field(get_args(kind)[0]), **options)
    return (_PLAIN.get(kind) or described(kind))(**options)


def _answer(name: str, shape: Any, **more: Any) -> Serializer:
    return extend_schema_serializer(many=False)(
        _serializer(name, _kinds(shape) | more | {"up_to_date": bool})
    )


FairnessSerializer = _answer("Fairness", Overview)
PlayerFairnessSerializer = _answer("PlayerFairness", PlayerFigures, latest_games=tuple[PlayerGame, ...])
NetworkSerializer = _answer("Network", NetworkReport)
SimulationSerializer = _answer("Simulation", Simulation, system=str, scenario=Scenario)


@extend_schema_serializer(many=False)
class ReportUnderWaySerializer(serializers.Serializer[Any]):
    """The report is being worked out. Ask again in a second."""

    progress = serializers.FloatField(help_text="From 0 to 1.")


class ScopeSerializer(serializers.Serializer[Any]):
    season = serializers.IntegerField(
        required=False, min_value=1, max_value=2**53, help_text="A season's id."
    )
    since = serializers.DateField(required=False, help_text="The first day.")
    until = serializers.DateField(required=False, help_text="The last day.")


class ScenarioQuerySerializer(serializers.Serializer[Any]):
    system = serializers.ChoiceField(list(SYSTEMS), required=False, help_text="Left out, the official one.")

    def get_fields(self) -> dict[str, Any]:
        found = super().get_fields()
        for field in fields(Scenario):
            about = field.metadata
            options = {"default": field.default, "help_text": about["label"]}
            if about["low"] is not None:
                options |= {"min_value": about["low"], "max_value": about["high"]}
            found[field.name] = (
                serializers.ChoiceField(list(MATCHERS), **options)
                if field.name == "matcher"
                else _PLAIN[field.type](**options)
            )
        return found
