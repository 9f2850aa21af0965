"""Members, invitations, keys and the pasted roster."""

from typing import Any

from django.db.models import QuerySet
from django.urls import reverse
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from evenside.api.base import LeagueViewSet, OrganizerViewSet
from evenside.api.fields import secret_field
from evenside.hosting.addresses import absolute
from league.models import AccessLink, ApiKey, Membership, Role
from league.queries.name_lists import known_names
from league.queries.players import find_player, players_named
from league.services import keys, members
from league.services.roster import add_roster
from league.sheets.roster import read_roster


class RoleField(serializers.CharField):
    def to_representation(self, value: Any) -> str:
        return Role(value).name.lower()


class MemberSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    username = serializers.CharField(source="user.username")
    role = RoleField(help_text="`player`, `organizer` or `owner`.")


class MemberViewSet(mixins.ListModelMixin, OrganizerViewSet):
    serializer_class = MemberSerializer

    def get_queryset(self) -> QuerySet[Membership]:
        return self.league.memberships.select_related("user")

    def destroy(self, request: Request, slug: str, pk: str) -> Response:
        """Remove a member whose role is `player`. Their player and games stay."""
        members.set_role(self.get_object(), self.actor, None)
        return Response(status=204)


class InvitationSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    role = RoleField()
    player = serializers.IntegerField(source="player_id", allow_null=True)
    expires_at = serializers.DateTimeField()


class NewInvitationSerializer(InvitationSerializer):
    secret = secret_field("The link to pass on.")


class InvitationEntrySerializer(serializers.Serializer[Any]):
    player = serializers.CharField(required=False, help_text="The player whom the account will be linked to.")
    role = serializers.RegexField(
        "^(player|organizer|owner)$", default="player", help_text="A key can only invite as `player`."
    )


class InvitationViewSet(mixins.ListModelMixin, OrganizerViewSet):
    serializer_class = InvitationSerializer

    def get_queryset(self) -> QuerySet[AccessLink]:
        links = members.live_links().filter(league=self.league, purpose=AccessLink.Purpose.INVITATION)
        return links.order_by("-id")

    @extend_schema(request=InvitationEntrySerializer, responses={201: NewInvitationSerializer})
    def create(self, request: Request, slug: str) -> Response:
        """A link that works once, for 7 days."""
        entry = self.validated(InvitationEntrySerializer)
        player = find_player(self.league, entry["player"]) if "player" in entry else None
        token = members.invite(self.league, self.actor, Role[entry["role"].upper()], player)
        invitation = InvitationSerializer(members.find_link(token)).data
        return Response({**invitation, "secret": absolute(request, reverse("link", args=[token]))}, 201)

    def destroy(self, request: Request, slug: str, pk: str) -> Response:
        """Withdraw an invitation whose role is `player`."""
        members.withdraw_invitation(self.get_object(), self.actor)
        return Response(status=204)


class KeySerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField(read_only=True)
    name = serializers.CharField()
    can_write = serializers.BooleanField(default=False)
    prefix = serializers.CharField(read_only=True)
    created_at = serializers.DateTimeField(read_only=True)
    revoked_at = serializers.DateTimeField(read_only=True, allow_null=True)


class NewKeySerializer(KeySerializer):
    secret = secret_field("What to send as `Authorization: Bearer`.")


class KeyViewSet(mixins.ListModelMixin, OrganizerViewSet):
    serializer_class = KeySerializer

    def get_queryset(self) -> QuerySet[ApiKey]:
        return self.league.api_keys.all()

    @extend_schema(responses={201: NewKeySerializer})
    def create(self, request: Request, slug: str) -> Response:
        key, secret = keys.create_api_key(self.league, self.actor, **self.validated(KeySerializer))
        return Response({**KeySerializer(key).data, "secret": secret}, 201)

    def destroy(self, request: Request, slug: str, pk: str) -> Response:
        """Revoke the key. It stays in the list."""
        keys.revoke_api_key(self.get_object(), self.actor)
        return Response(status=204)


class RosterSerializer(serializers.Serializer[Any]):
    names = serializers.CharField(
        write_only=True, help_text="As pasted on the Players page: one a line, such as `Bo, strong`."
    )
    added = serializers.IntegerField(read_only=True)
    known = serializers.IntegerField(read_only=True, help_text="How many were players already.")
    notices = serializers.ListField(child=serializers.CharField(), read_only=True)


class ListedPersonSerializer(serializers.Serializer[Any]):
    name = serializers.CharField()
    player = serializers.IntegerField(allow_null=True, help_text="Their id, or null for someone new.")
    line = serializers.IntegerField()
    reserve = serializers.BooleanField()
    guest_of = serializers.CharField(allow_null=True, help_text="For a `+1`: who brings them.")
    details = serializers.ListField(child=serializers.CharField(), help_text="Such as `strong`, as written.")


class ListQuestionSerializer(serializers.Serializer[Any]):
    line = serializers.IntegerField(source="item.line")
    text = serializers.CharField(source="item.text")
    did_you_mean = serializers.ListField(child=serializers.CharField(), source="may_mean")
    readings = serializers.ListField(
        child=serializers.ListField(child=serializers.CharField()),
        source="names",
        help_text="The names that the text may stand for. `people` has the first reading.",
    )


class LeftOutSerializer(serializers.Serializer[Any]):
    line = serializers.IntegerField(source="item.line")
    text = serializers.CharField(source="item.text")
    reason = serializers.CharField(source="item.reason")


class ListReviewSerializer(serializers.Serializer[Any]):
    names = serializers.CharField(write_only=True, help_text="A roster, or a list copied from a chat.")
    people = ListedPersonSerializer(many=True, read_only=True)
    questions = ListQuestionSerializer(many=True, read_only=True)
    left_out = LeftOutSerializer(many=True, read_only=True)


class RosterViewSet(LeagueViewSet):
    serializer_class = RosterSerializer

    def create(self, request: Request, slug: str) -> Response:
        """Add the new names, and give known ones the details that the list has. All or nothing."""
        roster = read_roster(self.validated(RosterSerializer)["names"].encode(), known_names(self.league))
        added, known = add_roster(self.league, self.actor, roster.entries)
        return Response({"added": added, "known": known, "notices": roster.notices}, 201)

    @action(detail=False, methods=["post"], serializer_class=ListReviewSerializer)
    def review(self, request: Request, slug: str) -> Response:
        """Who in a list is matched, who is new, what is in doubt and what is left out. Nothing is stored."""
        text = self.validated(ListReviewSerializer)["names"]
        review = read_roster(text.encode(), known_names(self.league, text), answers={}).review
        found = players_named(self.league, [each.name for each in review.people])
        people = [
            {
                "name": each.name,
                "player": found[each.name].pk if each.name in found else None,
                "line": each.line,
                "reserve": each.is_reserve,
                "guest_of": each.host or None,
                "details": each.details,
            }
            for each in review.people
        ]
        answer = {"people": people, "questions": review.questions, "left_out": review.left_out}
        return Response(ListReviewSerializer(answer).data)
