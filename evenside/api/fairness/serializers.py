"""The reports are stored as JSON and sent as they are. These describe them, from their own dataclasses."""

from dataclasses import fields
from typing import Any

from drf_spectacular.utils import extend_schema_serializer
from rest_framework import serializers

from evenside.api.describing import PLAIN_FIELDS, Describer, Serializer
from matchmaking.analysis.fairness.flags import Flag
from matchmaking.analysis.fairness.hindsight import Estimate
from matchmaking.analysis.fairness.players import Partner, PlayerFigures
from matchmaking.analysis.fairness.report import Overview
from matchmaking.analysis.network.picture import Node
from matchmaking.analysis.network.report import Group, NetworkReport
from matchmaking.analysis.simulator.matchers import MATCHERS
from matchmaking.analysis.simulator.report import Simulation
from matchmaking.analysis.simulator.season import Scenario
from matchmaking.fairness.player_games import PlayerGame
from ratings.systems.registry import SYSTEMS

describe = Describer("Report")

# The keywords are what is added to the stored figures on their way out.
describe(Estimate, "FairnessEstimate", "The range holds the truth in over 80% of simulated leagues.")
describe(Partner, name=str)
describe(Flag, title=str, sentence=str, explanation=str)
describe(Node, name=str)
describe(Group, names=list[str])
PlayerFiguresSerializer = describe(PlayerFigures, name=str)


def _answer(title: str, shape: Any, **more: Any) -> Serializer:
    return extend_schema_serializer(many=False)(describe(shape, title, **more, up_to_date=bool))


FairnessSerializer = _answer("Fairness", Overview, games_left_out=bool)
PlayerFairnessSerializer = _answer("PlayerFairness", PlayerFigures, name=str, latest_games=list[PlayerGame])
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
                else PLAIN_FIELDS[field.type](**options)
            )
        return found
