"""What ties a league to a Discord server, and what the bot keeps up there."""

from django.db import models
from django.utils import timezone

from league.models import League, Player, User

ID_LENGTH = 20
# None starts with a zero.
DISCORD_ID = "[1-9][0-9]{0,19}"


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
    """Kept for a while, so that a repeat does nothing."""

    interaction_id = models.CharField(max_length=ID_LENGTH, unique=True)
    received_at = models.DateTimeField(auto_now_add=True, db_index=True)

    def __str__(self) -> str:
        return f"Interaction {self.interaction_id}"


class BotDuty(models.Model):
    """Something that the bot keeps up in a server."""

    class Kind(models.TextChoices):
        QUEUE_MESSAGE = "queue_message", "Live queue message"
        VOICE = "voice", "Voice channels"
        TIER_ROLES = "tier_roles", "Tier roles"

    # Empty once it is turned off or its league has gone. The row stays until the bot has cleared up.
    league = models.ForeignKey(League, models.SET_NULL, null=True, blank=True, related_name="bot_duties")
    guild_id = models.CharField(max_length=ID_LENGTH)
    kind = models.CharField(max_length=16, choices=Kind)
    # Where the message is, or the category that holds the voice channels.
    channel_id = models.CharField(max_length=ID_LENGTH, blank=True)
    # The latest event that has been looked at.
    cursor = models.BigIntegerField(default=0)
    # When to look again although nothing has happened, and when at the earliest if something has.
    due_at = models.DateTimeField(null=True, blank=True, default=timezone.now)
    not_before = models.DateTimeField(default=timezone.now)
    # Runs in a row that Discord cut short or refused.
    failures = models.PositiveIntegerField(default=0)
    # For the organizers, by the kind of request. Each goes when such a request succeeds.
    problems = models.JSONField(default=dict, blank=True)

    class Meta:
        verbose_name_plural = "bot duties"
        constraints = [models.UniqueConstraint(fields=["league", "kind"], name="one_duty_per_kind")]

    def __str__(self) -> str:
        return self.get_kind_display()


class BotItem(models.Model):
    """A message, channel or role. It is stored before Discord is asked for it, so that no crash loses one."""

    duty = models.ForeignKey(BotDuty, models.CASCADE, related_name="items", db_index=False)
    # What it is for, such as a team or a tier.
    key = models.CharField(max_length=40)
    name = models.CharField(max_length=100, blank=True)
    # Empty until Discord has answered.
    discord_id = models.CharField(max_length=ID_LENGTH, blank=True)
    # Requests to make it that had no answer. Each may have made one.
    unanswered = models.PositiveIntegerField(default=0)
    state = models.JSONField(default=dict, blank=True)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["duty", "key"], name="one_item_per_key")]

    def __str__(self) -> str:
        return self.name or self.key
