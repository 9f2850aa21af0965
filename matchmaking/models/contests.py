"""What a queue's players stay together for: a choice of maps, and one game or the best of several."""

from django.db import models
from django.utils import timezone

from league.models import League, Player

# As `Game.map` holds.
MAX_MAP_LENGTH = 80


class Contest(models.Model):
    """Each of its games is a lobby. It keeps the queue's settings as they were when it began."""

    class MapBy(models.TextChoices):
        LOT = "lot", "By lot, avoiding the latest"
        VOTE = "vote", "By the players' vote"
        BANS = "bans", "By the captains' bans"

    league = models.ForeignKey(League, models.CASCADE, related_name="contests")
    best_of = models.PositiveSmallIntegerField(default=1)
    map_by = models.CharField(max_length=4, choices=MapBy, default=MapBy.LOT)
    map_seconds = models.PositiveSmallIntegerField(default=60)
    pool = models.JSONField(default=list, blank=True)
    banned = models.JSONField(default=list, blank=True)
    # Numbered from 1. The teams then take turns.
    first_to_ban = models.PositiveSmallIntegerField(default=1)
    # One for each game, in order. Empty until they are chosen.
    maps = models.JSONField(default=list, blank=True)
    # Set while the vote, or a captain's turn to ban, is open.
    choose_by = models.DateTimeField(null=True, blank=True, db_index=True)
    ended_at = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        return f"Contest {self.pk}"

    @property
    def maps_left(self) -> list[str]:
        return [name for name in self.pool if name not in self.banned]

    @property
    def is_choosing(self) -> bool:
        return self.choose_by is not None

    @property
    def seconds_left(self) -> int:
        return max(0, int((self.choose_by - timezone.now()).total_seconds())) if self.choose_by else 0


class MapVote(models.Model):
    contest = models.ForeignKey(Contest, models.CASCADE, related_name="votes", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    map = models.CharField(max_length=MAX_MAP_LENGTH)

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["contest", "player"], name="one_map_vote_per_player")]

    def __str__(self) -> str:
        return f"{self.player} for {self.map}"
