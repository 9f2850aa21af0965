"""Answering the live pages, which ask every two seconds whether their league has changed.

A crowd must cost little more than one watcher does. So all who may see the same share a render, and what
is somebody's own comes out of a ration of the league's.
"""

import re
import threading
import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from copy import copy
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from django.contrib.auth.models import AnonymousUser
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.middleware.csrf import get_token
from django.utils import timezone

from evenside.web.crowds import delay_of
from evenside.web.own_parts import CSRF_GAP, GAP, Kept, OwnPart
from league.models import Mode, Role
from matchmaking.queues.queries import standing_marks

if TYPE_CHECKING:
    from evenside.web.visits import Visit

# A page sends the revision that it shows. With a "?" it has more to learn, even if nothing changes.
# After that may come the revision of its own parts, where they are older.
SEEN, ASK_AGAIN = "X-Seen-Revision", "?"
_SHOWN = re.compile(r'data-revision="[0-9?]*"')
# Of one core, and how many seconds of it can be saved up. A league has three: see `_own_text`.
RATION, MOST_SAVED = 0.08, 1.0
# Threads that may spend a ration at once. With more, its savings would fill the server's threads.
MOST_AT_ONCE = 2
# Unless a watcher has already seen it, a render is not repeated within this many times what it took,
# nor within these seconds.
REST, REST_SECONDS = 4, 0.6
# It is then repeated even with no change, since a page may tell the time or a job's progress.
FRESH_SECONDS = 0.8
# For a render that another watcher has begun.
WAIT_SECONDS = 0.25
FORGET_SECONDS = 10

View = Callable[["Visit"], HttpResponseBase]


@dataclass(frozen=True)
class _Render:
    revision: int
    # As the view has left them.
    mode: Mode
    role: Role
    # What lies before, between and after the parts.
    texts: Sequence[str]
    parts: Sequence[OwnPart]
    marks: dict[int, int]
    made_at: float
    took: float


@dataclass
class _Page:
    rendering: threading.Lock = field(default_factory=threading.Lock)
    latest: _Render | None = None
    asked_at: float = field(default_factory=time.monotonic)


class _Ration:
    def __init__(self) -> None:
        self._spent_until, self._last_cost = float("-inf"), 0.0
        self._spenders: list[None] = []

    @property
    def is_spent(self) -> bool:
        return self._spent_until > time.monotonic() or len(self._spenders) >= MOST_AT_ONCE

    @contextmanager
    def spending(self) -> Iterator[None]:
        """It pays the last price in advance, or every thread would set out on the same few savings."""
        start, advance = time.thread_time(), self._last_cost
        self._spent_until = max(self._spent_until, time.monotonic() - MOST_SAVED / RATION) + advance / RATION
        self._spenders.append(None)
        try:
            yield
        finally:
            self._spenders.pop()
        self._last_cost = time.thread_time() - start
        self._spent_until += (self._last_cost - advance) / RATION


_pages: dict[object, _Page] = {}


def _page(*key: object) -> _Page:
    """A render holds all that its page was made from, so those that nobody watches are let go."""
    now = time.monotonic()
    if key not in _pages:
        for other in [other for other, page in _pages.copy().items() if now - page.asked_at > FORGET_SECONDS]:
            _pages.pop(other, None)
    page = _pages.setdefault(key, _Page())
    page.asked_at = now
    return page


_rations: dict[object, _Ration] = defaultdict(_Ration)


def _ration(visit: "Visit", use: str) -> _Ration:
    """A crowd of players must not use up what its organizers need."""
    return _rations[visit.league.pk, visit.league.created_at, visit.role >= Role.ORGANIZER, use]


def is_refresh(request: HttpRequest) -> bool:
    return request.method == "GET" and ("HX-Request" in request.headers or SEEN in request.headers)


def refresh(request: HttpRequest, visit: "Visit", view: View, *, is_shared: bool) -> HttpResponseBase:
    """A page `is_shared` if all that depends on the visitor, but for their role, is in its own parts."""
    league, is_shared = visit.league, is_shared and visit.role < Role.ORGANIZER
    seen = [int(number) for number in re.findall("[0-9]{1,18}", request.headers.get(SEEN, ""))]
    shown, own_shown = (seen[0], seen[-1]) if seen else (league.revision, league.revision)
    who = None if is_shared else (request.user.pk, visit.device and visit.device.pk)
    page = _page(league.pk, league.created_at, request.build_absolute_uri(), visit.role, who)
    ration = _ration(visit, "routine")

    def news() -> _Render | None:
        latest = page.latest
        return latest if latest and (latest.revision > shown or latest.revision >= league.revision) else None

    wants_render = not _is_fresh(news(), visit) and (is_shared or not ration.is_spent)
    if wants_render and page.rendering.acquire(timeout=0 if news() else WAIT_SECONDS):
        try:
            if not _is_fresh(news(), visit):
                with nullcontext() if is_shared else ration.spending():
                    made = _render(_as_anyone(visit) if is_shared else visit, view)
                if not isinstance(made, _Render):
                    return made
                page.latest = made
        finally:
            page.rendering.release()
    render = news()
    text = _filled(render, visit, own_shown) if render else None
    return HttpResponse(status=204) if text is None else HttpResponse(text)


def _is_fresh(render: _Render | None, visit: "Visit") -> bool:
    if render is None:
        return False
    shortest = FRESH_SECONDS if render.revision >= visit.league.revision else REST_SECONDS
    # Pages that ask more seldom have no use for every render.
    shortest += delay_of(visit.request, visit.league.slug) / 2
    return time.monotonic() - render.made_at < max(REST * render.took, shortest)


def _as_anyone(visit: "Visit") -> "Visit":
    request = copy(visit.request)
    request.user = AnonymousUser()
    return replace(visit, request=request, device=None, own_parts=[])


def _render(visit: "Visit", view: View) -> _Render | HttpResponseBase:
    start, parts = time.thread_time(), visit.own_parts
    marks = standing_marks(visit.league) if parts is not None and visit.is_member else {}
    response = view(visit)
    if response.status_code != 200 or not isinstance(response, HttpResponse) or "HX-Redirect" in response:
        return response
    texts, took = response.text.split(GAP), time.thread_time() - start
    return _Render(
        visit.league.revision, visit.mode, visit.role, texts, parts or [], marks, time.monotonic(), took
    )


def _filled(render: _Render, visit: "Visit", own_shown: int) -> str | None:
    """None if the visitor's own parts have to wait."""
    visit.mode, visit.role = render.mode, render.role
    pieces, oldest = [render.texts[0]], render.revision
    for part, after in zip(render.parts, render.texts[1:], strict=True):
        text = part.for_others
        if part.concerns(visit):
            if not (own := _own_text(part, render, visit, own_shown)):
                return None
            oldest, text = min(oldest, own.revision), own.text
        pieces += [text, after]
    page = "".join(pieces)
    if oldest < render.revision:
        page = _SHOWN.sub(f'data-revision="{render.revision}{ASK_AGAIN}{oldest}"', page, 1)
    return page.replace(CSRF_GAP, get_token(visit.request)) if CSRF_GAP in page else page


def _own_text(part: OwnPart, render: _Render, visit: "Visit", own_shown: int) -> Kept | None:
    """Past the ration the browser keeps what it has. A part that is surely outdated has a ration apart."""
    is_narrow = part.players is not None
    # A part that is a few players' has changed for them if it has for others.
    state = hash((render.marks.get(visit.player_id or 0), is_narrow and part.for_others))
    ration = _ration(visit, "routine")
    if ration.is_spent:
        kept = part.kept(visit)
        # Never one from before their own last tap.
        kept = kept if kept and kept.revision >= own_shown else None
        ration = _ration(visit, "narrow" if is_narrow else "wide")
        # A narrow part is quick, so a new one does not hold up the rest of its page.
        if (ration.is_spent and (kept or not is_narrow)) or (kept and kept.state == state):
            return kept
    with ration.spending(), timezone.override(visit.league.zone):
        made = Kept(render.revision, state, part.render(visit))
    part.keep(visit, made)
    return made
