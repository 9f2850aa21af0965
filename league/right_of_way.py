"""A result goes before the long requests of its process.

Python runs one thread at a time, and one that comes back from a query waits 5 ms for a busy one. That makes
a result twenty times slower. So long work calls `give_way` now and then, and sleeps while a result is stored.
"""

import math
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from time import monotonic
from typing import TypeVar

T = TypeVar("T")

# Most requests are done by then.
GOES_ON_SECONDS = 0.03
# A write that takes longer is no result.
GOES_FIRST_SECONDS = 0.3


@dataclass(eq=False)
class _Request:
    goes_on_until: float
    goes_first_until: float
    done: threading.Event = field(default_factory=threading.Event)


_going_first: set[_Request] = set()
_own = ContextVar[_Request | None]("request", default=None)


@contextmanager
def serving(*, is_write: bool) -> Iterator[None]:
    request = _Request(monotonic() + GOES_ON_SECONDS, monotonic() + GOES_FIRST_SECONDS)
    earlier = _own.set(request)
    if is_write:
        _going_first.add(request)
    try:
        yield
    finally:
        _step_back(request)
        _own.reset(earlier)


def give_way() -> None:
    """A write that calls it is long work too. Outside a request it does nothing."""
    own, start = _own.get(), monotonic()
    if own and start > own.goes_on_until:
        _step_back(own)
        for write in _going_first.copy():
            write.done.wait(write.goes_first_until - monotonic())
        # For as long as it has waited, so that a stream of results does no more than halve its speed.
        own.goes_on_until = 2 * monotonic() - start


def giving_way(things: Iterable[T]) -> Iterator[T]:
    for thing in things:
        give_way()
        yield thing


def never_give_way() -> None:
    """For the rest of a request that takes a lock, which the others may be waiting for."""
    if own := _own.get():
        own.goes_on_until = math.inf


def _step_back(request: _Request) -> None:
    if request in _going_first:
        _going_first.remove(request)
        request.done.set()
