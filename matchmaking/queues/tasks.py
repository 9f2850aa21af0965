"""Running the queues."""

from django.core.cache import caches
from django.db.models import Count, Min
from django.utils import timezone

from league.services.changes import make_way, writing_part
from league.work.chores import chore
from matchmaking.models import Queue, ReadyCheck, Ticket
from matchmaking.queues.passes import PASS_SECONDS, work_out_pass
from matchmaking.queues.queries import waiting_in
from matchmaking.queues.ready_checks import close_overdue, start_checks
from matchmaking.queues.tickets import expire_tickets

# In one transaction.
CHECKS_STARTED_AT_ONCE = 20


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
    games = work_out_pass(queue).games
    for first in range(0, len(games), CHECKS_STARTED_AT_ONCE):
        with writing_part(queue.league):
            start_checks(queue, games[first : first + CHECKS_STARTED_AT_ONCE])
        # Where nobody is asked, they are due at once.
        _close_checks(queue)


def _close_checks(queue: Queue) -> None:
    overdue = queue.ready_checks.filter(status=ReadyCheck.Status.PENDING, deadline__lte=timezone.now())
    for check in overdue.reverse():
        close_overdue(check)
        make_way()


def _pass_key(queue: Queue) -> str:
    return f"queue-pass:{queue.pk}"
