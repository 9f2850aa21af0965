"""A process's requests take turns, since threads that compete for the GIL answer a third fewer of them."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

# A request that takes longer than this may be waiting for something, so the others stop waiting for it.
TURN_SECONDS = 0.05


class Turns:
    def __init__(self, seconds: float = TURN_SECONDS) -> None:
        self._seconds = seconds
        self._lock = threading.Lock()
        self._ends_at = 0.0

    @contextmanager
    def take(self) -> Iterator[None]:
        """For speed alone: it never keeps two threads apart for certain."""
        has_turn = self._lock.acquire(timeout=max(self._ends_at - time.monotonic(), 0))
        if has_turn:
            self._ends_at = time.monotonic() + self._seconds
        try:
            yield
        finally:
            if has_turn:
                self._lock.release()
