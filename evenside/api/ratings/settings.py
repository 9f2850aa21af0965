from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from evenside.api.base import LeagueViewSet
from evenside.api.describing import describe
from league.queries.leagues import find_mode
from league.services.games import recompute_ratings
from ratings.models import RatingSettings
from ratings.queries.constants import Constant, SystemStatus, preset_settings, system_status, system_statuses
from ratings.queries.ladders import freshness, official_ladder
from ratings.services import configuration
from ratings.systems.registry import SYSTEMS

_ONE_OF = f"One of {', '.join(SYSTEMS)}."


class RatingSettingsSerializer(serializers.Serializer[Any]):
    official_system = serializers.CharField(help_text=f"{_ONE_OF} It takes over when its ratings are ready.")
    system_in_use = serializers.CharField(read_only=True, help_text="The one whose ratings are up now.")
    tracked = serializers.ListField(
        child=serializers.CharField(),
        max_length=len(SYSTEMS),
        help_text="The systems to keep. The official one and the one in use stay, named or not.",
    )
    provisional_games = serializers.IntegerField(min_value=0, max_value=1000)
    inactive_days = serializers.IntegerField(min_value=1, max_value=10_000)
    up_to_date = serializers.BooleanField(read_only=True)

    def get_fields(self) -> dict[str, Any]:
        # A serializer has a `parent` and a `label` of its own, so fields of those names are added here.
        parent = serializers.CharField(
            allow_null=True, help_text="The mode that ratings are carried over from."
        )
        return super().get_fields() | {"parent": parent}


describe(Constant, "RatingConstant", default=serializers.JSONField(allow_null=True))
RatingSystemSerializer = describe(
    SystemStatus,
    "RatingSystem",
    progress="Of a long replay, from 0 to 1.",
    settings=serializers.DictField(help_text="Each constant's value in this mode."),
)


class RatingSystemEntrySerializer(serializers.Serializer[Any]):
    preset = serializers.CharField(
        required=False, help_text="Start from this preset. Left out, from what is set."
    )
    settings = serializers.DictField(
        required=False, help_text="Constants to change. SBIPR's one is `recipe`."
    )


class RatingSettingsViewSet(LeagueViewSet):
    serializer_class = RatingSettingsSerializer

    @action(detail=False, url_path="settings")
    def rating_settings(self, request: Request, slug: str) -> Response:
        return self._answer()

    @rating_settings.mapping.patch
    def change_settings(self, request: Request, slug: str) -> Response:
        changes = self.validated(RatingSettingsSerializer, partial=True)
        if changes.get("parent"):
            changes["parent"] = find_mode(self.league, changes["parent"])
        configuration.update_rating_settings(self.mode, self.actor, **changes)
        return self._answer()

    @extend_schema(request=None, responses={202: RatingSettingsSerializer})
    @action(detail=False, methods=["post"])
    def recompute(self, request: Request, slug: str) -> Response:
        """Replay every tracked system from the first game. The old ratings stay up meanwhile."""
        self.refuse_unknown()
        recompute_ratings(self.mode, self.actor)
        return self._answer(202)

    def _answer(self, status: int = 200) -> Response:
        up_to_date, settings = freshness(self.mode).up_to_date, RatingSettings.objects.get(mode=self.mode)
        facts = {
            "official_system": settings.official_system,
            "system_in_use": official_ladder(self.mode).system,
            "tracked": self.mode.ladders.values_list("system", flat=True),
            "parent": settings.parent and settings.parent.slug,
            "provisional_games": settings.provisional_games,
            "inactive_days": settings.inactive_days,
            "up_to_date": up_to_date,
        }
        return Response(RatingSettingsSerializer(facts).data, status)


class RatingSystemViewSet(LeagueViewSet):
    serializer_class = RatingSystemSerializer
    lookup_field = "system"
    lookup_value_regex = "[a-z0-9_]{1,32}"

    def list(self, request: Request, slug: str) -> Response:
        """Every system, tracked or not."""
        page = self.paginate_queryset([*system_statuses(self.mode).values()])
        return self.get_paginated_response(RatingSystemSerializer(page, many=True).data)

    def retrieve(self, request: Request, slug: str, system: str) -> Response:
        return Response(RatingSystemSerializer(system_status(self.mode, system)).data)

    @extend_schema(request=RatingSystemEntrySerializer)
    def partial_update(self, request: Request, slug: str, system: str) -> Response:
        """Track the system, and change its constants. A recipe gives the mode its stats."""
        entry, settings = self.validated(RatingSystemEntrySerializer), None
        if "preset" in entry:
            settings = preset_settings(system, entry["preset"]) | entry.get("settings", {})
        elif entry.get("settings"):
            settings = system_status(self.mode, system).settings | entry["settings"]
        configuration.track_system(self.mode, self.actor, system, settings)
        return self.retrieve(request, slug, system)

    def destroy(self, request: Request, slug: str, system: str) -> Response:
        """Stop tracking the system. Its constants are kept."""
        configuration.untrack_system(self.mode, self.actor, system)
        return Response(status=204)
