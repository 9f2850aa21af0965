from datetime import datetime, timedelta
from functools import cached_property

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models.functions import Greatest
from django.utils import timezone

from league.models import League, Mode, Player

# Longer than any break within one gathering, and shorter than the wait for the next day's.
LAPSE = timedelta(hours=6)
# People come before the planned time, but not by more than this.
EARLY = timedelta(hours=2)
# Room for several of the largest rounds.
MOST_HERE = 5000
MAX_NOTE_LENGTH = 500


class NightQuerySet(models.QuerySet["Night"]):
    def begun(self) -> "NightQuerySet":
        """Latest first."""
        return self.exclude(started_at=None).order_by("-started_at", "-id")

    def unended(self) -> "NightQuerySet":
        """Begun, and ended by nobody."""
        return self.filter(ended_at=None, started_at__isnull=False)

    def live(self) -> "NightQuerySet":
        return self.unended().filter(active_at__gt=timezone.now() - LAPSE)

    def ahead(self) -> "NightQuerySet":
        """Planned, and neither over nor called off. Soonest first. One may have its teams already."""
        waiting = self.filter(ended_at=None, starts_at__isnull=False, active_at__gt=timezone.now() - LAPSE)
        return waiting.order_by("starts_at", "id")

    def planned(self) -> "NightQuerySet":
        return self.ahead().filter(started_at=None)

    def touch(self) -> None:
        """Something has happened in it."""
        active_at = Greatest("active_at", models.Value(timezone.now()))
        self.live().update(active_at=active_at, version=models.F("version") + 1)

    def lapsed(self) -> "NightQuerySet":
        """Over, though nobody has ended them yet."""
        return self.filter(ended_at=None, active_at__lte=timezone.now() - LAPSE)


class PlanDetails(models.Model):
    place = models.CharField(max_length=120, blank=True)
    capacity = models.PositiveSmallIntegerField(
        null=True, blank=True, validators=[MinValueValidator(1), MaxValueValidator(MOST_HERE)]
    )
    note = models.CharField(max_length=MAX_NOTE_LENGTH, blank=True)

    class Meta:
        abstract = True


class Series(PlanDetails):
    """A night every week. Its next few are rows of `Night`, each of which can be changed or called off."""

    league = models.ForeignKey(League, models.CASCADE, related_name="series")
    mode = models.ForeignKey(Mode, models.CASCADE, related_name="series")
    # On the league's clock, so that it holds across daylight saving.
    clock = models.TimeField()
    # The day of the last night that has a row.
    planned_until = models.DateField(db_index=True)

    class Meta:
        verbose_name_plural = "series"

    def __str__(self) -> str:
        return f"Every {self.planned_until:%A} at {self.clock:%H:%M}"


class Night(PlanDetails):
    """One gathering in one mode. It may be planned ahead, or begin with its first teams."""

    league = models.ForeignKey(League, models.CASCADE, related_name="nights")
    mode = models.ForeignKey(Mode, models.CASCADE, related_name="nights")
    series = models.ForeignKey(Series, models.SET_NULL, null=True, blank=True, related_name="nights")
    # The planned time. Only such a night has sign-ups.
    starts_at = models.DateTimeField(null=True, blank=True)
    # While it is set, players cannot yet take a place.
    opens_at = models.DateTimeField(null=True, blank=True, db_index=True)
    # Empty until a planned night begins. One that ends without it was called off.
    started_at = models.DateTimeField(default=timezone.now, null=True, blank=True)
    # Never before `starts_at`, so that teams can be made hours ahead.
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
                fields=["mode"],
                condition=models.Q(ended_at=None, started_at__isnull=False),
                name="one_unended_night_per_mode",
            )
        ]

    def __str__(self) -> str:
        return f"Night {self.pk}"

    @property
    def ends_at(self) -> datetime:
        return self.ended_at or self.active_at + LAPSE

    @property
    def is_over(self) -> bool:
        return self.ended_at is not None or self.ends_at <= timezone.now()

    @property
    def is_live(self) -> bool:
        return self.started_at is not None and not self.is_over

    @property
    def is_planned(self) -> bool:
        return self.started_at is None and not self.is_over

    @property
    def is_called_off(self) -> bool:
        return self.started_at is None and self.ended_at is not None

    @property
    def has_begun(self) -> bool:
        return self.pk is not None and self.started_at is not None

    @property
    def time(self) -> datetime:
        """What it is known by."""
        moment = self.starts_at or self.started_at
        assert moment
        return moment

    @property
    def is_hours_ahead(self) -> bool:
        return self.starts_at is not None and timezone.now() < self.starts_at - EARLY

    @property
    def is_early(self) -> bool:
        """It may have teams, but nobody is at it yet. A result shows that they have come after all."""
        return self.is_hours_ahead and not (self.has_begun and self._has_a_result)

    @cached_property
    def _has_a_result(self) -> bool:
        counts_or_will = models.Q(lobbies__game__status="confirmed") | models.Q(lobbies__status="reported")
        return self.turns.filter(counts_or_will).exists()

    @property
    def since(self) -> datetime:
        """When it began, or is to."""
        return self.started_at or self.time

    @property
    def takes_answers(self) -> bool:
        """Teams that are made early do not close the list, so that a drop-out is still replaced."""
        if self.starts_at is None or self.is_over:
            return False
        return self.started_at is None or timezone.now() < self.starts_at


class SignUp(models.Model):
    """A player's answer for a planned night."""

    class Status(models.TextChoices):
        IN = "in"
        WAITING = "waiting"
        OUT = "out"

    night = models.ForeignKey(Night, models.CASCADE, related_name="sign_ups", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="sign_ups")
    status = models.CharField(max_length=8, choices=Status)
    # Rises with each answer. The lowest have the places. It is given under the lock, and so has no ties.
    position = models.PositiveIntegerField()
    # Who brings this guest.
    host = models.ForeignKey(Player, models.SET_NULL, null=True, blank=True, related_name="+")
    # The list moved them in or out since they last answered, and their page says so.
    was_moved = models.BooleanField(default=False)
    paid = models.BooleanField(default=False)
    no_show = models.BooleanField(default=False)

    class Meta:
        ordering = ["position", "id"]
        constraints = [models.UniqueConstraint(fields=["night", "player"], name="one_answer_per_player")]

    def __str__(self) -> str:
        return f"{self.player} for {self.night}"


class Attendance(models.Model):
    night = models.ForeignKey(Night, models.CASCADE, related_name="attendances", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="attendances")
    left_at = models.DateTimeField(null=True, blank=True)
    # When they last came, or came back from a break. They wait for a court from then on.
    arrived_at = models.DateTimeField(null=True, blank=True)
    # They have asked to sit out: the next round, or where there are none, until they say that they are back.
    is_resting = models.BooleanField(default=False)
    # From 1, where teams stay together all night.
    team = models.PositiveSmallIntegerField(null=True, blank=True)

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["night", "player"], name="one_attendance_per_player")]

    def __str__(self) -> str:
        return f"{self.player} at {self.night}"


class Turn(models.Model):
    """One bench, and the lobbies that are played meanwhile: a single game, or a round."""

    mode = models.ForeignKey(Mode, models.CASCADE, related_name="turns")
    night = models.ForeignKey(Night, models.SET_NULL, null=True, blank=True, related_name="turns")
    # From 1 in each night. Teams that replace unplayed ones take their number.
    number = models.PositiveIntegerField(default=1)
    # Its games began together, on the night's courts.
    is_court_round = models.BooleanField(default=False)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"Turn {self.number}"


class BenchSeat(models.Model):
    """A player who is there and sits this turn out."""

    turn = models.ForeignKey(Turn, models.CASCADE, related_name="bench", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="bench_seats")
    # They asked to, and so still sit out if the round is drawn again.
    is_volunteer = models.BooleanField(default=False)

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["turn", "player"], name="one_bench_seat_per_turn")]

    def __str__(self) -> str:
        return f"{self.player} on the bench"
