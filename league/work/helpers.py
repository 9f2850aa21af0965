"""Processes that do the heavy chores where no broker takes them.

Python runs one thread at a time, so a replay beside the pages would make every query of theirs wait for it.
"""

import logging
import multiprocessing
import os
import signal
import threading
import time
from typing import Any

import django
from django.db import InterfaceError, OperationalError, close_old_connections

from league.work.chores import Errand, all_chores
from league.work.dispatch import use_dispatcher

logger = logging.getLogger(__name__)

# Each holds about 100 MB, and a new one takes a second or two to start.
SPARE_FOR_SECONDS = 60


class _Helper:
    def __init__(self) -> None:
        # Not a fork, which Windows lacks and which is unsafe among threads.
        context = multiprocessing.get_context("spawn")
        self.pipe, theirs = context.Pipe()
        self.process = context.Process(target=_help, args=(theirs,), name="helper", daemon=True)
        self.process.start()
        theirs.close()
        self.idle_since = time.monotonic()

    def close(self) -> None:
        self.pipe.close()
        self.process.kill()
        self.process.join()


class Helpers:
    """As many as there is work for at once. One stays, for the next result."""

    def __init__(self, ready: int = 0) -> None:
        self._lock = threading.Lock()
        self._idle = [_Helper() for _ in range(ready)]

    def run(self, errand: Errand) -> list[Errand]:
        """Waits for it, and returns the work that it woke."""
        with self._lock:
            helper = self._idle.pop() if self._idle else _Helper()
        try:
            helper.pipe.send(errand)
            woken: list[Errand] = helper.pipe.recv()
        except (EOFError, OSError):
            helper.close()
            logger.error("The process for %s of %s ended. The work will be tried again.", *errand)
            return []
        helper.idle_since = time.monotonic()
        with self._lock:
            self._idle.append(helper)
        return woken

    def dismiss_spare(self) -> None:
        with self._lock:
            while len(self._idle) > 1 and time.monotonic() - self._idle[0].idle_since > SPARE_FOR_SECONDS:
                self._idle.pop(0).close()


def attempt(errand: Errand) -> None:
    """What fails is still pending, so the sweep finds it again."""
    chore_name, subject_id = errand
    try:
        all_chores()[chore_name].run(subject_id)
    except Exception as error:
        log_failure(f"{chore_name} for {subject_id}", error)


def log_failure(what: str, error: Exception) -> None:
    # While the database is away this happens every second, and a traceback adds nothing.
    is_outage = isinstance(error, OperationalError | InterfaceError)
    logger.error("%s failed and will be tried again: %s", what, error, exc_info=None if is_outage else error)


def _help(pipe: Any) -> None:
    # Ctrl-C reaches every process of a terminal, and it is for the server to stop its helpers.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_the_server, daemon=True).start()
    django.setup()
    all_chores()
    woken: list[Errand] = []
    use_dispatcher(lambda *errand: woken.append(errand))
    while True:
        try:
            errand = pipe.recv()
        except EOFError:
            return
        close_old_connections()
        attempt(errand)
        pipe.send(woken)
        woken.clear()


def _end_with_the_server() -> None:
    """Even if that is killed. Unfinished work rolls back, as after any crash."""
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(1)
