from django.db import models

from league.models import Mode, Player, Season
from matchmaking.models.nights import Night


class BestPlayerVote(models.Model):
    """Only the counts are ever shown."""

    night = models.ForeignKey(Night, models.CASCADE, related_name="best_player_votes", db_index=False)
    voter = models.ForeignKey(Player, models.CASCADE, related_name="+")
    choice = models.ForeignKey(Player, models.CASCADE, related_name="+")
    # Into the ratings, after the voting has closed.
    is_counted = models.BooleanField(default=False)

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["night", "voter"], name="one_best_player_vote")]
        indexes = [
            models.Index(fields=["night"], condition=models.Q(is_counted=False), name="uncounted_votes")
        ]

    def __str__(self) -> str:
        return f"A vote in {self.night}"


class Crowning(models.Model):
    """A season that has ended. Its honours are out of date while `changes` is ahead of `changes_seen`."""

    season = models.OneToOneField(Season, models.CASCADE, primary_key=True, related_name="crowning")
    changes = models.PositiveBigIntegerField(default=1)
    changes_seen = models.PositiveBigIntegerField(default=0)

    def __str__(self) -> str:
        return f"Crowning of {self.season}"


class Honour(models.Model):
    """Derived from the games. Those who share an honour have a row each."""

    is_derived = True

    class Kind(models.TextChoices):
        CHAMPION = "champion", "Champion"
        TOP_SCORER = "top_scorer", "Top scorer"
        MOST_IMPROVED = "most_improved", "Most improved"
        BEST_PAIR = "best_pair", "Best pair"
        MOST_NIGHTS = "most_nights", "Most nights"
        PLAYERS_PLAYER = "players_player", "Players' player"

    season = models.ForeignKey(Season, models.CASCADE, related_name="honours")
    # Empty for all modes together.
    mode = models.ForeignKey(Mode, models.CASCADE, null=True, blank=True, related_name="+")
    kind = models.CharField(max_length=16, choices=Kind)
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    # Tells one pair from another that is level with it.
    group = models.PositiveSmallIntegerField(default=0)
    # What earned it, such as 14 "goals", or 7 "won" out of 9.
    figure = models.FloatField()
    unit = models.CharField(max_length=40)
    out_of = models.PositiveIntegerField(null=True, blank=True)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"{self.get_kind_display()} of {self.season}"
