"""Queues, the tickets that wait in them, and the ready checks that lead to lobbies."""

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils import timezone

from league.models import League, Mode, Player
from matchmaking.algorithms.queues.rules import QueueRules
from matchmaking.models.contests import Contest
from matchmaking.models.lobbies import LOBBY_MINUTES, Lobby

MINUTES_A_DAY = 24 * 60


class Queue(models.Model):
    # What an organizer chooses, beside the rules.
    CHOSEN_FIELDS = (
        "name",
        "is_open",
        "teams_by",
        "ready_seconds",
        "draft_minutes",
        "ticket_minutes",
        "lobby_minutes",
        "dodge_minutes",
        "maps",
        "map_by",
        "map_seconds",
        "best_of",
        "locks_lobbies",
        "server",
    )

    class TeamsBy(models.TextChoices):
        BALANCER = "balancer", "The balancer"
        DRAFT = "draft", "Captains, picking in turn"

    league = models.ForeignKey(League, models.CASCADE, related_name="queues")
    mode = models.ForeignKey(Mode, models.CASCADE, related_name="queues")
    name = models.CharField(max_length=80)
    is_open = models.BooleanField(
        "open", default=True, help_text="Closing a queue sends everyone in it home."
    )
    # The fields of `QueueRules`.
    settings = models.JSONField(default=dict, blank=True)
    teams_by = models.CharField("teams made by", max_length=8, choices=TeamsBy, default=TeamsBy.BALANCER)
    ready_seconds = models.PositiveSmallIntegerField(
        "seconds to get ready",
        default=90,
        validators=[MaxValueValidator(3600)],
        help_text="Whoever has not answered by then is dropped. With 0, games start without asking.",
    )
    draft_minutes = models.PositiveSmallIntegerField(
        "minutes for a draft",
        default=10,
        validators=[MinValueValidator(1), MaxValueValidator(MINUTES_A_DAY)],
        help_text="If the captains have not finished by then, the balancer does.",
    )
    ticket_minutes = models.PositiveSmallIntegerField(
        "minutes a place is kept",
        default=60,
        validators=[MinValueValidator(1), MaxValueValidator(7 * MINUTES_A_DAY)],
        help_text="Joining again starts this time afresh, and keeps the place.",
    )
    lobby_minutes = models.PositiveSmallIntegerField(
        "minutes to play and report",
        default=LOBBY_MINUTES,
        validators=[MinValueValidator(1), MaxValueValidator(7 * MINUTES_A_DAY)],
        help_text="A lobby with no report by then is cancelled, which frees its players.",
    )
    dodge_minutes = models.PositiveSmallIntegerField(
        "minutes of cooldown for dodging",
        default=5,
        validators=[MaxValueValidator(MINUTES_A_DAY)],
        help_text="For a second ready check declined or missed within a day. Each further one doubles it. "
        "With 0 there is none.",
    )
    maps = models.JSONField(default=list, blank=True, help_text="The pool to choose from.")
    map_by = models.CharField("maps are chosen", max_length=4, choices=Contest.MapBy, default="lot")
    map_seconds = models.PositiveSmallIntegerField(
        "seconds for the vote, or for each ban",
        default=60,
        validators=[MinValueValidator(5), MaxValueValidator(3600)],
        help_text="After that the votes so far decide, or a map is banned by lot.",
    )
    best_of = models.PositiveSmallIntegerField(
        default=1,
        validators=[MinValueValidator(1), MaxValueValidator(9)],
        help_text="The same two teams play on until one has won most of so many games. Each game is rated.",
    )
    locks_lobbies = models.BooleanField(
        "give each lobby a name and a password",
        default=False,
        help_text="For whoever hosts the game to type in.",
    )
    server = models.CharField(
        max_length=200, blank=True, help_text="Where its games are played, such as an address."
    )

    class Meta:
        ordering = ["name", "id"]
        constraints = [
            models.UniqueConstraint(
                fields=["league", "name"],
                name="one_queue_per_name",
                violation_error_message="This league already has a queue of that name.",
            )
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def rules(self) -> QueueRules:
        return QueueRules(**self.settings)

    def is_larger_than(self, other: "Queue") -> bool:
        return self.rules.seats > other.rules.seats


class ReadyCheck(models.Model):
    """A game that the matcher found. It becomes a lobby once all its players are ready."""

    class Status(models.TextChoices):
        PENDING = "pending"
        PASSED = "passed"
        FAILED = "failed"

    queue = models.ForeignKey(Queue, models.CASCADE, related_name="ready_checks")
    status = models.CharField(max_length=8, choices=Status, default=Status.PENDING, db_index=True)
    # The matcher's teams, as ticket ids, and its `QueueGame.rule` and `eased`. Or an organizer started it.
    teams = models.JSONField()
    rule = models.CharField(max_length=16)
    eased = models.BooleanField(default=False)
    deadline = models.DateTimeField()
    lobby = models.OneToOneField(Lobby, models.CASCADE, null=True, blank=True, related_name="ready_check")

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return f"Ready check {self.pk}"

    @property
    def is_pending(self) -> bool:
        return self.status == self.Status.PENDING

    @property
    def seconds_left(self) -> int:
        return max(0, int((self.deadline - timezone.now()).total_seconds()))


class Ticket(models.Model):
    """One player's place in one queue. It is kept when it ends, to say how long they waited."""

    class Outcome(models.TextChoices):
        MATCHED = "matched", "Got a game"
        ELSEWHERE = "elsewhere", "Got a game elsewhere"
        LEFT = "left", "Left"
        EXPIRED = "expired", "Waited until the place ran out"
        MISSED = "missed", "Missed the ready check"
        DECLINED = "declined", "Declined the ready check"
        CLOSED = "closed", "The queue was closed or changed"
        SUSPENDED = "suspended", "Was suspended"

    queue = models.ForeignKey(Queue, models.CASCADE, related_name="tickets")
    player = models.ForeignKey(Player, models.CASCADE, related_name="tickets")
    # Shared by those who joined together.
    party = models.CharField(max_length=16)
    joined_at = models.DateTimeField()
    expires_at = models.DateTimeField()
    ready_check = models.ForeignKey(
        ReadyCheck, models.SET_NULL, null=True, blank=True, related_name="tickets"
    )
    is_ready = models.BooleanField(default=False)
    # It goes on waiting while its player is in a smaller queue's game.
    keeps_place = models.BooleanField(default=False)
    # Its player joins again after its game. Cleared once they have.
    rejoins = models.BooleanField(default=False)
    # Someone has left its party. It keeps its place, but gets no game until the rest say that they stay.
    is_asked = models.BooleanField(default=False)
    # It ended by its player's calling off a ready check.
    is_dodge = models.BooleanField(default=False)
    # Both are empty while the ticket waits.
    outcome = models.CharField(max_length=12, choices=Outcome, blank=True)
    ended_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        ordering = ["joined_at", "id"]
        constraints = [
            models.UniqueConstraint(
                fields=["queue", "player"], condition=models.Q(ended_at=None), name="one_ticket_per_queue"
            ),
            models.UniqueConstraint(
                fields=["player"],
                condition=models.Q(ended_at=None, ready_check__isnull=False),
                name="one_ready_check_per_player",
            ),
            models.CheckConstraint(
                condition=models.Q(ended_at=None, outcome="")
                | (models.Q(ended_at__isnull=False) & ~models.Q(outcome="")),
                name="ticket_ends_with_an_outcome",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.player} in {self.queue}"
