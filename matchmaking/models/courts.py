from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models

from matchmaking.models.cups import Cup
from matchmaking.models.nights import Night

MAX_TOTAL = 999


class CourtPlan(models.Model):
    """A night's courts, and the way in which they are filled."""

    class Way(models.TextChoices):
        MIXER = "mixer", "Mixer (Americano)"
        STANDING = "standing", "By standing (Mexicano)"
        UP_AND_DOWN = "up_and_down", "Up and down"
        OPEN_PLAY = "open_play", "Open play"
        ROTA = "rota", "Teams that stay, by rota"
        WINNER_STAYS = "winner_stays", "Teams that stay, winner stays on"
        CUP = "cup", "A cup"

    night = models.OneToOneField(Night, models.CASCADE, related_name="court_plan")
    way = models.CharField(max_length=12, choices=Way, default=Way.MIXER)
    # Their names, the best first.
    courts = models.JSONField(default=list)
    # Empty only for teams that stay, in which everyone then plays.
    team_size = models.PositiveSmallIntegerField("players in a team", null=True, blank=True)
    total = models.PositiveSmallIntegerField(
        "points in a game",
        null=True,
        blank=True,
        validators=[MinValueValidator(1), MaxValueValidator(MAX_TOTAL)],
    )
    # How many the night is to have. More can still be played.
    rounds = models.PositiveSmallIntegerField(null=True, blank=True)
    # How many teams stay.
    teams = models.PositiveSmallIntegerField(null=True, blank=True)
    cup = models.ForeignKey(Cup, models.SET_NULL, null=True, blank=True, related_name="+")
    # Courts that come free stay empty.
    is_paused = models.BooleanField(default=False)
    # A mixer's rounds to come: [{"teams": [[[player id], [player id]], ...], "players": [the bench]}].
    upcoming = models.JSONField(default=list, blank=True)
    # The courts have yet to follow the night while `changes` is ahead of `changes_seen`.
    changes = models.PositiveBigIntegerField(default=0)
    changes_seen = models.PositiveBigIntegerField(default=0)

    def __str__(self) -> str:
        return f"Courts of {self.night}"

    @property
    def has_rounds(self) -> bool:
        """Otherwise each court is filled as it comes free."""
        return self.way in (self.Way.MIXER, self.Way.STANDING, self.Way.UP_AND_DOWN)

    @property
    def has_teams(self) -> bool:
        return self.way in (self.Way.ROTA, self.Way.WINNER_STAYS)
