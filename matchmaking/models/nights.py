from datetime import datetime, timedelta

from django.db import models
from django.utils import timezone

from league.models import League, Mode, Player

# Longer than any break within one gathering, and shorter than the wait for the next day's.
LAPSE = timedelta(hours=6)


class NightQuerySet(models.QuerySet["Night"]):
    def live(self) -> "NightQuerySet":
        return self.filter(ended_at=None, active_at__gt=timezone.now() - LAPSE)

    def touch(self) -> None:
        """Something has happened in it."""
        self.live().update(active_at=timezone.now(), version=models.F("version") + 1)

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
    # Settles ties for the bench. It is drawn once, so asking for new teams gets nobody off it.
    lot = models.PositiveBigIntegerField(default=0)
    # Rises when someone comes or goes and when teams are made or end, so that no tap acts on them unseen.
    version = models.PositiveIntegerField(default=0)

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
    def ends_at(self) -> datetime:
        return self.ended_at or self.active_at + LAPSE

    @property
    def is_live(self) -> bool:
        return self.ended_at is None and self.ends_at > timezone.now()


class Attendance(models.Model):
    night = models.ForeignKey(Night, models.CASCADE, related_name="attendances", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="attendances")
    left_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["night", "player"], name="one_attendance_per_player")]

    def __str__(self) -> str:
        return f"{self.player} at {self.night}"


class Turn(models.Model):
    """One bench, and the lobbies that are played meanwhile: a single game, or a published round."""

    mode = models.ForeignKey(Mode, models.CASCADE, related_name="turns")
    night = models.ForeignKey(Night, models.SET_NULL, null=True, blank=True, related_name="turns")
    # From 1 in each night. Teams that replace unplayed ones take their number.
    number = models.PositiveIntegerField(default=1)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"Turn {self.number}"


class BenchSeat(models.Model):
    """A player who is there and sits this turn out."""

    turn = models.ForeignKey(Turn, models.CASCADE, related_name="bench", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="bench_seats")

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["turn", "player"], name="one_bench_seat_per_turn")]

    def __str__(self) -> str:
        return f"{self.player} on the bench"
