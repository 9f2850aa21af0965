from django.db import models

from league.models import Game, League, Mode, Player


class Lobby(models.Model):
    """The players of one game and their teams, with the odds that they were shown."""

    class Status(models.TextChoices):
        OPEN = "open"
        PLAYED = "played"
        CANCELLED = "cancelled"

    class Origin(models.TextChoices):
        BALANCED = "balanced"
        DRAFTED = "drafted"
        EDITED = "edited", "Edited by hand"

    league = models.ForeignKey(League, models.CASCADE, related_name="lobbies")
    mode = models.ForeignKey(Mode, models.CASCADE, related_name="lobbies")
    status = models.CharField(max_length=12, choices=Status, default=Status.OPEN)
    origin = models.CharField(max_length=12, choices=Origin, default=Origin.BALANCED)
    # The official system's forecast for the seated teams. No replay ever changes it.
    system = models.CharField(max_length=32)
    chances = models.JSONField(default=list)
    # What the balancer offered, best first: [{"teams": [[player id]], "chances": [...]}].
    proposals = models.JSONField(default=list, blank=True)
    proven = models.BooleanField(default=False)
    game = models.OneToOneField(Game, models.SET_NULL, null=True, blank=True, related_name="lobby")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-id"]
        verbose_name_plural = "lobbies"

    def __str__(self) -> str:
        return f"Lobby {self.pk}"

    @property
    def is_open(self) -> bool:
        return self.status == self.Status.OPEN


class Seat(models.Model):
    lobby = models.ForeignKey(Lobby, models.CASCADE, related_name="seats", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="seats")
    # Numbered from 1, as a game's are.
    team = models.PositiveSmallIntegerField()
    # The shown rating when the teams were made.
    rating = models.FloatField()

    class Meta:
        ordering = ["team", "-rating", "id"]
        constraints = [models.UniqueConstraint(fields=["lobby", "player"], name="one_lobby_seat_per_player")]

    def __str__(self) -> str:
        return f"{self.player} in {self.lobby}"
