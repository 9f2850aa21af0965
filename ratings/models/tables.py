from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models

from league.models import League, Mode, RankBy, Season

MAX_POINTS = 1000
_POINTS = [MinValueValidator(-MAX_POINTS), MaxValueValidator(MAX_POINTS)]


class TableRules(models.Model):
    """How a mode's table is counted and ranked. A mode without a row has the defaults."""

    class TieBreak(models.TextChoices):
        DIFFERENCE = "difference", "Score difference"
        SET_DIFFERENCE = "set_difference", "Difference within the sets"
        SCORED = "scored", "Points scored"
        WON = "won", "Games won"
        POINTS = "points", "Points"
        POINTS_PER_GAME = "points_per_game", "Points a game"
        RATING = "rating", "Rating"

    CHOSEN_FIELDS = (
        "rank_by",
        "tie_breaks",
        "min_games",
        "win_points",
        "draw_points",
        "loss_points",
        "place_points",
        "counts_unrated",
    )

    mode = models.ForeignKey(Mode, models.CASCADE, related_name="table_rules")
    # Set on the copy that a season which has ended keeps when the mode's rules change.
    season = models.ForeignKey(Season, models.CASCADE, null=True, blank=True, related_name="+")
    rank_by = models.CharField("ranked by", max_length=16, choices=RankBy, default=RankBy.POINTS)
    tie_breaks = models.JSONField("tie-breaks", default=list, blank=True)
    min_games = models.PositiveSmallIntegerField(
        "games needed for a place",
        default=1,
        validators=[MinValueValidator(1), MaxValueValidator(1000)],
        help_text="In a season and in all time. One game is always enough for a night.",
    )
    win_points = models.FloatField("points for a win", default=3, validators=_POINTS)
    draw_points = models.FloatField("points for a draw", default=1, validators=_POINTS)
    loss_points = models.FloatField("points for a loss", default=0, validators=_POINTS)
    # For a game of three or more teams, from first place on. Empty, it is a win, a draw or a loss.
    place_points = models.JSONField("points by place", default=list, blank=True)
    counts_unrated = models.BooleanField(
        "unrated games count in the table", default=True, help_text="A forfeit always does."
    )

    class Meta:
        verbose_name_plural = "table rules"
        constraints = [
            models.UniqueConstraint(fields=["mode", "season"], name="one_table_rule_per_season"),
            models.UniqueConstraint(
                fields=["mode"], condition=models.Q(season=None), name="one_table_rule_per_mode"
            ),
        ]

    def __str__(self) -> str:
        return f"Table rules of {self.mode}"


class Subtotal(models.Model):
    """A table's count up to a recent game, so that showing it reads only the games since."""

    league = models.ForeignKey(League, models.CASCADE, related_name="+")
    # Empty for all modes together, and for all time.
    mode = models.ForeignKey(Mode, models.CASCADE, null=True, blank=True, related_name="+")
    season = models.ForeignKey(Season, models.CASCADE, null=True, blank=True, related_name="+")
    last_time = models.DateTimeField()
    last_game_id = models.BigIntegerField()
    # Empty while it is being counted.
    tallies = models.JSONField(null=True, blank=True)

    def __str__(self) -> str:
        return f"Subtotal up to game {self.last_game_id}"
