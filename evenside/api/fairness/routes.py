"""Each route answers 202 until its report is first ready, and later the last one while a new one is made."""

from collections.abc import Callable, Sequence
from dataclasses import asdict, fields
from functools import cached_property, partial
from typing import Any

from django.http import Http404, HttpResponseBase
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from evenside.api.base import LeagueViewSet
from evenside.api.describing import Serializer
from evenside.api.fairness import serializers as shapes
from evenside.api.pagination import Pages
from evenside.presenters.downloads import csv_response
from league.errors import Conflict
from league.work.kept import KeptReport
from matchmaking.analysis.fairness.report import Overview
from matchmaking.analysis.fairness.series import GamePoint, RoundPoint
from matchmaking.analysis.simulator.season import Scenario
from matchmaking.fairness import tables
from matchmaking.fairness.names import find_figures, named_network, named_players
from matchmaking.fairness.player_games import player_games
from matchmaking.fairness.reports import (
    FAIRNESS,
    NETWORK,
    Row,
    history_report,
    simulation_report,
    unpacked,
)
from matchmaking.fairness.scope import Scope, find_scope
from ratings.systems.settings import parse_settings


def _schema(query: Serializer, answer: Any, **options: Any) -> Any:
    responses = {200: answer, 202: shapes.ReportUnderWaySerializer}
    return extend_schema(parameters=[query], responses=responses, **options)


def _csv_schema(query: Serializer, names: Sequence[str]) -> Any:
    return extend_schema(
        parameters=[query, OpenApiParameter("table", str, enum=names, default=names[0])],
        responses={(200, "text/csv"): str, 202: shapes.ReportUnderWaySerializer},
    )


class ReportPages(Pages):
    more = {"up_to_date": {"type": "boolean"}}


class ReportViewSet(LeagueViewSet):
    pagination_class = None
    kind: str

    @cached_property
    def scope(self) -> Scope:
        return find_scope(self.mode, **self.validated(shapes.ScopeSerializer))

    def perform_content_negotiation(self, request: Request, force: bool = False) -> Any:
        """A client that accepts only CSV still gets its refusals as JSON."""
        return super().perform_content_negotiation(request, force or self.action == "csv")

    def answer(self, make: Callable[[Row], Row | HttpResponseBase]) -> HttpResponseBase:
        report = self.report
        if report.result is None and report.error:
            raise Conflict(report.error, code="report_failed")
        if report.result is None:
            return Response({"progress": report.progress}, 202, headers={"Retry-After": "1"})
        made = make(report.result)
        if isinstance(made, dict):
            return Response(made | {"up_to_date": report.up_to_date})
        made["X-Up-To-Date"] = str(report.up_to_date).lower()
        return made

    @property
    def report(self) -> KeptReport:
        return history_report(self.kind, self.scope, is_member=True)

    def download(
        self, stem: str, names: Sequence[str], make: Callable[[Row, str], tables.Table]
    ) -> HttpResponseBase:
        name = tables.chosen(self.request.query_params.get("table"), names)
        return self.answer(lambda data: csv_response(f"{stem}-{name}", make(data, name), for_excel=False))


class FairnessViewSet(ReportViewSet):
    kind = FAIRNESS

    @_schema(shapes.ScopeSerializer, shapes.FairnessSerializer)
    def list(self, request: Request, slug: str) -> HttpResponseBase:
        """The verdict and the league's figures. `up_to_date` is false while a newer report is being made."""
        keys = [*(field.name for field in fields(Overview)), "games_left_out"]
        return self.answer(lambda data: {key: data[key] for key in keys})

    @_schema(shapes.ScopeSerializer, shapes.describe(GamePoint)(many=True))
    @action(detail=False, pagination_class=ReportPages)
    def games(self, request: Request, slug: str) -> HttpResponseBase:
        """Each game's odds, best split, SBGF and margin, in played order."""
        return self._page("games")

    @_schema(shapes.ScopeSerializer, shapes.describe(RoundPoint)(many=True))
    @action(detail=False, pagination_class=ReportPages)
    def rounds(self, request: Request, slug: str) -> HttpResponseBase:
        """Each round's SBGMF, in played order."""
        return self._page("rounds")

    @_schema(shapes.ScopeSerializer, shapes.PlayerFiguresSerializer(many=True))
    @action(detail=False, pagination_class=ReportPages)
    def players(self, request: Request, slug: str) -> HttpResponseBase:
        """The flagged first, then the most active. `never_with` and its flags are for organizers alone."""
        return self._page("players", self._named)

    @_schema(shapes.ScopeSerializer, shapes.PlayerFairnessSerializer)
    @extend_schema(parameters=[OpenApiParameter("id", int, OpenApiParameter.PATH)])
    @action(detail=False, url_path="players/(?P<pk>[0-9]{1,18})")
    def player(self, request: Request, slug: str, pk: str) -> HttpResponseBase:
        """One player's figures and latest games. 404 for one who neither played nor sat out."""

        def one(data: Row) -> Row:
            figures = find_figures(data, int(pk))
            if figures is None:
                raise Http404
            games = [asdict(game) for game in player_games(self.scope, int(pk))]
            return self._named([figures])[0] | {"latest_games": games}

        if not self.league.players.filter(pk=pk).exists():
            raise Http404
        return self.answer(one)

    @_csv_schema(shapes.ScopeSerializer, tables.FAIRNESS_TABLES)
    @action(detail=False)
    def csv(self, request: Request, slug: str) -> HttpResponseBase:
        """One table of the report, whole."""
        table = partial(tables.fairness_table, self.league, is_organizer=self.actor.is_organizer)
        return self.download(f"{slug}-fairness", tables.FAIRNESS_TABLES, table)

    def _named(self, rows: Sequence[Row]) -> Sequence[Row]:
        return named_players(self.league, rows, is_organizer=self.actor.is_organizer)

    def _page(
        self, table: str, finish: Callable[[Sequence[Row]], Sequence[Row]] = lambda rows: rows
    ) -> HttpResponseBase:
        def page(data: Row) -> Row:
            rows = self.paginate_queryset(unpacked(data["every"][table])) or []
            return self.get_paginated_response(finish(rows)).data

        return self.answer(page)


class NetworkViewSet(ReportViewSet):
    kind = NETWORK

    @_schema(shapes.ScopeSerializer, shapes.NetworkSerializer)
    def list(self, request: Request, slug: str) -> HttpResponseBase:
        """Who meets whom, beside the model fitted to the league."""
        return self.answer(
            lambda data: named_network(self.league, data, is_organizer=self.actor.is_organizer)
        )

    @_csv_schema(shapes.ScopeSerializer, tables.NETWORK_TABLES)
    @action(detail=False)
    def csv(self, request: Request, slug: str) -> HttpResponseBase:
        """One table of the network."""
        table = partial(tables.network_table, self.league, is_organizer=self.actor.is_organizer)
        return self.download(f"{slug}-network", tables.NETWORK_TABLES, table)


class SimulationViewSet(ReportViewSet):
    @property
    def report(self) -> KeptReport:
        query = self.validated(shapes.ScenarioQuerySerializer)
        system = query.pop("system", None)
        return simulation_report(self.mode, system, parse_settings(Scenario, query), is_member=True)

    @_schema(shapes.ScenarioQuerySerializer, shapes.SimulationSerializer)
    def list(self, request: Request, slug: str) -> HttpResponseBase:
        """A season of invented players. The same query always gives the same season."""
        return self.answer(lambda data: data)

    @_csv_schema(shapes.ScenarioQuerySerializer, tables.SIMULATION_TABLES)
    @action(detail=False)
    def csv(self, request: Request, slug: str) -> HttpResponseBase:
        """One table of the simulated season."""
        return self.download("simulation", tables.SIMULATION_TABLES, tables.simulation_table)
