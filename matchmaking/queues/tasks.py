"""Running the queues."""

import time
from collections.abc import Iterator
from typing import TypeVar

from django.core.cache import caches
from django.db.models import Count, Min
from django.utils import timezone

from league.services.changes import writing
from league.work.chores import chore
from matchmaking.models import Queue, ReadyCheck, Ticket
from matchmaking.queues.passes import PASS_SECONDS, work_out_pass
from matchmaking.queues.queries import waiting_in
from matchmaking.queues.ready_checks import close_overdue, start_checks
from matchmaking.queues.tickets import expire_tickets

# What is done between two pauses, each about a tenth of a second's work.
CHECKS_STARTED_AT_ONCE, CHECKS_CLOSED_AT_ONCE = 50, 10
# SQLite has no line for its lock: a waiting writer looks again every 0.1 s, and must find it free.
PAUSE_SECONDS = 0.11

T = TypeVar("T")


def due_queues() -> set[int]:
    """Those with a deadline that has passed, or with enough players waiting and no recent pass."""
    now = timezone.now()
    overdue = ReadyCheck.objects.filter(status=ReadyCheck.Status.PENDING, deadline__lte=now).order_by()
    due = set(overdue.values_list("queue", flat=True))
    uncalled = Ticket.objects.filter(ended_at=None, ready_check=None).order_by().values_list("queue")
    lines = {pk: rest for pk, *rest in uncalled.annotate(Count("pk"), Min("expires_at"))}
    for queue in Queue.objects.filter(pk__in=lines).select_related("league"):
        waiting, first_expiry = lines[queue.pk]
        stale = caches["process"].get(_pass_key(queue)) != queue.league.revision
        if first_expiry <= now or (waiting >= queue.rules.seats and stale):
            due.add(queue.pk)
    return due


@chore("matchmaking.run_queue", lane="quick", due=due_queues)
def run_queue(queue_id: int) -> None:
    """One pass. It writes only if something happens, and any number of workers may run it at once.

    1. Close the ready checks and tickets whose time is up.
    2. Find games, holding no lock.
    3. Start them a few at a time, each only if its players are still free.
    """
    queue = Queue.objects.select_related("league", "mode").filter(pk=queue_id).first()
    if queue is None:
        return
    _close_checks(queue)
    expire_tickets(queue)
    # Kept in memory, since storing it would be a write. Another process at worst makes one pass more.
    caches["process"].set(_pass_key(queue), queue.league.revision, PASS_SECONDS)
    if waiting_in(queue).filter(ready_check=None).count() < queue.rules.seats:
        return
    for games in _with_pauses(work_out_pass(queue).games, CHECKS_STARTED_AT_ONCE):
        with writing(queue.league):
            start_checks(queue, games)
        # Where nobody is asked, they are due at once.
        _close_checks(queue)


def _close_checks(queue: Queue) -> None:
    overdue = queue.ready_checks.filter(
        status=ReadyCheck.Status.PENDING, deadline__lte=timezone.now()
    ).reverse()
    for checks in _with_pauses(list(overdue), CHECKS_CLOSED_AT_ONCE):
        for check in checks:
            close_overdue(check)


def _with_pauses(work: list[T], at_once: int) -> Iterator[list[T]]:
    for first in range(0, len(work), at_once):
        if first:
            time.sleep(PAUSE_SECONDS)
        yield work[first : first + at_once]


def _pass_key(queue: Queue) -> str:
    return f"queue-pass:{queue.pk}"
