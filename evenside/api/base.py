"""The view that every route of a league builds on."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property, partial
from typing import Any, ClassVar
from urllib.parse import unquote

from django.core.exceptions import RequestDataTooBig
from rest_framework import permissions, serializers, viewsets
from rest_framework.request import Request

from evenside.api.idempotency import answer_once
from league.errors import NotAllowed, Refusal
from league.models import ApiKey, League, Mode, Player, Role
from league.queries.leagues import find_mode, role_of_player
from league.queries.players import find_player
from league.services.changes import Actor


class LeagueViewSet(viewsets.GenericViewSet[Any]):
    """A write key acts as an organizer and a read key as a player; `On-Behalf-Of` narrows either."""

    # At most 18 digits, which every database's integers can hold.
    lookup_value_regex = "[0-9]{1,18}"
    # The role that an action needs, where that is not a player's to read and an organizer's to write.
    roles: ClassVar[Mapping[str, Role]] = {}
    reading_role: ClassVar[Role] = Role.PLAYER

    league: League
    actor: Actor
    role: Role
    # Whom the request is made for, if anyone.
    player: Player | None = None

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        key = request.auth
        assert isinstance(key, ApiKey)
        self.league, self.actor = key.league, Actor(f"{key.name} (API)", key_holder_id=key.made_by_id)
        self.role = Role.ORGANIZER if key.can_write else Role.PLAYER
        if reference := request.headers.get("On-Behalf-Of"):
            self.player = find_player(self.league, unquote(reference), field="On-Behalf-Of")
            self.actor = replace(
                self.actor, name=f"{self.player.name} through {self.actor.name}", player=self.player
            )
            self.role = min(self.role, role_of_player(self.player))
        reading = request.method in permissions.SAFE_METHODS
        usual = self.reading_role if reading else Role.ORGANIZER
        if self.action and self.role < self.roles.get(self.action, usual):
            raise NotAllowed("Only an organizer can do this.")
        if not reading:
            _check_body_size(request)
        if self.action and request.method == "POST" and (once := request.headers.get("Idempotency-Key")):
            handle = partial(getattr(self, self.action), request, *args, **kwargs)
            self.post = lambda *args, **kwargs: answer_once(self.league, request, once, handle)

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
        serializer.is_valid(raise_exception=True)
        return {name: value for name, value in serializer.validated_data.items() if name != "mode"}


class OrganizerViewSet(LeagueViewSet):
    """For what players may not even read."""

    reading_role = Role.ORGANIZER


def _check_body_size(request: Request) -> None:
    """DRF reads the stream itself, past Django's limit; asking for the body applies that limit."""
    try:
        if not request.content_type.startswith("multipart/"):
            request.body  # noqa: B018
    except RequestDataTooBig:
        raise Refusal("The request's body is larger than 2.5 MB.", code="body_too_large") from None
