"""Discord, played by the tests: it signs interactions with its own key."""

import json
import time
from dataclasses import dataclass
from itertools import count

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from django.test import Client

from tests.evenside.discord.published import check_reply

GUILD, APPLICATION = "900000000000000001", "800000000000000001"
WEBHOOK_TOKEN = "hook-secret_1"
WEBHOOK = f"https://discord.com/api/webhooks/700000000000000001/{WEBHOOK_TOKEN}"
MANAGE_SERVER = "32"


def check_limits(message):
    """Discord's own, which every message in every test must keep."""
    assert 0 < len(message["content"].encode("utf-16-le")) // 2 <= 2000
    assert message["allowed_mentions"]["parse"] == []
    rows = [row["components"] for row in message.get("components", [])]
    assert len(rows) <= 5 and all(1 <= len(row) <= 5 for row in rows)
    buttons = [button for row in rows for button in row]
    assert all(len(button["custom_id"]) <= 100 and 0 < len(button["label"]) <= 80 for button in buttons)
    assert len({button["custom_id"] for button in buttons}) == len(buttons)
    return message


class Reply:
    def __init__(self, body):
        assert not check_reply(body)
        self.type, self.data = body["type"], body.get("data", {})
        if "content" in self.data:
            self.text = check_limits(self.data)["content"]
        self.is_private = bool(self.data.get("flags", 0) & 64)
        rows = self.data.get("components", [])
        self.buttons = {button["label"]: button["custom_id"] for row in rows for button in row["components"]}


class Discord:
    def __init__(self):
        self.key = Ed25519PrivateKey.generate()
        self.public_key = self.key.public_key().public_bytes_raw().hex()
        self.ids = count(100_000_000_000_000_001)

    def signed(self, body, *, age=0, key=None):
        timestamp = str(int(time.time()) - age)
        signature = (key or self.key).sign(timestamp.encode() + body).hex()
        return {"X-Signature-Ed25519": signature, "X-Signature-Timestamp": timestamp}

    def post(self, payload, **signing):
        body = payload if isinstance(payload, bytes) else json.dumps(payload).encode()
        client = Client(enforce_csrf_checks=True)
        return client.post(
            "/discord/interactions/", body, "application/json", headers=self.signed(body, **signing)
        )

    def user(self, name, **details):
        return Member(self, name, str(next(self.ids)), **details)


@dataclass
class Member:
    discord: Discord
    name: str
    id: str
    guild: str = GUILD
    permissions: str = "0"

    def payload(self, kind, data):
        number = next(self.discord.ids)
        user = {"id": self.id, "username": f"user{self.id[-3:]}", "global_name": self.name}
        member = {"user": user, "nick": None, "permissions": self.permissions}
        place = (
            {"guild_id": self.guild, "channel_id": "600000000000000001", "member": member}
            if self.guild
            else {"user": user}
        )
        ids = {"id": str(number), "application_id": APPLICATION, "token": f"token-{number}"}
        return {"type": kind, "data": data, **ids, **place}

    def command(self, name, /, **options):
        typed = [{"name": option, "value": value} for option, value in options.items()]
        return self.payload(2, {"name": name, "options": typed})

    def says(self, name, /, **options):
        return self._send(self.command(name, **options))

    def presses(self, reply, label):
        [custom_id] = [custom_id for text, custom_id in reply.buttons.items() if text.startswith(label)]
        return self._send(self.payload(3, {"custom_id": custom_id, "component_type": 2}))

    def types(self, name, option, text):
        data = {"name": name, "options": [{"name": option, "value": text, "focused": True}]}
        return [choice["value"] for choice in self._send(self.payload(4, data)).data["choices"]]

    def _send(self, payload):
        response = self.discord.post(payload)
        assert response.status_code == 200, response.text
        return Reply(response.json())
