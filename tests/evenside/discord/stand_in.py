"""Discord's API, as far as Evenside uses it: one server, with channels, roles, voice and messages."""

import re
import time
from itertools import count

from tests.evenside.discord.published import check_request
from tests.evenside.discord.support import GUILD, check_limits
from tests.support.receivers import Receiver

TEXT_CHANNEL, HANGOUT = "600000000000000001", "600000000000000002"
FORBIDDEN = 403, {"message": "Missing Permissions", "code": 50013}
TOO_FAST = 429, {"message": "You are being rate limited.", "retry_after": 20, "global": False}
# It does what it was asked, and hangs up.
NOTHING = None, None


def unknown(what, code):
    return 404, {"message": f"Unknown {what}", "code": code}


class StandIn(Receiver):
    def __init__(self):
        super().__init__()
        self.channels = {
            each: {"id": each, "guild_id": GUILD, "name": "General"} for each in (TEXT_CHANNEL, HANGOUT)
        }
        self.roles, self.messages, self.nonces = {}, {}, {}
        # By user: their voice channel, and their roles.
        self.voice, self.given, self.strangers = {}, {}, set()
        # By a pattern of "METHOD /path": an answer for the next such request, or for all of them.
        self.once, self.always = {}, {}
        self.faults, self._ids = [], count()

    @property
    def heard_by_webhook(self):
        return [each.body for each in self.heard if each.method == "POST" and "/webhooks/" in each.path]

    @property
    def posts(self):
        return [check_limits(body)["content"] for body in self.heard_by_webhook]

    @property
    def team_channels(self):
        """By name, who is in each."""
        made = {pk: each["name"] for pk, each in self.channels.items() if pk not in (TEXT_CHANNEL, HANGOUT)}
        assert len(set(made.values())) == len(made), made
        return {name: {user for user, at in self.voice.items() if at == pk} for pk, name in made.items()}

    def roles_of(self, user):
        return {self.roles[role]["name"] for role in self.given.get(user, ()) if role in self.roles}

    def answer(self, request):
        self.faults += check_request(request)
        return super().answer(request)

    def usual_answer(self, request):
        line = f"{request.method} {request.path.removeprefix('/api')}"
        met = next((pattern for pattern in self.once if re.search(pattern, line)), None)
        lasting = next((answer for pattern, answer in self.always.items() if re.search(pattern, line)), None)
        trouble = self.once.pop(met) if met else lasting
        if trouble and trouble != NOTHING:
            return trouble
        for pattern, act in self._routes().items():
            if found := re.fullmatch(pattern, line):
                done = act(request.body, *found.groups())
                return trouble or done
        return trouble or (200, {})

    def _routes(self):
        guild = f"/guilds/{GUILD}"
        return {
            rf"GET {guild}/(channels|roles)": lambda _, kind: (200, list(getattr(self, kind).values())),
            rf"POST {guild}/(channels|roles)": self._make,
            r"GET /channels/(\d+)": lambda _, pk: (
                (200, self.channels[pk]) if pk in self.channels else unknown("Channel", 10003)
            ),
            r"DELETE /channels/(\d+)": self._delete_channel,
            rf"(PATCH|DELETE) {guild}/roles/(\d+)": self._change_role,
            rf"(PUT|DELETE) {guild}/members/(\d+)/roles/(\d+)": self._give,
            rf"GET {guild}/voice-states/(\d+)": self._voice_state,
            rf"PATCH {guild}/members/(\d+)": self._move,
            r"POST /channels/(\d+)/messages": self._post,
            r"(PATCH|DELETE) /channels/\d+/messages/(\d+)": self._change_message,
        }

    def _new_id(self):
        return str((int(time.time() * 1000) - 1_420_070_400_000 << 22) + next(self._ids))

    def _make(self, body, kind):
        made = (
            body
            | {"id": self._new_id(), "guild_id": GUILD}
            | ({"permissions": "0"} if kind == "roles" else {})
        )
        getattr(self, kind)[made["id"]] = made
        return 200, made

    def _delete_channel(self, _, pk):
        self.voice = {user: at for user, at in self.voice.items() if at != pk}
        return (200, self.channels.pop(pk)) if pk in self.channels else unknown("Channel", 10003)

    def _change_role(self, body, method, pk):
        if pk not in self.roles:
            return unknown("Role", 10011)
        self.roles[pk] |= body or {}
        return (200, self.roles[pk]) if method == "PATCH" else (204, self.roles.pop(pk))

    def _give(self, _, method, user, role):
        if role not in self.roles or user in self.strangers:
            return unknown("Member", 10007) if role in self.roles else unknown("Role", 10011)
        held = self.given.setdefault(user, set())
        (held.add if method == "PUT" else held.discard)(role)
        return 204, ""

    def _voice_state(self, _, user):
        return (
            (200, {"channel_id": self.voice[user]}) if user in self.voice else unknown("Voice State", 10065)
        )

    def _move(self, body, user):
        if user not in self.voice:
            return 400, {"message": "Target user is not connected to voice.", "code": 40032}
        if body["channel_id"] not in self.channels:
            return unknown("Channel", 10003)
        self.voice[user] = body["channel_id"]
        return 200, {}

    def _post(self, body, channel):
        if not (body["enforce_nonce"] and (pk := self.nonces.get(body["nonce"]))):
            pk = self.nonces[body["nonce"]] = self._new_id()
            self.messages[pk] = check_limits(body) | {"id": pk, "channel_id": channel}
        return 200, self.messages[pk]

    def _change_message(self, body, method, pk):
        if pk not in self.messages:
            return unknown("Message", 10008)
        self.messages[pk] |= check_limits(body) if body else {}
        return (200, self.messages[pk]) if method == "PATCH" else (204, self.messages.pop(pk))
