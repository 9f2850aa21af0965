"""The view that every route of a league builds on."""

from collections.abc import Iterator, Mapping
from contextlib import ExitStack
from dataclasses import replace
from functools import cached_property
from typing import Any, ClassVar
from urllib.parse import unquote

from django.core.exceptions import RequestDataTooBig
from django.http import HttpRequest, HttpResponseBase
from django.urls import reverse
from rest_framework import permissions, serializers, viewsets
from rest_framework.request import Request
from rest_framework.response import Response

from evenside.api.idempotency import AnsweredBefore, Once
from evenside.presenters.links import link_to_share
from league.actors import Actor
from league.errors import Conflict, Refusal
from league.models import ApiKey, League, Mode, Player, Role
from league.queries.devices import group_link_of
from league.queries.leagues import find_mode, role_of_player
from league.queries.players import find_player

# In a receipt it lets a repeat build the answer, if the first request never did.
_LATER = "answer later"


class LeagueViewSet(viewsets.GenericViewSet[Any]):
    """A write key acts as an organizer and a read key as a player; `On-Behalf-Of` narrows either."""

    # At most 18 digits, which every database's integers can hold.
    lookup_value_regex = "[0-9]{1,18}"
    # The role that an action needs, where that is not a player's to read and an organizer's to write.
    roles: ClassVar[Mapping[str, Role]] = {}
    reading_role: ClassVar[Role] = Role.PLAYER

    league: League
    actor: Actor
    _once: Once | None = None

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        with ExitStack() as self._until_answered:
            response = super().dispatch(request, *args, **kwargs)
            if self._once:
                self._once.keep(response)
        if isinstance(response, Response) and isinstance(response.data, dict) and _LATER in response.data:
            response.data = self.shown(response.data[_LATER])
            if self._once:
                self._once.complete(response)
        return response

    def answer_later(self, pk: int, status: int = 200) -> Response:
        """With `shown(pk)`, once the lock is let go. For an answer that takes long to build."""
        return Response({_LATER: pk}, status)

    def shown(self, pk: int) -> Any:
        raise NotImplementedError

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        key = request.auth
        assert isinstance(key, ApiKey)
        role = Role.ORGANIZER if key.can_write else Role.PLAYER
        self.league, self.actor = key.league, Actor(f"{key.name} (API)", role, key_holder_id=key.made_by_id)
        if reference := request.headers.get("On-Behalf-Of"):
            player = find_player(self.league, unquote(reference), field="On-Behalf-Of")
            role = min(role, role_of_player(player))
            self.actor = replace(
                self.actor, name=f"{player.name} through {self.actor.name}", role=role, player=player
            )
        reading = request.method in permissions.SAFE_METHODS
        if self.action:
            self.actor.require(self.roles.get(self.action, self.reading_role if reading else Role.ORGANIZER))
        if not reading:
            _check_body_size(request)
        if self.action and request.method == "POST" and (once := request.headers.get("Idempotency-Key")):
            self._once = Once(key, request, once, self._until_answered)

    def handle_exception(self, exc: Exception) -> Response:
        if isinstance(exc, Refusal) and self._once:
            # It may be refused only because its twin got there first, during the search.
            try:
                self._once.check_new()
            except (AnsweredBefore, Conflict) as twin:
                exc = twin
        if isinstance(exc, AnsweredBefore):
            return exc.response
        if isinstance(exc, Refusal) and hasattr(self, "actor"):
            exc.message = self.actor.told(exc)
        return super().handle_exception(exc)

    def player_named(self, reference: str | None) -> Player:
        """The one whose own doing this request is."""
        return self.actor.acting_for(find_player(self.league, reference) if reference else None)

    def is_told_of(self, player_id: int) -> bool:
        """What is private to a player. A read key may act on anybody's behalf, and so is told nothing."""
        key = self.request.auth
        return isinstance(key, ApiKey) and key.can_write and self.actor.may_act_for(player_id)

    def link_to_share(self, name: str, *args: object) -> str:
        """A page of the league. The group link lets its holder write, so a read key is not given it."""
        key = self.request.auth
        link = group_link_of(self.league) if isinstance(key, ApiKey) and key.can_write else None
        return link_to_share(self.request, self.league, reverse(name, args=[self.league.slug, *args]), link)

    @cached_property
    def named_mode(self) -> Mode | None:
        """The one in the body or else in the query, if either names one."""
        body = self.request.data if self.request.method not in permissions.SAFE_METHODS else None
        wanted = (body.get("mode") if isinstance(body, dict) else None) or self.request.query_params.get(
            "mode"
        )
        return find_mode(self.league, str(wanted)) if wanted else None

    @cached_property
    def mode(self) -> Mode:
        return self.named_mode or find_mode(self.league)

    def validated(self, serializer_class: type[serializers.Serializer[Any]], **kwargs: Any) -> dict[str, Any]:
        """The request's body, or its query if it only reads."""
        reading = self.request.method in permissions.SAFE_METHODS
        serializer = serializer_class(
            data=self.request.query_params if reading else self.request.data, **kwargs
        )
        if not reading:
            self.refuse_unknown(serializer)
        serializer.is_valid(raise_exception=True)
        return {name: value for name, value in serializer.validated_data.items() if name != "mode"}

    def refuse_unknown(self, serializer: serializers.Serializer[Any] | None = None) -> None:
        """Fields of the body that would be dropped without a word: with no serializer, all but `mode`."""
        is_json = self.request.content_type.startswith("application/json")
        sent = self.request.data if serializer or is_json else {}
        if unknown := list(_unknown(serializer or serializers.Serializer(), sent, "mode")):
            raise serializers.ValidationError(
                dict.fromkeys(unknown, "This route takes no such field."), "unknown_field"
            )


class OrganizerViewSet(LeagueViewSet):
    """For what players may not even read."""

    reading_role = Role.ORGANIZER


def _unknown(field: Any, data: Any, *shared: str, path: str = "") -> Iterator[str]:
    if isinstance(field, serializers.Serializer) and isinstance(data, Mapping):
        for name, value in data.items():
            if name in field.fields:
                yield from _unknown(field.fields[name], value, path=f"{path}{name}.")
            elif name not in shared:
                yield path + name
    elif isinstance(getattr(field, "child", None), serializers.Serializer) and isinstance(data, list):
        for index, value in enumerate(data):
            yield from _unknown(field.child, value, path=f"{path}{index}.")


def _check_body_size(request: Request) -> None:
    """DRF reads the stream itself, past Django's limit; asking for the body applies that limit."""
    try:
        if not request.content_type.startswith("multipart/"):
            request.body  # noqa: B018
    except RequestDataTooBig:
        raise Refusal("The request's body is larger than 2.5 MB.", code="body_too_large") from None
