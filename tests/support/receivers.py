"""Another site, played by the tests on loopback."""

import json
import socket
import threading
from contextlib import contextmanager
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from ipaddress import ip_address
from urllib.parse import parse_qsl

import pytest


@dataclass
class Heard:
    method: str
    path: str
    headers: dict
    raw: bytes

    @property
    def body(self):
        if "form" in self.headers.get("Content-Type", ""):
            return dict(parse_qsl(self.raw.decode()))
        return json.loads(self.raw or "null")


class Receiver(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/api"
        self.heard = []
        # (status, body) and perhaps headers for the next requests, where no status hangs up.
        self.answers = []

    def answer(self, request):
        return self.answers.pop(0) if self.answers else self.usual_answer(request)

    def usual_answer(self, request):
        return 200, {}

    @contextmanager
    def running(self):
        threading.Thread(target=self.serve_forever, args=[0.002], daemon=True).start()
        with self:
            yield self
            self.shutdown()


class _Handler(BaseHTTPRequestHandler):
    def answer(self):
        request = Heard(
            self.command,
            self.path,
            dict(self.headers),
            self.rfile.read(int(self.headers.get("Content-Length", 0))),
        )
        self.server.heard.append(request)
        status, body, *headers = self.server.answer(request)
        if status:
            self.send_response(status)
            for name, value in {"Location": f"{self.server.url}/elsewhere", **dict(*headers)}.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write((body if isinstance(body, str) else json.dumps(body)).encode() * (status != 204))

    do_GET = do_POST = do_PUT = do_PATCH = do_DELETE = answer  # noqa: N815

    def log_message(self, *args):
        pass


@pytest.fixture
def resolver(monkeypatch):
    """Names' addresses, as the test sets them. No other name has one, and only loopback takes a call."""
    names, real_lookup, real_connect = {"localhost": "127.0.0.1"}, socket.getaddrinfo, socket.socket.connect

    def lookup(host, port, family=0, type=0, proto=0, flags=0):
        address = names.get(host, host)
        address = address() if callable(address) else address
        return real_lookup(address, port, family, type, proto, flags | socket.AI_NUMERICHOST)

    def connect(self, address):
        if isinstance(address, tuple) and not ip_address(address[0]).is_loopback:
            raise ConnectionRefusedError(f"The tests call nobody at {address[0]}.")
        real_connect(self, address)

    monkeypatch.setattr(socket, "getaddrinfo", lookup)
    monkeypatch.setattr(socket.socket, "connect", connect)
    return names
