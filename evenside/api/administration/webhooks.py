"""Where the league's news goes."""

from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from evenside.api.base import OrganizerViewSet
from evenside.api.fields import secret_field, texts
from evenside.models.webhooks import MAX_URL_LENGTH, Webhook
from evenside.webhooks import services

_FORMATS = "`json`, `discord`, `slack` or `mattermost`."


class WebhookActionsSerializer(serializers.Serializer[Any]):
    actions = texts(
        "Actions or nouns, such as `game.recorded` or `lobby`. Empty for all.", max_length=100, required=False
    )


class NewWebhookSerializer(WebhookActionsSerializer):
    url = serializers.CharField(max_length=MAX_URL_LENGTH, help_text="It is never shown again.")
    format = serializers.RegexField(
        f"^({'|'.join(Webhook.Format.values)})$",
        required=False,
        help_text=f"{_FORMATS} Left out, `json` unless the address is Discord's or Slack's.",
    )


class DestinationSerializer(WebhookActionsSerializer):
    id = serializers.IntegerField()
    name = serializers.CharField(help_text="Its host and number, or its id in Discord.")
    format = serializers.CharField(help_text=_FORMATS)
    is_gone = serializers.BooleanField(help_text="The other side has ended it. A test starts it again.")


class AddedWebhookSerializer(DestinationSerializer):
    secret = secret_field("What `json` is signed with. A chat has none.")


class DeliverySerializer(serializers.Serializer[Any]):
    event = serializers.IntegerField(source="event_id")
    action = serializers.CharField(source="event.action")
    status = serializers.CharField(help_text="`waiting`, `sent`, `failed` or `skipped`.")
    attempts = serializers.IntegerField()
    outcome = serializers.CharField()


class WebhookViewSet(mixins.ListModelMixin, mixins.RetrieveModelMixin, OrganizerViewSet):
    serializer_class = DestinationSerializer

    def get_queryset(self) -> QuerySet[Webhook]:
        return self.league.webhooks.all()

    @extend_schema(request=NewWebhookSerializer, responses={201: AddedWebhookSerializer})
    def create(self, request: Request, slug: str) -> Response:
        """400 `private_address` for one on a private network, unless the operator allows its host."""
        new = services.checked_webhook(self.league, **self.validated(NewWebhookSerializer))
        added = services.add_webhook(new, self.actor)
        return Response(DestinationSerializer(added).data | {"secret": added.secret or None}, 201)

    @extend_schema(request=WebhookActionsSerializer)
    def partial_update(self, request: Request, slug: str, pk: str) -> Response:
        webhook = self.get_object()
        actions = self.validated(WebhookActionsSerializer).get("actions", webhook.actions)
        return Response(DestinationSerializer(services.choose_actions(webhook, self.actor, actions)).data)

    def destroy(self, request: Request, slug: str, pk: str) -> Response:
        services.remove_webhook(self.get_object(), self.actor)
        return Response(status=204)

    @extend_schema(request=None, responses={202: DeliverySerializer})
    @action(detail=True, methods=["post"])
    def test(self, request: Request, slug: str, pk: str) -> Response:
        """Send it `webhook.tested`, or a chat a greeting. `deliveries/` says how that went."""
        self.refuse_unknown()
        return Response(DeliverySerializer(services.send_test(self.get_object(), self.actor)).data, 202)

    @extend_schema(responses=DeliverySerializer(many=True))
    @action(detail=True)
    def deliveries(self, request: Request, slug: str, pk: str) -> Response:
        """Those of the last 30 days, newest first."""
        page = self.paginate_queryset(self.get_object().announcements.select_related("event"))
        return self.get_paginated_response(DeliverySerializer(page, many=True).data)
