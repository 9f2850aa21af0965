"""Announcements: picked from the league's events, and sent to each destination in order."""

from datetime import timedelta

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet, Subquery
from django.utils import timezone

from evenside.models.webhooks import Announcement, Webhook
from evenside.webhooks.client import Answer
from evenside.webhooks.formats import FORMATS
from league.models import Event
from league.work.leases import HeldLease, hold, unclaimed

CHORE = "webhooks.announce"
# With pauses that double from a second, the last attempt comes about an hour after the first.
MAX_ATTEMPTS = 13
KEEP_LOG_FOR = timedelta(days=30)
# So that destinations take turns at the threads.
MOST_AT_A_TIME = 50

Status = Announcement.Status


def due_webhooks() -> list[int]:
    """Those with events to look at, or whose oldest waiting announcement is due."""
    now = timezone.now()
    live = Webhook.objects.filter(is_gone=False, not_before__lte=now)
    news = Event.objects.filter(league=OuterRef("league"), pk__gt=OuterRef("cursor"))
    oldest = _waiting().filter(webhook=OuterRef("pk")).values("due_at")[:1]
    due = live.alias(has_news=Exists(news), next_at=Subquery(oldest)).filter(
        Q(has_news=True) | Q(next_at__lte=now)
    )
    return unclaimed(CHORE, due.values_list("pk", flat=True))


def announce(pk: int) -> None:
    """A worker that dies between sending and noting it makes one message appear twice, never none."""
    with hold(CHORE, pk) as lease:
        webhook = Webhook.objects.filter(pk=pk, is_gone=False).first()
        if lease is None or webhook is None:
            return
        _collect(webhook, lease)
        for announcement in _waiting().filter(webhook=webhook).select_related("event")[:MOST_AT_A_TIME]:
            is_due = announcement.due_at <= timezone.now() and FORMATS[webhook.format].is_ready(
                announcement.event
            )
            if not (is_due and _send(webhook, announcement, lease)):
                return


def chosen_actions(webhook: Webhook) -> list[str]:
    chosen = set(webhook.actions)
    every = FORMATS[webhook.format].actions
    return [action for action in every if not chosen or chosen & {action, action.partition(".")[0]}]


def _collect(webhook: Webhook, lease: HeldLease) -> None:
    news = webhook.league.events.filter(pk__gt=webhook.cursor)
    latest = news.values_list("pk", flat=True).first()
    if latest is None:
        return
    with transaction.atomic():
        lease.renew()
        if _unchanged(webhook).update(cursor=latest):
            wanted = news.filter(pk__lte=latest, action__in=chosen_actions(webhook), organizers_only=False)
            events = wanted.order_by("pk").values_list("pk", flat=True)
            new = [Announcement(webhook=webhook, event_id=pk) for pk in events]
            Announcement.objects.bulk_create(new, ignore_conflicts=True)
            webhook.announcements.filter(due_at__lt=timezone.now() - KEEP_LOG_FOR).delete()


def _send(webhook: Webhook, announcement: Announcement, lease: HeldLease) -> bool:
    """Whether the next one may follow."""
    event, row = announcement.event, Announcement.objects.filter(pk=announcement.pk)
    format = FORMATS[webhook.format]
    posts = format.posts(event) if timezone.now() - event.at < format.stale_after else []
    if not posts:
        row.update(status=Status.SKIPPED, outcome="It was no longer news.")
        return True
    for number, post in list(enumerate(posts, 1))[announcement.messages_sent :]:
        if not _unchanged(webhook).filter(not_before__lte=timezone.now()).exists():
            return False
        lease.renew()
        answer = format.send(webhook, event, post)
        if answer.wait:
            _unchanged(webhook).update(not_before=timezone.now() + timedelta(seconds=answer.wait))
        attempts = announcement.attempts + (not answer.is_ok or number == len(posts))
        row.update(attempts=attempts, outcome=answer.summary[:200], messages_sent=number - (not answer.is_ok))
        if not answer.is_ok:
            _note_failure(webhook, row, answer, attempts)
            return False
    row.update(status=Status.SENT)
    return True


def _note_failure(webhook: Webhook, row: QuerySet[Announcement], answer: Answer, attempts: int) -> None:
    if FORMATS[webhook.format].is_gone(answer) and _unchanged(webhook).update(is_gone=True):
        _waiting().filter(webhook=webhook).update(status=Status.FAILED, outcome=answer.summary[:200])
    elif answer.may_pass and attempts < MAX_ATTEMPTS:
        row.update(due_at=timezone.now() + answer.pause(attempts))
    else:
        row.update(status=Status.FAILED)


def _waiting() -> QuerySet[Announcement]:
    return Announcement.objects.filter(status=Status.WAITING).order_by("pk")


def _unchanged(webhook: Webhook) -> QuerySet[Webhook]:
    """An organizer may replace or remove it at any moment."""
    return Webhook.objects.filter(pk=webhook.pk, url=webhook.url)
