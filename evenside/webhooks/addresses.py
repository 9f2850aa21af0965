"""Keeping an organizer's address away from this host and from private networks."""

import socket
from contextlib import closing
from ipaddress import IPv6Address, ip_address
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from requests import ConnectionError as NotResolved
from requests import PreparedRequest, Request
from requests.adapters import HTTPAdapter
from requests_hardened.ip_filter import InvalidIPAddress
from requests_hardened.ip_filter_adapter import IPFilterAdapter

from league.errors import Refusal

_PRIVATE_NAMES = (".localhost", ".local", ".internal", ".lan", ".home.arpa")


class _PublicOnly(IPFilterAdapter):
    """It connects to the very address that it checked, so a name cannot change in between."""

    def build_connection_pool_key_attributes(self, *args: Any, **kwargs: Any) -> Any:
        host, pool = super().build_connection_pool_key_attributes(*args, **kwargs)
        address = ip_address(host["host"].strip("[]"))
        is_site_local = isinstance(address, IPv6Address) and address.is_site_local
        if address.is_reserved or is_site_local or is_own(str(address)):
            raise InvalidIPAddress(address)
        return host, pool


def is_own(address: str) -> bool:
    """A host reaches its own public address from inside its firewall. It can bind no other."""
    try:
        with socket.socket(socket.AF_INET6 if ":" in address else socket.AF_INET) as probe:
            probe.bind((address, 0))
    except OSError:
        return False
    return True


def adapter_for(request: PreparedRequest) -> HTTPAdapter:
    parts = urlsplit(request.url or "")
    if parts.hostname in settings.WEBHOOK_HOSTS:
        return HTTPAdapter()
    if (parts.hostname or "").rstrip(".").endswith(_PRIVATE_NAMES):
        raise InvalidIPAddress(parts.hostname)
    return _PublicOnly(is_https_proto=parts.scheme == "https")


def check_address(url: str) -> None:
    """It asks the resolver, so hold no lock. A name that has no address yet is checked at each delivery."""
    try:
        if urlsplit(url).scheme not in ("http", "https") or not url.isprintable() or " " in url:
            raise ValueError(url)
        prepared = Request("POST", url).prepare()
        with closing(adapter_for(prepared)) as adapter:
            adapter.build_connection_pool_key_attributes(prepared, True)
    except InvalidIPAddress:
        message = (
            "That address is on a private network, or is this site's own. "
            "Whoever runs the site can allow its host in EVENSIDE_WEBHOOK_HOSTS."
        )
        raise Refusal(message, code="private_address", field="url") from None
    except NotResolved:
        pass
    except ValueError:
        raise Refusal("Give an address that starts with https://.", code="bad_webhook", field="url") from None
