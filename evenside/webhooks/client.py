"""The one place that sends a request to another site."""

import json
import math
import os
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import timedelta
from typing import Any

from requests import Request, Response, Timeout
from requests.adapters import HTTPAdapter
from requests_hardened.ip_filter import InvalidIPAddress
from urllib3.exceptions import HTTPError

from evenside.webhooks.addresses import adapter_for
from evenside.webhooks.deadline import hanging_up

# For each of connecting, hearing back and reading. Three of them must fit within a lease.
TIMEOUT_SECONDS = 4
# A pause that the other side asks for is obeyed up to this length.
MAX_PAUSE_SECONDS = 86_400
_REASON_BYTES = 2**12


@dataclass(frozen=True)
class Answer:
    # None when none came.
    status: int | None
    # It holds no secret, so it is safe to show and to log.
    summary: str
    # Seconds until the other side will take another request.
    wait: float = 0
    # As JSON data, or else as text.
    body: Any = field(default=None, repr=False)
    is_forbidden: bool = False

    @property
    def is_ok(self) -> bool:
        return self.status is not None and 200 <= self.status < 300

    @property
    def may_pass(self) -> bool:
        """Whether the same request could succeed later."""
        return not self.is_forbidden and (self.status in (None, 408, 429) or (self.status or 0) >= 500)

    def get(self, name: str) -> Any:
        return self.body.get(name) if isinstance(self.body, dict) else None

    def pause(self, attempts: int) -> timedelta:
        """Doubles with each attempt up to about an hour, and is never less than was asked for."""
        return timedelta(seconds=max(2 ** min(attempts - 1, 12), self.wait))


def send(request: Request, who: str, *, is_trusted: bool = False, most_bytes: int = _REASON_BYTES) -> Answer:
    """An adapter, unlike a session, follows no redirect and takes no proxy or login from the environment."""
    authorities = os.environ.get("REQUESTS_CA_BUNDLE") or True
    try:
        prepared = request.prepare()
        with (
            hanging_up(
                HTTPAdapter() if is_trusted else adapter_for(prepared), 3 * TIMEOUT_SECONDS
            ) as adapter,
            adapter.send(prepared, stream=True, timeout=TIMEOUT_SECONDS, verify=authorities) as response,
        ):
            body = _read(response, most_bytes)
    except InvalidIPAddress:
        return Answer(None, f"{who} is on a private network, so nothing was sent.", is_forbidden=True)
    except Timeout:
        return Answer(None, f"{who} did not answer within {TIMEOUT_SECONDS} s.")
    except (OSError, HTTPError, ValueError) as error:
        return Answer(None, f"{who} could not be reached ({type(error).__name__}).")
    status = response.status_code
    return Answer(status, f"{who} answered {status}.", _wait(status, response.headers, body), body)


def _read(response: Response, most_bytes: int) -> Any:
    """Its status stands even if the rest never comes."""
    data = b""
    with suppress(OSError, HTTPError):
        data = response.raw.read(most_bytes)
    with suppress(ValueError, RecursionError):
        return json.loads(data)
    return data.decode(errors="replace")


def _wait(status: int, headers: Mapping[str, str], body: Any) -> float:
    asked = [headers.get("X-RateLimit-Reset-After")] if headers.get("X-RateLimit-Remaining") == "0" else []
    if status in (429, 503):
        asked += [headers.get("Retry-After"), body.get("retry_after") if isinstance(body, dict) else None]
    seconds = 0.0
    for each in asked:
        with suppress(TypeError, ValueError, OverflowError):
            seconds = seconds if math.isnan(float(each or 0)) else max(seconds, float(each or 0))
    return min(seconds, MAX_PAUSE_SECONDS)
