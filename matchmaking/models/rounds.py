from django.db import models

from league.models import Job, League, Mode, Player
from matchmaking.models.lobbies import Lobby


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


class RoundLobby(models.Model):
    """The place of a real lobby in a published round."""

    round = models.ForeignKey(Round, models.CASCADE, related_name="lobbies", db_index=False)
    number = models.PositiveSmallIntegerField()
    lobby = models.OneToOneField(Lobby, models.CASCADE, related_name="in_round")

    class Meta:
        ordering = ["number"]
        verbose_name_plural = "round lobbies"
        constraints = [models.UniqueConstraint(fields=["round", "number"], name="one_lobby_per_round_number")]

    def __str__(self) -> str:
        return f"Lobby {self.number} of {self.round}"
