"""What a Discord user asked for, read from an interaction."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeVar
from urllib.parse import parse_qsl

from django.db.models import Model, QuerySet
from rest_framework import serializers

from evenside.discord_links.players import SOMEONE, account_of, welcome
from evenside.models.discord import DISCORD_ID
from league.actors import Actor
from league.errors import NotAllowed, Refusal
from league.models import League, Mode, Player, Role
from league.queries.leagues import find_mode, role_in, role_of_player

PING, COMMAND, BUTTON, AUTOCOMPLETE = 1, 2, 3, 4
ADMINISTRATOR, MANAGE_SERVER = 1 << 3, 1 << 5
_ID = rf"^{DISCORD_ID}\Z"

Row = TypeVar("Row", bound=Model)


@dataclass
class Call:
    id: str
    kind: int
    application_id: str
    token: str
    # Empty in a direct message.
    guild_id: str
    channel_id: str
    user_id: str
    username: str
    # What they go by, most personal first.
    nicknames: list[str]
    manages_server: bool
    command: str
    options: dict[str, str]
    # The option that is being typed, in a request for suggestions.
    focused: str
    site_url: str

    @cached_property
    def league(self) -> League:
        if not self.guild_id:
            raise Refusal("Use this in your league's server.", code="no_server")
        if league := League.objects.filter(discord_server__guild_id=self.guild_id).first():
            if league.players.filter(discord_id=self.user_id, is_put_out=True).exists():
                raise NotAllowed("An organizer has put you out of this league.")
            return league
        message = (
            "This server has no league yet. An organizer finds the code for /bind under Settings, Discord."
        )
        raise Refusal(message, code="not_bound")

    @cached_property
    def mode(self) -> Mode:
        return find_mode(self.league, self.options.get("mode"))

    @cached_property
    def known_player(self) -> Player | None:
        return self.league.players.filter(discord_id=self.user_id).first()

    @cached_property
    def player(self) -> Player:
        """A newcomer gets theirs here."""
        names = [*self.nicknames, self.username]
        return self.known_player or welcome(self.league, SOMEONE, self.user_id, names)

    @cached_property
    def actor(self) -> Actor:
        return Actor(f"{self.player.name} (Discord)", role_of_player(self.player), self.player)

    @property
    def bystander(self) -> Actor:
        """For what makes no newcomer a player."""
        if self.known_player:
            return self.actor
        user = account_of(self.league, self.user_id)
        return Actor.of(user, role_in(self.league, user) or Role.VISITOR) if user else SOMEONE

    def need_organizer(self) -> None:
        self.bystander.require(Role.ORGANIZER, "If you are one, tell me so with /connect.")

    def number(self, option: str) -> int | None:
        text = self.options.get(option)
        if text is not None and not (text.isdecimal() and len(text) < 19):
            raise Refusal(f"The {option} must be a whole number.", code="bad_number", field=option)
        return None if text is None else int(text)

    def flag(self, option: str) -> bool | None:
        return self.options[option] == "True" if option in self.options else None

    def find(self, rows: QuerySet[Row], pk: int, noun: str) -> Row:
        if row := rows.filter(pk=pk).first():
            return row
        raise Refusal(f"{self.league.name} has no {noun} {pk}.", code="not_found")


class _User(serializers.Serializer[Any]):
    id = serializers.RegexField(_ID)
    username = serializers.CharField(max_length=80, default="")
    global_name = serializers.CharField(allow_null=True, allow_blank=True, default=None)


class _Member(serializers.Serializer[Any]):
    user = _User()
    nick = serializers.CharField(allow_null=True, allow_blank=True, default=None)
    permissions = serializers.RegexField(r"^[0-9]{1,100}\Z", default="0")


class _Value(serializers.CharField):
    def to_internal_value(self, data: Any) -> str:
        return super().to_internal_value(str(data) if isinstance(data, bool) else data)


class _Option(serializers.Serializer[Any]):
    name = serializers.CharField()
    value = _Value(allow_blank=True, default="")
    focused = serializers.BooleanField(default=False)


class _Data(serializers.Serializer[Any]):
    name = serializers.CharField(default="")
    custom_id = serializers.CharField(default="")
    options = _Option(many=True, default=list)


class _Interaction(serializers.Serializer[Any]):
    id = serializers.RegexField(_ID)
    type = serializers.ChoiceField([COMMAND, BUTTON, AUTOCOMPLETE])
    application_id = serializers.RegexField(_ID)
    token = serializers.CharField()
    guild_id = serializers.RegexField(_ID, default="")
    channel_id = serializers.RegexField(_ID, default="")
    member = _Member(required=False)
    user = _User(required=False)

    def get_fields(self) -> dict[str, Any]:
        return super().get_fields() | {"data": _Data()}


def read_call(payload: Any, site_url: str) -> Call | None:
    """None for anything but a command, a button or a request for suggestions."""
    serializer = _Interaction(data=payload)
    if not serializer.is_valid():
        return None
    interaction = serializer.validated_data
    member, data = interaction.get("member", {}), interaction["data"]
    user = member.get("user") or interaction.get("user")
    if user is None:
        return None
    pressed, _, query = data["custom_id"].partition("?")
    return Call(
        id=interaction["id"],
        kind=interaction["type"],
        application_id=interaction["application_id"],
        token=interaction["token"],
        guild_id=interaction["guild_id"],
        channel_id=interaction["channel_id"],
        user_id=user["id"],
        username=user["username"] or user["id"],
        nicknames=[name for name in (member.get("nick"), user["global_name"]) if name],
        manages_server=bool(int(member.get("permissions", 0)) & (ADMINISTRATOR | MANAGE_SERVER)),
        command=pressed or data["name"],
        options=dict(parse_qsl(query)) | {option["name"]: option["value"] for option in data["options"]},
        focused=next((option["name"] for option in data["options"] if option["focused"]), ""),
        site_url=site_url,
    )
