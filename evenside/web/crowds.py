"""Slowing a league's live pages down while their polls come faster than the server answers them.

Even an empty answer takes a millisecond or two, so a crowd would otherwise queue up in front of every result.
"""

import random
import threading
from collections.abc import Callable
from dataclasses import dataclass
from time import monotonic

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseBase

# A page asks this often, and leaves out the turns that fall before its answer's Retry-After.
POLL_SECONDS = 2
# A poll that finds so many of its crowd being answered slows that crowd.
MANY = 4
# Of all crowds together. Past it each has one thread, and its other polls get nothing.
MOST = 8
# In seconds. Any other poll speeds it up, so that a pile now and then slows nobody.
SLOWER_BY, FASTER_BY = 0.016, 0.005
SLOWEST, HALF_LIFE_SECONDS = 6, 15


@dataclass
class _Crowd:
    polling: int = 0
    # Seconds that its pages wait longer than usual, as of a moment.
    delay: float = 0
    since: float = 0

    def delay_now(self) -> float:
        return self.delay * 0.5 ** ((monotonic() - self.since) / HALF_LIFE_SECONDS)


_crowds: dict[object, _Crowd] = {}
_counting = threading.Lock()


def paced(request: HttpRequest, slug: str, answer: Callable[[], HttpResponseBase]) -> HttpResponseBase:
    name = _crowd_of(request, slug)
    with _counting:
        crowd = _crowds.setdefault(name, _Crowd())
        is_turned_away = crowd.polling and sum(each.polling for each in _crowds.values()) >= MOST
        change = SLOWER_BY if is_turned_away or crowd.polling >= MANY else -FASTER_BY
        crowd.delay, crowd.since = min(max(crowd.delay_now() + change, 0), SLOWEST), monotonic()
        if is_turned_away:
            return HttpResponse(status=204)
        crowd.polling += 1
    try:
        response = answer()
    finally:
        with _counting:
            crowd.polling -= 1
            if not (crowd.polling or crowd.delay):
                del _crowds[name]
    # By lot, so that the crowd as a whole waits just so much longer.
    if turns := int(crowd.delay_now() / POLL_SECONDS + random.random()):
        response["Retry-After"] = (turns + 1) * POLL_SECONDS
    return response


def delay_of(request: HttpRequest, slug: str) -> float:
    """How many seconds longer than usual the pages of this visitor's crowd wait."""
    crowd = _crowds.get(_crowd_of(request, slug))
    return crowd.delay_now() if crowd else 0


def _crowd_of(request: HttpRequest, slug: str) -> object:
    """Before any query, those who may be organizers are known only by having a session."""
    return slug, settings.SESSION_COOKIE_NAME in request.COOKIES
