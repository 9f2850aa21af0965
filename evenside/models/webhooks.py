"""Where a league's news goes, and what is on its way there."""

from urllib.parse import urlsplit

from django.db import models
from django.utils import timezone

from league.models import Event, League

MAX_URL_LENGTH = 2000


class Webhook(models.Model):
    class Format(models.TextChoices):
        DISCORD = "discord"
        SLACK = "slack"
        MATTERMOST = "mattermost"
        JSON = "json", "Signed JSON"

    league = models.ForeignKey(League, models.CASCADE, related_name="webhooks")
    format = models.CharField(max_length=12, choices=Format, default=Format.DISCORD)
    # Whoever has it can post there, so it is never shown again.
    url = models.CharField("address", max_length=MAX_URL_LENGTH)
    # What JSON is signed with.
    secret = models.CharField(max_length=60, blank=True)
    # Actions or nouns. Empty for all that its format has.
    actions = models.JSONField(default=list, blank=True)
    # The latest event that has been looked at.
    cursor = models.BigIntegerField(default=0)
    # The other side no longer knows it, and forbids trying again.
    is_gone = models.BooleanField(default=False)
    # Set by the other side's rate limit.
    not_before = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.name

    @property
    def name(self) -> str:
        """It tells them apart, and gives nothing away."""
        return f"Discord {self.discord_id}" if self.discord_id else f"{self.host[:180]} #{self.pk}"

    @property
    def host(self) -> str:
        return urlsplit(self.url).hostname or ""

    @property
    def discord_id(self) -> str:
        return urlsplit(self.url).path.split("/")[-2] if self.format == self.Format.DISCORD else ""


class Announcement(models.Model):
    """The outbox, and afterwards the delivery log. Its words are written when it is sent."""

    class Status(models.TextChoices):
        WAITING = "waiting"
        SENT = "sent"
        FAILED = "failed"
        SKIPPED = "skipped"

    webhook = models.ForeignKey(Webhook, models.CASCADE, related_name="announcements")
    event = models.ForeignKey(Event, models.CASCADE, related_name="+")
    status = models.CharField(max_length=8, choices=Status, default=Status.WAITING, db_index=True)
    due_at = models.DateTimeField(default=timezone.now)
    attempts = models.PositiveSmallIntegerField(default=0)
    # A long announcement is several messages, and a retry goes on from the one that failed.
    messages_sent = models.PositiveSmallIntegerField(default=0)
    outcome = models.CharField(max_length=200, blank=True)

    class Meta:
        ordering = ["-id"]
        constraints = [
            models.UniqueConstraint(fields=["webhook", "event"], name="one_announcement_per_event")
        ]

    def __str__(self) -> str:
        return f"Announcement {self.pk}"
