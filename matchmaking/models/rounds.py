from django.db import models

from league.models import Job, League, Mode, Player
from matchmaking.models.nights import Turn


class Round(models.Model):
    """One pool divided into several lobbies: a draft for organizers until it is published."""

    class Basis(models.TextChoices):
        SBIPR = "sbipr", "SBIPR"
        RATING = "rating"

    league = models.ForeignKey(League, models.CASCADE, related_name="rounds")
    mode = models.ForeignKey(Mode, models.CASCADE, related_name="rounds")
    # The job that made it, which therefore makes no second one.
    job = models.OneToOneField(Job, models.SET_NULL, null=True, blank=True, related_name="round")
    # What was asked for: the fields of a `RoundOrder`.
    order = models.JSONField()
    # What the entries' skills are.
    basis = models.CharField(max_length=8, choices=Basis)
    # The numbers of those in which the organizer has changed the teams.
    edited_lobbies = models.JSONField(default=list, blank=True)
    # Rises with each change to the draft, so that nobody changes or publishes what they have not seen.
    version = models.PositiveIntegerField(default=1)
    # Once it is published: its lobbies and its bench.
    turn = models.OneToOneField(Turn, models.CASCADE, null=True, blank=True, related_name="round")
    created_at = models.DateTimeField(auto_now_add=True)
    published_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return f"Round {self.pk}"

    @property
    def is_draft(self) -> bool:
        return self.published_at is None

    @property
    def status(self) -> str:
        return "draft" if self.is_draft else "published"


class RoundEntry(models.Model):
    """One player of a round's pool. Lobby and team count from 1, and are null on the bench."""

    round = models.ForeignKey(Round, models.CASCADE, related_name="entries")
    player = models.ForeignKey(Player, models.CASCADE, related_name="round_entries")
    lobby = models.PositiveSmallIntegerField(null=True, blank=True)
    team = models.PositiveSmallIntegerField(null=True, blank=True)
    # As they stood when the round was made, so that its figures never drift.
    skill = models.FloatField()
    profile = models.JSONField(default=list, blank=True)
    grade = models.CharField(max_length=1, blank=True)

    class Meta:
        ordering = ["-skill", "id"]
        verbose_name_plural = "round entries"

    def __str__(self) -> str:
        return f"{self.player} in {self.round}"
