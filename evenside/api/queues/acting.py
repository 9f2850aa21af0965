"""Requests that are a player's own doing."""

from typing import Any

from rest_framework import serializers

from evenside.api.fields import PersonalIdField


class ActingSerializer(serializers.Serializer[Any]):
    player = serializers.CharField(
        required=False, help_text="Left out, the player of `On-Behalf-Of`. An organizer may name anyone."
    )


class PlayerBriefSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    name = serializers.CharField()
    discord_id = PersonalIdField()
