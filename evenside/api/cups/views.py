from dataclasses import fields
from itertools import chain, islice
from typing import Any

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import mixins
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from evenside.api.base import LeagueViewSet
from evenside.api.cups.serializers import (
    AwardSerializer,
    CupAnswerSerializer,
    CupBriefSerializer,
    CupEntrySerializer,
    CupNameSerializer,
    CupSerializer,
    TieMoveSerializer,
    WithdrawalSerializer,
)
from evenside.presenters.cups import CupView
from league.errors import Refusal
from league.models import Player, Role
from league.services.players import with_guests
from matchmaking.algorithms.cups.draws import Format, check_format
from matchmaking.cups import rulings
from matchmaking.cups.entrants import Entry, drawn_entries
from matchmaking.cups.queries import with_champions
from matchmaking.cups.starting import CupOrder, start_cup
from matchmaking.models import Cup
from matchmaking.nights.queries import find_night, players_here


class CupViewSet(mixins.ListModelMixin, LeagueViewSet):
    queryset = Cup.objects.none()
    serializer_class = CupSerializer
    roles = {"move": Role.PLAYER}

    def get_queryset(self) -> QuerySet[Cup]:
        return with_champions(self.mode.cups.all()) if self.action == "list" else self.league.cups.all()

    def get_serializer_class(self) -> Any:
        return CupBriefSerializer if self.action == "list" else CupSerializer

    def retrieve(self, request: Request, slug: str, pk: str) -> Response:
        return self.answer_later(self.get_object().pk)

    @extend_schema(request=CupEntrySerializer, responses={201: CupSerializer})
    def create(self, request: Request, slug: str) -> Response:
        """Start a cup. Each tie gets a lobby when it can be played, and that lobby's result moves it on."""
        entry = self.validated(CupEntrySerializer)
        given = {each.name: entry.pop(each.name) for each in fields(Format) if each.name in entry}
        form = Format(kind=entry.pop("format"), **given)
        teams, names, draw = entry.pop("entrants", None), entry.pop("names", None), entry.pop("draw", None)
        if (teams is None) == (draw is None):
            raise Refusal("Give `entrants`, or else `draw`.", code="required", field="entrants")
        if names is not None and len(names) != len(teams or ()):
            raise Refusal("Give as many `names` as `entrants`.", code="bad_teams", field="names")
        if draw is None:
            check_format(form, len(teams))
        references = [*chain(*teams)] if draw is None else draw.pop("players", [])
        create = entry.pop("create_players")
        with with_guests(self.league, self.actor, references, create=create, field="entrants") as players:
            if draw is None:
                rest, names = iter(players), names or [""] * len(teams)
                entries = [
                    Entry(list(islice(rest, len(team))), name)
                    for team, name in zip(teams, names, strict=True)
                ]
            else:
                entries = drawn_entries(self.mode, self._pool(players, draw.pop("night", None)), **draw)
            cup = start_cup(self.mode, self.actor, CupOrder(entries=entries, format=form, **entry))
        return self.answer_later(cup.pk, 201)

    @extend_schema(request=CupNameSerializer)
    def partial_update(self, request: Request, slug: str, pk: str) -> Response:
        rulings.rename(cup := self.get_object(), self.actor, **self.validated(CupNameSerializer))
        return self.answer_later(cup.pk)

    def destroy(self, request: Request, slug: str, pk: str) -> Response:
        """Its games stay, as any others."""
        rulings.delete_cup(self.get_object(), self.actor)
        return Response(status=204)

    @extend_schema(request=WithdrawalSerializer)
    @action(detail=True, methods=["post"])
    def withdraw(self, request: Request, slug: str, pk: str) -> Response:
        """What the entrant has played stands, and each tie that they have left is a walkover."""
        cup, entry = self.get_object(), self.validated(WithdrawalSerializer)
        rulings.set_withdrawn(cup, self.actor, entry["seed"], entry["withdrawn"])
        return self.answer_later(cup.pk)

    @extend_schema(request=AwardSerializer)
    @action(detail=True, methods=["post"])
    def award(self, request: Request, slug: str, pk: str) -> Response:
        """Give a walkover, or say who goes through from a level tie. It makes no game."""
        cup, entry = self.get_object(), self.validated(AwardSerializer)
        rulings.award(cup, self.actor, entry["tie"], entry["winner"])
        return self.answer_later(cup.pk)

    @extend_schema(request=TieMoveSerializer)
    @action(detail=True, methods=["post"])
    def move(self, request: Request, slug: str, pk: str) -> Response:
        """Give a tie another day. Its own players may bring it forward to now."""
        cup, entry = self.get_object(), self.validated(TieMoveSerializer)
        rulings.move_tie(cup, self.actor, entry["tie"], entry.get("day"))
        return self.answer_later(cup.pk)

    @extend_schema(request=CupAnswerSerializer)
    @action(detail=True, methods=["post"])
    def answer(self, request: Request, slug: str, pk: str) -> Response:
        """Say what becomes of the ties that were played before a correction."""
        rulings.answer(cup := self.get_object(), self.actor, **self.validated(CupAnswerSerializer))
        return self.answer_later(cup.pk)

    def _pool(self, named: list[Player], night_id: int | None) -> list[Player]:
        if not night_id:
            return named
        return [*named, *players_here(find_night(self.league, night_id, field="draw.night"))]

    def shown(self, pk: int) -> Any:
        return CupSerializer(CupView(get_object_or_404(self.league.cups.all(), pk=pk))).data
