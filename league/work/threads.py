"""The sweep, and the chores that no broker takes, in threads of this process.

Without a broker that is all background work. With one it is sending, and what falls due while it is down.
"""

import logging
import threading
from collections import Counter

from django.conf import settings
from django.db import InterfaceError, OperationalError, close_old_connections, connections

from league.work.chores import LANES, Lane, all_chores, due_work
from league.work.dispatch import publish, use_dispatcher

logger = logging.getLogger(__name__)

SWEEP_SECONDS = 1
THREADS_A_LANE = 4
# More than the webhooks that a league may have, so that its dead ones hold up no other league.
SENDING_THREADS = 16


class ThreadRunner:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._stopping = threading.Event()
        # Each running piece of work, and whether it was woken again meanwhile.
        self._running: dict[tuple[str, int], bool] = {}
        self._busy: Counter[str] = Counter()
        self._threads: set[threading.Thread] = set()

    def start(self) -> None:
        use_dispatcher(self._dispatch)
        self._sweeper = threading.Thread(target=self._sweep, name="sweep", daemon=True)
        self._sweeper.start()

    def stop(self) -> None:
        """Waits for the work that has begun."""
        self._stopping.set()
        self._sweeper.join()
        with self._lock:
            threads = list(self._threads)
        for thread in threads:
            thread.join()
        use_dispatcher(None)

    def _sweep(self) -> None:
        while not self._stopping.wait(SWEEP_SECONDS):
            try:
                close_old_connections()
                for chore_name, subject_id in due_work():
                    self._dispatch(chore_name, subject_id)
            except Exception as error:
                _log_failure("The sweep", error)
        connections.close_all()

    def _dispatch(self, chore_name: str, subject_id: int) -> None:
        if settings.REDIS_URL and all_chores()[chore_name].lane in LANES and publish(chore_name, subject_id):
            return
        work, lane = (chore_name, subject_id), all_chores()[chore_name].lane_for(subject_id)
        threads = THREADS_A_LANE if lane in LANES else SENDING_THREADS
        with self._lock:
            if work in self._running:
                self._running[work] = True
            elif self._busy[lane] < threads and not self._stopping.is_set():
                self._running[work] = False
                self._busy[lane] += 1
                thread = threading.Thread(target=self._run, args=(*work, lane), name=chore_name, daemon=True)
                self._threads.add(thread)
                thread.start()

    def _run(self, chore_name: str, subject_id: int, lane: Lane) -> None:
        work, chore = (chore_name, subject_id), all_chores()[chore_name]
        again = True
        while again:
            try:
                chore.run(subject_id)
            except Exception as error:
                _log_failure(f"{chore_name} for {subject_id}", error)
            connections.close_all()
            with self._lock:
                again = self._running.pop(work)
                if again:
                    self._running[work] = False
                else:
                    self._busy[lane] -= 1
                    self._threads.discard(threading.current_thread())


def _log_failure(what: str, error: Exception) -> None:
    # While the database is away this happens every second, and a traceback adds nothing.
    is_outage = isinstance(error, OperationalError | InterfaceError)
    logger.error("%s failed and will be tried again: %s", what, error, exc_info=None if is_outage else error)
