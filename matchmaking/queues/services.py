"""Setting queues up, and running them."""

import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import asdict, fields
from typing import Any, TypeVar

from django.core.cache import caches
from django.db.models import Count, Min
from django.utils import timezone

from league.errors import Conflict, Refusal
from league.models import Mode
from league.names import clean_name, name_key
from league.services.changes import EVENSIDE, Actor, log_event, save_changes, validate, writing
from matchmaking.algorithms.queues.rules import QueueRules
from matchmaking.lobbies.drafts import finish_draft
from matchmaking.lobbies.making import cancel_lobby
from matchmaking.models import Queue, ReadyCheck, Ticket
from matchmaking.queues.passes import PASS_SECONDS, work_out_pass
from matchmaking.queues.queries import live_lobbies, pending_checks, waiting_in
from matchmaking.queues.ready_checks import close_overdue, drop, start_checks, wake_queue
from matchmaking.queues.tickets import expire_tickets, reload_queue
from ratings.queries.profiles import SBIPR
from ratings.systems.settings import parse_settings

RULE_NAMES = tuple(field.name for field in fields(QueueRules))
# Most leagues are small, and there the skill policy only makes people wait.
NEW_QUEUE_RULES = {"policy": "fill"}
# A page shows them all.
MOST_QUEUES = 20
# What one transaction takes on, each about a tenth of a second's work.
CHECKS_STARTED_AT_ONCE, CHECKS_CLOSED_AT_ONCE, SEATS_AT_ONCE = 50, 10, 30
# SQLite has no line for its lock: a waiting writer looks again every 0.1 s, and must find it free.
BREATH_SECONDS = 0.11

T = TypeVar("T")


def create_queue(mode: Mode, actor: Actor, name: str, **values: Any) -> Queue:
    """`values` are fields of `Queue` and of `QueueRules`, side by side."""
    league = mode.league
    with writing(league):
        if league.queues.count() >= MOST_QUEUES:
            raise Conflict(f"A league has at most {MOST_QUEUES} queues.", code="too_many_queues")
        queue = Queue(league=league, mode=mode, settings=NEW_QUEUE_RULES)
        for field, value in _as_fields(queue, {"name": name, **values}).items():
            setattr(queue, field, value)
        validate(queue)
        queue.save()
        log_event(league, actor, "queue.created", queue, after={"mode": mode.slug, **values})
    return queue


def update_queue(queue: Queue, actor: Actor, **values: Any) -> Queue:
    """Closing a queue, or changing the shape of its games, ends every ticket in it."""
    with writing(queue.league):
        reload_queue(queue)
        old = queue.rules
        before, after = save_changes(queue, _as_fields(queue, values))
        before.pop("settings", None)
        after.pop("settings", None)
        for name in RULE_NAMES:
            if getattr(old, name) != getattr(queue.rules, name):
                before[name], after[name] = getattr(old, name), getattr(queue.rules, name)
        if after:
            log_event(queue.league, actor, "queue.changed", queue, before=before, after=after)
        if not queue.is_open or after.keys() & {"team_size", "team_count"}:
            drop(waiting_in(queue), actor, Ticket.Outcome.CLOSED)
        wake_queue(queue)
    return queue


def delete_queue(queue: Queue, actor: Actor) -> None:
    """Its lobbies and games stay. Its record of waiting times does not."""
    with writing(queue.league):
        reload_queue(queue)
        drop(waiting_in(queue), actor, Ticket.Outcome.CLOSED)
        log_event(queue.league, actor, "queue.removed", queue)
        queue.delete()


def due_queues() -> set[int]:
    """Those with a deadline that has passed, or with enough players waiting and no recent pass."""
    now, checks = timezone.now(), ReadyCheck.objects.order_by()
    due = {
        *checks.filter(status=ReadyCheck.Status.PENDING, deadline__lte=now).values_list("queue", flat=True),
        *checks.filter(picks_by__lte=now).values_list("queue", flat=True),
        *checks.filter(abandon_at__lte=now).values_list("queue", flat=True),
    }
    uncalled = Ticket.objects.filter(ended_at=None, holds_player=False).order_by().values_list("queue")
    lines = {pk: rest for pk, *rest in uncalled.annotate(Count("pk"), Min("expires_at"))}
    for queue in Queue.objects.filter(pk__in=lines).select_related("league"):
        waiting, first_expiry = lines[queue.pk]
        stale = caches["process"].get(_pass_key(queue)) != queue.league.revision
        if first_expiry <= now or (waiting >= queue.rules.seats and stale):
            due.add(queue.pk)
    return due


def run_queue(queue_id: int) -> None:
    """One pass. It writes only if something happens, and any number of workers may run it at once.

    1. Close the ready checks, tickets, drafts and lobbies whose time is up.
    2. Find games, holding no lock.
    3. Start them a few at a time, each only if its players are still free.
    """
    queue = Queue.objects.select_related("league", "mode").filter(pk=queue_id).first()
    if queue is None:
        return
    overdue = pending_checks(queue.league).filter(queue=queue, deadline__lte=timezone.now())
    for checks in _in_turns(list(overdue.select_related("queue__league")), CHECKS_CLOSED_AT_ONCE):
        for check in checks:
            close_overdue(check)
    expire_tickets(queue)
    _finish_drafts(queue)
    _abandon_lobbies(queue)
    # Kept in memory, since storing it would be a write. Another process at worst makes one pass more.
    caches["process"].set(_pass_key(queue), queue.league.revision, PASS_SECONDS)
    if waiting_in(queue).filter(ready_check=None).count() < queue.rules.seats:
        return
    at_once = CHECKS_STARTED_AT_ONCE if queue.ready_seconds else max(SEATS_AT_ONCE // queue.rules.seats, 1)
    for games in _in_turns(work_out_pass(queue).games, at_once):
        with writing(queue.league):
            start_checks(queue, games)


def _in_turns(work: list[T], at_once: int) -> Iterator[list[T]]:
    for first in range(0, len(work), at_once):
        if first:
            time.sleep(BREATH_SECONDS)
        yield work[first : first + at_once]


def _finish_drafts(queue: Queue) -> None:
    """One captain who has walked away must not hold up everyone else."""
    for check in queue.ready_checks.filter(picks_by__lte=timezone.now()).select_related("lobby"):
        if check.lobby and check.lobby.is_drafting:
            # Refused if a captain picks at this very moment, and so is there after all.
            with suppress(Refusal):
                finish_draft(check.lobby, EVENSIDE)
        queue.ready_checks.filter(pk=check.pk).update(picks_by=None)


def _abandon_lobbies(queue: Queue) -> None:
    overdue = queue.ready_checks.filter(abandon_at__lte=timezone.now())
    for checks in _in_turns(list(overdue.values_list("pk", flat=True)), CHECKS_CLOSED_AT_ONCE):
        with writing(queue.league):
            for lobby in live_lobbies(queue.league).filter(ready_check__in=checks):
                log_event(queue.league, EVENSIDE, "lobby.abandoned", lobby)
                cancel_lobby(lobby, EVENSIDE)
            overdue.filter(pk__in=checks).update(abandon_at=None)


def _as_fields(queue: Queue, values: dict[str, Any]) -> dict[str, Any]:
    rules = queue.settings | {name: value for name, value in values.items() if name in RULE_NAMES}
    own = {name: value for name, value in values.items() if name not in RULE_NAMES}
    if "name" in own:
        own["name"] = clean_name(own["name"])
        others = queue.league.queues.exclude(pk=queue.pk).values_list("name", flat=True)
        if name_key(own["name"]) in map(name_key, others):
            raise Conflict("This league already has a queue of that name.", code="name_taken", field="name")
    parsed = parse_settings(QueueRules, rules)
    if values.get("within_grades") and not queue.mode.ladders.filter(system=SBIPR).exists():
        message = f"Grades come from SBIPR. Have {queue.mode.name} track it, in the rating settings, first."
        raise Refusal(message, code="no_grades", field="within_grades")
    return own | {"settings": asdict(parsed)}


def _pass_key(queue: Queue) -> str:
    return f"queue-pass:{queue.pk}"
