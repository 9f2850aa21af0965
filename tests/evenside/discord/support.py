"""Discord, played by the tests: it signs interactions with its own key, and listens on loopback."""

import json
import threading
import time
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, HTTPServer
from itertools import count

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from django.test import Client

GUILD, APPLICATION = "900000000000000001", "800000000000000001"
WEBHOOK_TOKEN = "hook-secret_1"
WEBHOOK = f"https://discord.com/api/webhooks/700000000000000001/{WEBHOOK_TOKEN}"
MANAGE_SERVER = "32"


@dataclass
class Heard:
    method: str
    path: str
    headers: dict
    body: object


class StandIn(HTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/api"
        self.heard = []
        # (status, body) for the next requests, where no status hangs up. After those, 200.
        self.answers = []
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    @property
    def posts(self):
        return [check_limits(each.body)["content"] for each in self.heard if each.method == "POST"]


class _Handler(BaseHTTPRequestHandler):
    def answer(self):
        body = json.loads(self.rfile.read(int(self.headers.get("Content-Length", 0))) or "null")
        self.server.heard.append(Heard(self.command, self.path, dict(self.headers), body))
        status, answer = self.server.answers.pop(0) if self.server.answers else (200, {})
        if status:
            self.send_response(status)
            self.send_header("Location", f"{self.server.url}/elsewhere")
            self.end_headers()
            self.wfile.write(json.dumps(answer).encode())

    do_GET = do_POST = do_PUT = do_PATCH = answer  # noqa: N815

    def log_message(self, *args):
        pass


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

    def post(self, payload, *, age=0, key=None):
        body = payload if isinstance(payload, bytes) else json.dumps(payload).encode()
        timestamp = str(int(time.time()) - age)
        signature = (key or self.key).sign(timestamp.encode() + body).hex()
        headers = {"X-Signature-Ed25519": signature, "X-Signature-Timestamp": timestamp}
        client = Client(enforce_csrf_checks=True)
        return client.post("/discord/interactions/", body, "application/json", headers=headers)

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
        place = {"guild_id": self.guild, "member": member} if self.guild else {"user": user}
        ids = {"id": str(number), "application_id": APPLICATION, "token": f"token-{number}"}
        return {"type": kind, "data": data, **ids, **place}

    def command(self, name, **options):
        typed = [{"name": option, "value": value} for option, value in options.items()]
        return self.payload(2, {"name": name, "options": typed})

    def says(self, name, **options):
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
