"""What ties a league to a Discord server, and what is on its way there."""

from django.db import models
from django.utils import timezone

from league.models import Event, League, Player, User

ID_LENGTH = 20


class DiscordServer(models.Model):
    league = models.OneToOneField(League, models.CASCADE, related_name="discord_server")
    guild_id = models.CharField(max_length=ID_LENGTH, unique=True)

    def __str__(self) -> str:
        return f"Discord server {self.guild_id}"


class DiscordLogin(models.Model):
    """Proof that one person holds both. A player's Discord id is no such proof: organizers can edit it."""

    user = models.OneToOneField(User, models.CASCADE, related_name="discord_login")
    discord_id = models.CharField(max_length=ID_LENGTH, unique=True)

    def __str__(self) -> str:
        return f"Discord login of {self.user}"


class DiscordCode(models.Model):
    """Made on a page and typed into Discord, once. Only its hash is kept."""

    league = models.ForeignKey(League, models.CASCADE, related_name="+")
    # The account that the code connects. Without one, it binds a server.
    user = models.ForeignKey(User, models.CASCADE, null=True, blank=True, related_name="+")
    code_hash = models.CharField(max_length=64, unique=True)
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"Discord code {self.pk}"


class DiscordClaim(models.Model):
    """A Discord user says that they are this player, and waits for an organizer to agree."""

    league = models.ForeignKey(League, models.CASCADE, related_name="discord_claims")
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    discord_id = models.CharField(max_length=ID_LENGTH)
    username = models.CharField(max_length=80)

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["league", "discord_id"], name="one_claim_per_user")]

    def __str__(self) -> str:
        return f"Claim {self.pk}"


class DiscordInteraction(models.Model):
    """Kept for a while, so that a repeat does nothing. A deferred one holds its work until it is done."""

    interaction_id = models.CharField(max_length=ID_LENGTH, unique=True)
    received_at = models.DateTimeField(auto_now_add=True, db_index=True)
    call = models.JSONField(null=True, blank=True)
    answer = models.JSONField(null=True, blank=True)
    due_at = models.DateTimeField(null=True, blank=True, db_index=True)
    attempts = models.PositiveSmallIntegerField(default=0)

    def __str__(self) -> str:
        return f"Interaction {self.interaction_id}"


class DiscordWebhook(models.Model):
    """Where announcements go. No host is kept, so none can be chosen."""

    league = models.OneToOneField(League, models.CASCADE, related_name="discord_webhook")
    webhook_id = models.CharField(max_length=ID_LENGTH)
    token = models.CharField(max_length=200)
    # The latest event that has been looked at.
    cursor = models.BigIntegerField(default=0)
    # Discord no longer knows it, and forbids trying again.
    is_gone = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"Webhook {self.webhook_id}"


class Announcement(models.Model):
    """The outbox, and afterwards the delivery log. Its words are written when it is sent."""

    class Status(models.TextChoices):
        WAITING = "waiting"
        SENT = "sent"
        FAILED = "failed"
        SKIPPED = "skipped"

    webhook = models.ForeignKey(DiscordWebhook, models.CASCADE, related_name="announcements")
    event = models.OneToOneField(Event, models.CASCADE, related_name="+")
    status = models.CharField(max_length=8, choices=Status, default=Status.WAITING, db_index=True)
    due_at = models.DateTimeField(default=timezone.now)
    attempts = models.PositiveSmallIntegerField(default=0)
    # A long announcement is several messages, and a retry goes on from the one that failed.
    messages_sent = models.PositiveSmallIntegerField(default=0)
    outcome = models.CharField(max_length=200, blank=True)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return f"Announcement {self.pk}"
