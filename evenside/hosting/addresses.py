from ipaddress import ip_address

import ifaddr
from django.conf import settings
from django.http import HttpRequest


def absolute(request: HttpRequest, path: str) -> str:
    return settings.SITE_URL + path if settings.SITE_URL else request.build_absolute_uri(path)


def site_url(request: HttpRequest) -> str:
    """Ready for a path to be added."""
    return absolute(request, "/").rstrip("/")


def network_addresses() -> list[str]:
    """This machine's own on the networks that it is in, those of a home's router first."""
    own = (each.ip for adapter in ifaddr.get_adapters() for each in adapter.ips if isinstance(each.ip, str))
    usable = (ip for ip in own if not (ip_address(ip).is_loopback or ip_address(ip).is_link_local))
    return sorted(usable, key=lambda ip: not ip.startswith("192.168."))
