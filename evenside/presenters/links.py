"""Addresses that people pass on, and their QR codes."""

from functools import lru_cache

import segno
from django.http import HttpRequest
from django.urls import reverse

from evenside.hosting.addresses import absolute
from league.models import GroupLink, League


def link_to_share(request: HttpRequest, league: League, url: str, group_link: GroupLink | None) -> str:
    """A page of the league. By way of a group link, it also opens for whoever has not taken a name yet."""
    if group_link:
        page = url.removeprefix(reverse("front", args=[league.slug]))
        url = reverse("join", args=[league.slug, group_link.token]) + page
    return absolute(request, url)


def group_address(request: HttpRequest, link: GroupLink) -> str:
    return link_to_share(request, link.league, "", link)


@lru_cache(maxsize=32)
def qr_code(address: str) -> str:
    """As the source of an image. It is dark on light in either theme, as cameras expect."""
    return segno.make_qr(address).svg_data_uri(scale=4, dark="#000", light="#fff")
