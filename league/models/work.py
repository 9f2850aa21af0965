from django.core.serializers.json import DjangoJSONEncoder
from django.db import models
from django.utils import timezone

from league.models.leagues import League


class Lease(models.Model):
    """The right to do one piece of work for a while. It lapses by itself if its holder dies."""

    name = models.CharField(max_length=100, primary_key=True)
    holder = models.CharField(max_length=32)
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return self.name


class Job(models.Model):
    """A long piece of work that someone asked for, with its progress and its result."""

    class Status(models.TextChoices):
        WAITING = "waiting"
        DONE = "done"
        FAILED = "failed"

    league = models.ForeignKey(League, models.CASCADE, related_name="jobs")
    kind = models.CharField(max_length=48)
    params = models.JSONField(default=dict, encoder=DjangoJSONEncoder)
    # A hash of the kind and params, and the state of the league that the result holds for.
    key = models.CharField(max_length=64, db_index=True)
    version = models.CharField(max_length=64, blank=True)
    status = models.CharField(max_length=8, choices=Status, default=Status.WAITING, db_index=True)
    attempts = models.PositiveSmallIntegerField(default=0)
    progress = models.FloatField(default=0)
    result = models.JSONField(null=True, blank=True, encoder=DjangoJSONEncoder)
    error = models.TextField(blank=True)
    created_at = models.DateTimeField(auto_now_add=True)
    # Its place in the line. After each of a league's jobs, the others of that league go to the back.
    queued_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"{self.kind} job {self.pk}"

    @property
    def is_waiting(self) -> bool:
        return self.status == self.Status.WAITING

    @property
    def is_done(self) -> bool:
        return self.status == self.Status.DONE
