"""The sweep, and the chores that no broker takes.

Without a broker that is all background work. With one it is sending, and what falls due while it is down.
"""

import threading
from collections import defaultdict

from django.conf import settings
from django.db import close_old_connections, connections

from league.work.chores import Errand, Lane, all_chores, due_work
from league.work.dispatch import publish, use_dispatcher
from league.work.helpers import Helpers, attempt, log_failure

SWEEP_SECONDS = 1
# Sending has more than the webhooks that a league may have, so that its dead ones hold up no other league.
AT_ONCE: dict[Lane, int] = {"quick": 4, "ratings": 2, "prompt": 2, "slow": 2, "sending": 16}
HEAVY_LANES = ("ratings", "prompt", "slow")


class ThreadRunner:
    """Each lane takes its work in the order in which it was woken. Any `helpers` do the heavy part."""

    def __init__(self, helpers: Helpers | None = None) -> None:
        self._helpers = helpers
        self._lock = threading.Lock()
        self._stopping = threading.Event()
        self._waiting: dict[Lane, dict[Errand, None]] = defaultdict(dict)
        # Each running piece of work, and whether it was woken again meanwhile.
        self._running: dict[Errand, bool] = {}
        self._threads: dict[Lane, set[threading.Thread]] = defaultdict(set)

    def start(self) -> None:
        use_dispatcher(self._dispatch)
        self._sweeper = threading.Thread(target=self._sweep, name="sweep", daemon=True)
        self._sweeper.start()

    def stop(self) -> None:
        """Waits for the work that has begun."""
        self._stopping.set()
        self._sweeper.join()
        with self._lock:
            threads = [thread for lane in self._threads.values() for thread in lane]
        for thread in threads:
            thread.join()
        use_dispatcher(None)

    def _sweep(self) -> None:
        while not self._stopping.wait(SWEEP_SECONDS):
            try:
                close_old_connections()
                for errand in due_work():
                    self._dispatch(*errand)
            except Exception as error:
                log_failure("The sweep", error)
            if self._helpers:
                self._helpers.dismiss_spare()
        connections.close_all()

    def _dispatch(self, chore_name: str, subject_id: int) -> None:
        errand, chore = (chore_name, subject_id), all_chores()[chore_name]
        if settings.REDIS_URL and chore.lane != "sending" and publish(*errand):
            return
        lane = chore.lane_for(subject_id)
        with self._lock:
            if errand in self._running:
                self._running[errand] = True
            elif not self._stopping.is_set():
                self._waiting[lane][errand] = None
                if len(self._threads[lane]) < AT_ONCE[lane]:
                    thread = threading.Thread(target=self._work, args=(lane,), name=lane, daemon=True)
                    self._threads[lane].add(thread)
                    thread.start()

    def _work(self, lane: Lane) -> None:
        while errand := self._take(lane):
            woken: list[Errand] = []
            try:
                try:
                    if self._helpers and lane in HEAVY_LANES:
                        woken = self._helpers.run(errand)
                    else:
                        attempt(errand)
                finally:
                    with self._lock:
                        if self._running.pop(errand):
                            woken.append(errand)
                for each in woken:
                    self._dispatch(*each)
            except Exception as error:
                log_failure(errand[0], error)
            connections.close_all()

    def _take(self, lane: Lane) -> Errand | None:
        """With nothing left to take, this thread leaves its lane."""
        with self._lock:
            errand = None if self._stopping.is_set() else next(iter(self._waiting[lane]), None)
            if errand is None:
                self._threads[lane].discard(threading.current_thread())
                return None
            # It may wait in two lanes, if its size has changed.
            for waiting in self._waiting.values():
                waiting.pop(errand, None)
            self._running[errand] = False
            return errand
