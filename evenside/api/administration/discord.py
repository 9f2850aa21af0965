"""The league's Discord page."""

from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema, extend_schema_serializer
from rest_framework import mixins, serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from evenside.api.administration.webhooks import DeliverySerializer
from evenside.api.base import OrganizerViewSet
from evenside.api.fields import secret_field, texts
from evenside.discord_links import players, servers
from evenside.discord_links.status import status_of
from evenside.models.discord import DiscordClaim
from evenside.models.webhooks import Announcement, Webhook
from evenside.presence.duties import set_duty
from evenside.webhooks import services as webhooks
from league.errors import Refusal
from league.services.changes import writing


class DutySerializer(serializers.Serializer[Any]):
    is_on = serializers.BooleanField()
    channel_id = serializers.CharField(
        required=False, allow_blank=True, help_text="The message's channel, or the voice channels' category."
    )
    problems = texts("What Discord refuses, and what to do about it.", read_only=True)


class BotDutiesSerializer(serializers.Serializer[Any]):
    queue_message = DutySerializer(required=False)
    voice = DutySerializer(required=False)
    tier_roles = DutySerializer(required=False)


@extend_schema_serializer(many=False)
class DiscordStatusSerializer(BotDutiesSerializer):
    takes_commands = serializers.BooleanField(help_text="Whether the site has a Discord application.")
    has_bot = serializers.BooleanField(help_text="Whether it has that application's bot token.")
    server_id = serializers.CharField(allow_null=True)
    webhook_id = serializers.CharField(allow_null=True)
    webhook_is_gone = serializers.BooleanField()


class BindingCodeSerializer(serializers.Serializer[Any]):
    secret = secret_field("The code for `/bind`, good for 15 minutes.")


class WebhookSerializer(serializers.Serializer[Any]):
    address = serializers.CharField(help_text="As Discord copies it. It may name a thread.")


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
        """Choose the channel for announcements. It is the first Discord one in `webhooks/`."""
        address = self.validated(WebhookSerializer)["address"]
        try:
            webhooks.set_discord_channel(self.league, self.actor, address)
        except Refusal as refusal:
            refusal.field = refusal.field and "address"
            raise
        return self.list(request, slug)

    @extend_schema(responses={204: None})
    @webhook.mapping.delete
    def stop_announcing(self, request: Request, slug: str) -> Response:
        if webhook := webhooks.first_in_discord(self.league):
            webhooks.remove_webhook(webhook, self.actor)
        return Response(status=204)

    @extend_schema(request=BotDutiesSerializer)
    @action(detail=False, methods=["patch"])
    def bot(self, request: Request, slug: str) -> Response:
        """Turn the bot's duties on or off. Turning one on again tries again at once."""
        duties = self.validated(BotDutiesSerializer)
        with writing(self.league):
            for kind, duty in duties.items():
                set_duty(self.league, self.actor, kind, is_on=duty["is_on"], channel=duty.get("channel_id"))
        return self.list(request, slug)


class DeliveryViewSet(mixins.ListModelMixin, OrganizerViewSet):
    """The last 30 days' announcements, newest first."""

    serializer_class = DeliverySerializer

    def get_queryset(self) -> QuerySet[Announcement]:
        ours = Announcement.objects.filter(
            webhook__league=self.league, webhook__format=Webhook.Format.DISCORD
        )
        return ours.select_related("event")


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
