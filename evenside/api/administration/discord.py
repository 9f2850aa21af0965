"""The league's Discord page."""

from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema, extend_schema_serializer
from rest_framework import mixins, serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from evenside.api.base import OrganizerViewSet
from evenside.api.fields import secret_field
from evenside.discord_links import players, servers
from evenside.discord_links.status import delivery_log, status_of
from evenside.models.discord import Announcement, DiscordClaim


@extend_schema_serializer(many=False)
class DiscordStatusSerializer(serializers.Serializer[Any]):
    takes_commands = serializers.BooleanField(help_text="Whether the site has a Discord application.")
    server_id = serializers.CharField(allow_null=True)
    webhook_id = serializers.CharField(allow_null=True)
    webhook_is_gone = serializers.BooleanField()


class BindingCodeSerializer(serializers.Serializer[Any]):
    secret = secret_field("The code for `/bind`, good for 15 minutes.")


class WebhookSerializer(serializers.Serializer[Any]):
    address = serializers.CharField(help_text="As Discord copies it. Only its id and token are kept.")


class DiscordViewSet(OrganizerViewSet):
    serializer_class = DiscordStatusSerializer
    pagination_class = None

    @extend_schema(operation_id="discord_retrieve")
    def list(self, request: Request, slug: str) -> Response:
        return Response(DiscordStatusSerializer(status_of(self.league)).data)

    @extend_schema(request=None, responses={201: BindingCodeSerializer})
    @action(detail=False, methods=["post"])
    def server(self, request: Request, slug: str) -> Response:
        """Make the one-time code that binds a server."""
        self.refuse_unknown()
        return Response({"secret": servers.issue_binding_code(self.league, self.actor)}, 201)

    @extend_schema(responses={204: None})
    @server.mapping.delete
    def unbind(self, request: Request, slug: str) -> Response:
        servers.unbind_server(self.league, self.actor)
        return Response(status=204)

    @extend_schema(request=WebhookSerializer)
    @action(detail=False, methods=["put"])
    def webhook(self, request: Request, slug: str) -> Response:
        """Choose the channel for announcements."""
        servers.set_webhook(self.league, self.actor, **self.validated(WebhookSerializer))
        return self.list(request, slug)

    @extend_schema(responses={204: None})
    @webhook.mapping.delete
    def stop_announcing(self, request: Request, slug: str) -> Response:
        servers.remove_webhook(self.league, self.actor)
        return Response(status=204)


class DeliverySerializer(serializers.Serializer[Any]):
    event = serializers.IntegerField(source="event_id")
    action = serializers.CharField(source="event.action")
    status = serializers.CharField(help_text="`waiting`, `sent`, `failed` or `skipped`.")
    attempts = serializers.IntegerField()
    outcome = serializers.CharField()


class DeliveryViewSet(mixins.ListModelMixin, OrganizerViewSet):
    """The last 30 days' announcements, newest first."""

    serializer_class = DeliverySerializer

    def get_queryset(self) -> QuerySet[Announcement]:
        return delivery_log(self.league)


class DiscordClaimSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    player = serializers.CharField(source="player.name")
    discord_id = serializers.CharField()
    username = serializers.CharField()


class ClaimViewSet(mixins.ListModelMixin, OrganizerViewSet):
    serializer_class = DiscordClaimSerializer

    def get_queryset(self) -> QuerySet[DiscordClaim]:
        return self.league.discord_claims.select_related("player")

    @extend_schema(request=None, responses={204: None})
    @action(detail=True, methods=["post"])
    def approve(self, request: Request, slug: str, pk: str) -> Response:
        self.refuse_unknown()
        players.settle_claim(self.get_object(), self.actor, approve=True)
        return Response(status=204)

    def destroy(self, request: Request, slug: str, pk: str) -> Response:
        """Reject the claim."""
        players.settle_claim(self.get_object(), self.actor, approve=False)
        return Response(status=204)
