"""Requests that wait for long work, such as a job. Each sleeps meanwhile in one of the server's threads."""

import threading
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection

from league.errors import Conflict
from league.models import Job

# In each process. Both are below its threads, so that results always find one.
MOST_OF_A_LEAGUE, MOST_OF_ALL = 8, 9
SHORTEST_PAUSE, LONGEST_PAUSE = 0.05, 1

_lock = threading.Lock()
_waiting: Counter[int] = Counter()


def wait_for(job: Job, seconds: float) -> Job | None:
    """As it is when it ends or the time is up, or None if it is gone. Refuses when too many wait already."""
    start, row = time.monotonic(), Job.objects.filter(pk=job.pk)
    with among_those_waiting(job.league_id):
        # No worker can see a job whose transaction is still open.
        while row.filter(status=Job.Status.WAITING).exists() and not connection.in_atomic_block:
            if (waited := time.monotonic() - start) > seconds:
                break
            time.sleep(min(SHORTEST_PAUSE + waited / 10, LONGEST_PAUSE))
    return row.first()


@contextmanager
def among_those_waiting(league_id: int) -> Iterator[None]:
    """Refuses when there are too many."""
    with _lock:
        if _waiting[league_id] >= MOST_OF_A_LEAGUE or _waiting.total() >= MOST_OF_ALL:
            raise Conflict("The site is busy with long work just now. Try again in a minute.", code="busy")
        _waiting[league_id] += 1
    try:
        yield
    finally:
        with _lock:
            _waiting[league_id] -= 1
