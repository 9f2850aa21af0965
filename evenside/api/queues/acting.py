"""Requests that are a player's own doing."""

from typing import Any

from rest_framework import serializers

from evenside.api.base import LeagueViewSet
from league.errors import NotAllowed, Refusal
from league.models import Player, Role
from league.queries.players import find_player


class ActingSerializer(serializers.Serializer[Any]):
    player = serializers.CharField(
        required=False, help_text="Left out, the player of `On-Behalf-Of`. An organizer may name anyone."
    )


def acting_player(view: LeagueViewSet, reference: str | None) -> Player:
    player = find_player(view.league, reference) if reference else view.player
    if player is None:
        raise Refusal("Name a player, in `player` or in On-Behalf-Of.", code="no_player", field="player")
    if player != view.player and view.role < Role.ORGANIZER:
        raise NotAllowed("Only an organizer can act for another player.")
    return player


class PlayerBriefSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    name = serializers.CharField()
    discord_id = serializers.CharField(help_text="Empty if not known.")
