from functools import cached_property

from django.db import models

from evenside.models.files import FilePart, StoredFile
from league.models import Game, Job, League, Mode


class Upload(models.Model):
    """A file between its upload and its import."""

    class Kind(models.TextChoices):
        GAMES = "games", "Games"
        ROSTER = "roster", "A list of players"
        ARCHIVE = "archive", "A league archive"

    league = models.ForeignKey(League, models.CASCADE, related_name="uploads")
    mode = models.ForeignKey(Mode, models.CASCADE, related_name="+")
    kind = models.CharField(max_length=8, choices=Kind, default=Kind.GAMES)
    name = models.CharField(max_length=200)
    # Let go once it is imported.
    file = models.OneToOneField(StoredFile, models.SET_NULL, null=True, blank=True, related_name="upload")
    size = models.PositiveIntegerField()
    # Of its headings, as first read.
    fingerprint = models.CharField(max_length=32, blank=True)
    choices = models.JSONField(default=dict, blank=True)
    preview = models.JSONField(null=True, blank=True)
    report = models.JSONField(null=True, blank=True)
    job = models.ForeignKey(Job, models.SET_NULL, null=True, blank=True, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True, db_index=True)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.name

    @cached_property
    def data(self) -> bytes:
        return b"".join(FilePart.objects.filter(file=self.file_id or 0).values_list("data", flat=True))

    @property
    def status(self) -> str:
        if self.report is not None:
            return "imported"
        if self.job and self.job.is_waiting:
            return "reading" if self.preview is None else "storing"
        return "ready" if self.preview and self.preview["is_ready"] else "not_ready"

    @property
    def seen(self) -> str:
        """Stands for its choices and preview, so that a confirmation can say which it is of."""
        return (self.preview or {}).get("seen", "")

    @property
    def is_busy(self) -> bool:
        return self.status in ("reading", "storing")


class RememberedChoices(models.Model):
    """What the organizer chose the last time that a file had these headings."""

    league = models.ForeignKey(League, models.CASCADE, related_name="remembered_choices", db_index=False)
    fingerprint = models.CharField(max_length=32)
    choices = models.JSONField(default=dict, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["league", "fingerprint"], name="one_habit_per_layout")]

    def __str__(self) -> str:
        return f"Choices for {self.fingerprint}"


class ServerMap(models.Model):
    """What a game server has said so far about one map."""

    league = models.ForeignKey(League, models.CASCADE, related_name="server_maps")
    # Empty unless the server named one.
    mode = models.ForeignKey(Mode, models.CASCADE, null=True, blank=True, related_name="+")
    # A hash of the server, the match's id and the map's number.
    key = models.CharField(max_length=64, db_index=True)
    actor = models.CharField(max_length=250)
    # Emptied once the game is recorded. Their hashes stay, so that an event sent again changes nothing.
    events = models.JSONField(default=list, blank=True)
    digests = models.JSONField(default=list, blank=True)
    # Set while the result waits for its last round.
    result_at = models.DateTimeField(null=True, blank=True, db_index=True)
    game = models.ForeignKey(Game, models.CASCADE, null=True, blank=True, related_name="+")
    # Where an organizer decides, if it was stopped with no winner.
    lobby = models.ForeignKey("matchmaking.Lobby", models.SET_NULL, null=True, blank=True, related_name="+")
    # The lobby whose match file the server loaded.
    loaded = models.ForeignKey("matchmaking.Lobby", models.SET_NULL, null=True, blank=True, related_name="+")
    updated_at = models.DateTimeField(auto_now=True, db_index=True)

    def __str__(self) -> str:
        return f"Server map {self.pk}"
