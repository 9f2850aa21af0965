"""Announcements: picked from the league's events, and sent to its channel in order."""

from datetime import timedelta

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet, Subquery
from django.utils import timezone

from evenside.models.discord import Announcement, DiscordWebhook
from evenside.webhooks import client
from evenside.webhooks.announcements import ANNOUNCERS, is_ready
from league.models import Event
from league.work.leases import HeldLease, hold, unclaimed

CHORE = "discord.announce"
# With pauses that double from a second, the last attempt comes about an hour after the first.
MAX_ATTEMPTS = 13
# Older news than this would only puzzle the channel.
STALE_AFTER = timedelta(hours=6)
KEEP_LOG_FOR = timedelta(days=30)
# So that a backlog does not keep a worker from the queues' timers.
MOST_AT_A_TIME = 10
# Discord's answers for a webhook that was deleted, or whose token is wrong.
GONE = (401, 404)

Status = Announcement.Status


def due_webhooks() -> list[int]:
    """Those with events to look at, or whose oldest waiting announcement is due."""
    live = DiscordWebhook.objects.filter(is_gone=False)
    news = Event.objects.filter(league=OuterRef("league"), pk__gt=OuterRef("cursor"))
    oldest = _waiting().filter(webhook=OuterRef("pk")).values("due_at")[:1]
    due = live.alias(has_news=Exists(news), next_at=Subquery(oldest)).filter(
        Q(has_news=True) | Q(next_at__lte=timezone.now())
    )
    return unclaimed(CHORE, due.values_list("pk", flat=True))


def announce(pk: int) -> None:
    """A worker that dies between sending and noting it makes one message appear twice, never none."""
    with hold(CHORE, pk) as lease:
        webhook = DiscordWebhook.objects.filter(pk=pk, is_gone=False).first()
        if lease is None or webhook is None:
            return
        _collect(webhook, lease)
        for announcement in _waiting().filter(webhook=webhook).select_related("event")[:MOST_AT_A_TIME]:
            if announcement.due_at > timezone.now() or not is_ready(announcement.event):
                return
            if not _send(webhook, announcement, lease):
                return


def _collect(webhook: DiscordWebhook, lease: HeldLease) -> None:
    news = webhook.league.events.filter(pk__gt=webhook.cursor)
    latest = news.values_list("pk", flat=True).first()
    if latest is None:
        return
    with transaction.atomic():
        lease.renew()
        if _unchanged(webhook).update(cursor=latest):
            wanted = news.filter(pk__lte=latest, action__in=list(ANNOUNCERS)).order_by("pk")
            new = [Announcement(webhook=webhook, event_id=pk) for pk in wanted.values_list("pk", flat=True)]
            Announcement.objects.bulk_create(new, ignore_conflicts=True)
            webhook.announcements.filter(due_at__lt=timezone.now() - KEEP_LOG_FOR).delete()


def _send(webhook: DiscordWebhook, announcement: Announcement, lease: HeldLease) -> bool:
    """Whether the next one may follow."""
    event, row = announcement.event, Announcement.objects.filter(pk=announcement.pk)
    message = ANNOUNCERS[event.action](event) if timezone.now() - event.at < STALE_AFTER else None
    if message is None:
        row.update(status=Status.SKIPPED, outcome="It was no longer news.")
        return True
    attempts = announcement.attempts + 1
    for number, post in list(enumerate(message.as_posts(), 1))[announcement.messages_sent :]:
        lease.renew()
        outcome = client.send(
            "POST", ["webhooks", webhook.webhook_id, webhook.token], post, query="wait=true"
        )
        row.update(attempts=attempts, outcome=outcome.summary, messages_sent=number - (not outcome.is_ok))
        if outcome.status in GONE and _unchanged(webhook).update(is_gone=True):
            waiting = _waiting().filter(webhook=webhook)
            waiting.update(status=Status.FAILED, outcome="Discord no longer knows this webhook.")
        elif outcome.may_pass and attempts < MAX_ATTEMPTS:
            row.update(due_at=timezone.now() + outcome.pause(attempts))
        elif not outcome.is_ok:
            row.update(status=Status.FAILED)
        if not outcome.is_ok:
            return False
    row.update(status=Status.SENT)
    return True


def _waiting() -> QuerySet[Announcement]:
    return Announcement.objects.filter(status=Status.WAITING).order_by("pk")


def _unchanged(webhook: DiscordWebhook) -> QuerySet[DiscordWebhook]:
    """An organizer may replace or remove it at any moment."""
    return DiscordWebhook.objects.filter(pk=webhook.pk, token=webhook.token)
