from datetime import timedelta

from django.db import models
from django.utils import timezone

from league.models import League, Mode, Player

# Longer than any break within one gathering, and shorter than the wait for the next day's.
LAPSE = timedelta(hours=6)


class NightQuerySet(models.QuerySet["Night"]):
    def live(self) -> "NightQuerySet":
        return self.filter(ended_at=None, active_at__gt=timezone.now() - LAPSE)

    def lapsed(self) -> "NightQuerySet":
        """Over, though nobody has ended them yet."""
        return self.filter(ended_at=None, active_at__lte=timezone.now() - LAPSE)


class Night(models.Model):
    """One gathering in one mode."""

    league = models.ForeignKey(League, models.CASCADE, related_name="nights")
    mode = models.ForeignKey(Mode, models.CASCADE, related_name="nights")
    started_at = models.DateTimeField(default=timezone.now)
    active_at = models.DateTimeField(default=timezone.now)
    ended_at = models.DateTimeField(null=True, blank=True)
    # The shape of the next game: see `matchmaking.lobbies.shapes.Shape`.
    teams = models.PositiveSmallIntegerField(default=2)
    sizes = models.JSONField(default=list, blank=True)
    equal = models.BooleanField(default=False)

    objects = NightQuerySet.as_manager()

    class Meta:
        ordering = ["-id"]
        constraints = [
            models.UniqueConstraint(
                fields=["mode"], condition=models.Q(ended_at=None), name="one_unended_night_per_mode"
            )
        ]

    def __str__(self) -> str:
        return f"Night {self.pk}"

    @property
    def is_live(self) -> bool:
        return self.ended_at is None and self.active_at > timezone.now() - LAPSE


class Attendance(models.Model):
    night = models.ForeignKey(Night, models.CASCADE, related_name="attendances", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="attendances")
    # False once they have left.
    is_here = models.BooleanField(default=True)

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["night", "player"], name="one_attendance_per_player")]

    def __str__(self) -> str:
        return f"{self.player} at {self.night}"
