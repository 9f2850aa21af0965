from typing import Any

from django.http import FileResponse
from django.shortcuts import get_object_or_404
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request

from evenside.api.base import LeagueViewSet
from evenside.transfer import downloads, exporting
from league.models import Role
from ratings.queries.tallies import Scope

SHEETS = {(200, kind.partition(";")[0]): OpenApiTypes.BINARY for kind in exporting.CONTENT_TYPES.values()}


class GamesFileSerializer(serializers.Serializer[Any]):
    file_format = serializers.ChoiceField(list(exporting.CONTENT_TYPES), default="csv")


class StandingsFileSerializer(GamesFileSerializer):
    season = serializers.IntegerField(required=False, min_value=1, max_value=2**62, help_text="Its id.")
    rank_by = serializers.CharField(default="", allow_blank=True, help_text="As in `table/`.")
    overall = serializers.BooleanField(default=False, help_text="All modes together.")


class ExportViewSet(LeagueViewSet):
    roles = {"archive": Role.ORGANIZER}

    def perform_content_negotiation(self, request: Request, force: bool = False) -> Any:
        """The file's type is set by the query, and a refusal is JSON, so `Accept: text/csv` must not fail."""
        return super().perform_content_negotiation(request, force=True)

    @extend_schema(parameters=[GamesFileSerializer], responses=SHEETS)
    @action(detail=False)
    def games(self, request: Request, slug: str) -> FileResponse:
        """The mode's games file."""
        return downloads.download_games(self.mode, self.validated(GamesFileSerializer)["file_format"])

    @extend_schema(parameters=[StandingsFileSerializer], responses=SHEETS)
    @action(detail=False)
    def standings(self, request: Request, slug: str) -> FileResponse:
        query = self.validated(StandingsFileSerializer)
        season = (
            get_object_or_404(self.league.seasons.all(), pk=query["season"]) if "season" in query else None
        )
        scope = Scope(self.league, None if query["overall"] else self.mode, season)
        return downloads.download_standings(scope, query["file_format"], query["rank_by"])

    @extend_schema(responses=OpenApiTypes.OBJECT)
    @action(detail=False)
    def archive(self, request: Request, slug: str) -> FileResponse:
        """The whole league, without accounts or secrets. To restore it, upload it to an empty league."""
        return downloads.download_archive(self.league)
