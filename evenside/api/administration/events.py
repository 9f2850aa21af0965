"""The activity log as a feed that a bot follows."""

from typing import Any

import django_filters
from django.db.models import Q, QuerySet
from rest_framework import mixins, serializers

from evenside.api.base import LeagueViewSet
from evenside.api.pagination import Feed
from league.models import Event


class EventSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    at = serializers.DateTimeField()
    actor = serializers.CharField()
    action = serializers.CharField(help_text="`noun.verb`, such as `game.recorded`.")
    subject_id = serializers.IntegerField(
        allow_null=True, help_text="The id of the game, lobby or other noun."
    )
    subject_name = serializers.CharField()
    before = serializers.DictField()
    after = serializers.DictField(help_text="Players appear as lists of ids under `players`.")


class EventFilter(django_filters.FilterSet):
    action = django_filters.CharFilter(
        method="of_kinds", max_length=500, help_text="Actions or nouns, such as `game.recorded,lobby`."
    )

    def of_kinds(self, queryset: QuerySet[Event], name: str, value: str) -> QuerySet[Event]:
        kinds = {kind.strip() for kind in value.split(",")}
        wanted = Q(action__in=kinds)
        for noun in kinds:
            wanted |= Q(action__startswith=f"{noun}.")
        return queryset.filter(wanted)


class EventViewSet(mixins.ListModelMixin, LeagueViewSet):
    """Everything that has changed in the league, in all of its modes, oldest first."""

    queryset = Event.objects.none()
    serializer_class = EventSerializer
    filterset_class = EventFilter
    pagination_class = Feed

    def get_queryset(self) -> QuerySet[Event]:
        events = self.league.events.all()
        return events if self.actor.is_organizer else events.filter(organizers_only=False)
