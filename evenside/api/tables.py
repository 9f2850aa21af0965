"""The table, its rules, and the honours of seasons that have ended."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from evenside.api.base import LeagueViewSet
from evenside.api.cups.serializers import CupTitleSerializer
from evenside.api.fields import NumberField, mode_field
from evenside.api.pagination import Pages
from evenside.presenters.honours import reason_for
from league.errors import Refusal
from league.models import RankBy, Season
from league.results import MAX_TEAMS
from matchmaking.cups.queries import champions
from matchmaking.honours.queries import Award, honours_of, rolls
from matchmaking.models import Honour
from matchmaking.nights.queries import find_night
from matchmaking.nights.recaps import recap
from ratings.models import TableRules
from ratings.queries.table_rules import rules_of
from ratings.queries.tables import table_of
from ratings.queries.tallies import Scope
from ratings.services.table_rules import set_table_rules
from ratings.tables.rows import Table


def _id_field(help_text: str) -> serializers.IntegerField:
    return serializers.IntegerField(required=False, min_value=1, max_value=2**53, help_text=help_text)


class TableRowSerializer(serializers.Serializer[Any]):
    """Describes `TableRow.as_data`."""

    place = serializers.IntegerField(
        allow_null=True, help_text="Equal rows share one. Null with too few games."
    )
    id = serializers.IntegerField()
    name = serializers.CharField()
    played = serializers.IntegerField()
    won = serializers.IntegerField()
    drawn = serializers.IntegerField()
    lost = serializers.IntegerField()
    points = serializers.FloatField()
    points_per_game = serializers.FloatField()
    scored = serializers.FloatField()
    conceded = serializers.FloatField(help_text="Among many teams, the score of the best placed other one.")
    set_difference = serializers.IntegerField(help_text="Within the sets: 6–4, 3–6 gives −1.")
    stats = serializers.DictField(child=serializers.FloatField(), help_text="Each stat's total.")
    form = serializers.ListField(
        child=serializers.CharField(), help_text="The latest five results, oldest first."
    )
    moved = serializers.IntegerField(allow_null=True, help_text="Places gained on the latest day of play.")
    rating = serializers.FloatField(allow_null=True)


class SeasonQuerySerializer(serializers.Serializer[Any]):
    season = _id_field("A season's id.")


class TableQuerySerializer(SeasonQuerySerializer):
    night = _id_field("A night's id.")
    rank_by = serializers.CharField(
        required=False,
        default="",
        allow_blank=True,
        help_text="`points`, `points_per_game`, `scored`, `rating` or a stat. A stat with one of those "
        "names is given as `stat:points`. Left out, as the season or mode says.",
    )
    overall = serializers.BooleanField(default=False, help_text="All modes together.")


class TablePages(Pages):
    more = {
        "rank_by": {"type": "string"},
        "up_to_date": {"type": "boolean", "description": "False while ratings are catching up."},
    }


class TableRulesSerializer(serializers.Serializer[Any]):
    mode = mode_field()
    rank_by = serializers.ChoiceField(RankBy.choices)
    tie_breaks = serializers.ListField(
        child=serializers.ChoiceField(TableRules.TieBreak.choices), max_length=len(TableRules.TieBreak)
    )
    min_games = serializers.IntegerField(min_value=1, max_value=1000)
    win_points = NumberField()
    draw_points = NumberField()
    loss_points = NumberField()
    place_points = serializers.ListField(
        child=NumberField(), max_length=MAX_TEAMS, help_text="For three or more teams, from first place on."
    )
    counts_unrated = serializers.BooleanField()
    for_past_seasons = serializers.BooleanField(
        write_only=True, help_text="Seasons that have ended take these rules too, instead of keeping theirs."
    )


class HonourSerializer(serializers.Serializer[Any]):
    season = serializers.IntegerField(source="honour.season_id")
    season_name = serializers.CharField(source="honour.season.name")
    mode = serializers.CharField(source="honour.mode.slug", allow_null=True, help_text="Null for all modes.")
    kind = serializers.CharField(source="honour.kind", help_text=f"One of {', '.join(Honour.Kind.values)}.")
    holders = serializers.SerializerMethodField(help_text="All who are level: each one name, or a pair.")
    figure = serializers.FloatField(source="honour.figure")
    reason = serializers.SerializerMethodField(help_text="Such as “14 goals”.")

    def get_holders(self, award: Award) -> list[list[str]]:
        return [[player.name for player in holder] for holder in award.holders]

    def get_reason(self, award: Award) -> str:
        return reason_for(award)


def season_asked_for(view: LeagueViewSet, query: dict[str, Any]) -> Season | None:
    season = view.league.seasons.filter(pk=query["season"]).first() if "season" in query else None
    if "season" in query and season is None:
        raise Refusal("This league has no season with that id.", code="unknown_season", field="season")
    return season


class TableViewSet(LeagueViewSet):
    serializer_class = TableRowSerializer
    pagination_class = TablePages

    @extend_schema(parameters=[TableQuerySerializer])
    def list(self, request: Request, slug: str) -> Response:
        """Everyone who played in a season, on a night or in all time, best first."""
        table = self._table(self.validated(TableQuerySerializer))
        page = self.paginate_queryset([row for row in table.rows if row.totals.played]) or []
        response = self.get_paginated_response([row.as_data(table.stats) for row in page])
        response.data |= {"rank_by": table.unit, "up_to_date": table.up_to_date}
        return response

    @action(detail=False, pagination_class=None, serializer_class=TableRulesSerializer)
    def rules(self, request: Request, slug: str) -> Response:
        """How the mode's table is counted and ranked."""
        return Response(TableRulesSerializer(rules_of(self.mode)).data)

    @rules.mapping.patch
    def change_rules(self, request: Request, slug: str) -> Response:
        changes = self.validated(TableRulesSerializer, partial=True)
        return Response(TableRulesSerializer(set_table_rules(self.mode, self.actor, **changes)).data)

    def _table(self, query: dict[str, Any]) -> Table:
        if "night" not in query:
            mode = None if query["overall"] else self.mode
            return table_of(Scope(self.league, mode, season_asked_for(self, query)), query["rank_by"])
        if "season" in query:
            raise Refusal("Ask for a season or a night, but not both.", field="night")
        night = find_night(self.league, query["night"], field="night")
        return recap(night, query["rank_by"]).table


class HonourViewSet(LeagueViewSet):
    serializer_class = HonourSerializer

    @extend_schema(parameters=[SeasonQuerySerializer])
    def list(self, request: Request, slug: str) -> Response:
        """Of the seasons that have ended, newest first. They are of every mode, unless one is named."""
        honours = honours_of(self.league)
        if season := season_asked_for(self, self.validated(SeasonQuerySerializer)):
            honours = honours.filter(season=season)
        if self.named_mode:
            honours = honours.filter(mode=self.named_mode)
        page = self.paginate_queryset([award for roll in rolls(honours) for award in roll.awards])
        return self.get_paginated_response(HonourSerializer(page, many=True).data)

    @extend_schema(responses=CupTitleSerializer(many=True))
    @action(detail=False)
    def cups(self, request: Request, slug: str) -> Response:
        """The champions of cups, newest first. They are of every mode, unless one is named."""
        won = champions(self.league).filter(**{"cup__mode": self.named_mode} if self.named_mode else {})
        return self.get_paginated_response(CupTitleSerializer(self.paginate_queryset(won), many=True).data)
