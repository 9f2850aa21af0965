from datetime import date
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils import timezone

from league.results import MAX_PLAYERS

# For teams that their mode has not named.
TEAM_NAMES = ("Blue", "Orange", "Green", "Purple")


@cache
def time_zone_choices() -> list[tuple[str, str]]:
    return [(name, name.replace("_", " ")) for name in sorted(available_timezones() - {"localtime"})]


class League(models.Model):
    name = models.CharField(max_length=80)
    slug = models.SlugField(
        "short name", unique=True, help_text="Names the league in addresses and commands."
    )
    is_public = models.BooleanField(
        "public", default=False, help_text="Anyone who can reach this site may see its ratings and games."
    )
    time_zone = models.CharField(max_length=64, default="UTC", choices=time_zone_choices)
    players_record = models.BooleanField(
        "players may record their own games",
        default=True,
        help_text="Each is a report, which counts under its mode's rule for confirming.",
    )
    has_titles = models.BooleanField(
        "each mode is a title",
        default=False,
        help_text="As with board games: the table and the list of games open on all modes together.",
    )
    is_demo = models.BooleanField("simulated", default=False, editable=False)
    # Rises with every write, so that pages and caches can tell whether anything has changed.
    revision = models.PositiveBigIntegerField(default=0, editable=False)
    # Rises only with what computed reports rest on: not with a lobby, a queue or a name.
    history_version = models.PositiveBigIntegerField(default=0, editable=False)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["name", "id"]

    def __str__(self) -> str:
        return self.name

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

    def today(self) -> date:
        return timezone.localdate(timezone=self.zone)


class Mode(models.Model):
    class Scoring(models.TextChoices):
        SCORE = "score", "A score for each team, or just the winner"
        SETS = "sets", "Sets, such as 6–4, 3–6, 10–7"
        PLACES = "places", "A place or a score for each player"

    league = models.ForeignKey(League, models.CASCADE, related_name="modes")
    name = models.CharField(max_length=80)
    slug = models.SlugField("short name")
    is_default = models.BooleanField("default", default=False)
    high_score_wins = models.BooleanField(
        default=True, help_text="Turn this off for golf, or for race times."
    )
    stat_names = models.JSONField(default=list, blank=True)
    # What the forms ask for first. Any game may still be given in any way.
    scoring = models.CharField("a result is", max_length=8, choices=Scoring, default=Scoring.SCORE)
    team_size = models.PositiveSmallIntegerField(
        "players in a team",
        null=True,
        blank=True,
        validators=[MinValueValidator(1), MaxValueValidator(MAX_PLAYERS // 2)],
        help_text="Left empty, everyone who is there plays.",
    )
    venue = models.CharField(
        "a game is played on a", max_length=20, blank=True, help_text="Such as court, pitch or table."
    )
    # By team, from the first. One that is empty or missing has the usual one.
    team_names = models.JSONField(default=list, blank=True)
    team_colours = models.JSONField(default=list, blank=True)

    class Meta:
        ordering = ["-is_default", "name", "id"]
        constraints = [
            models.UniqueConstraint(
                fields=["league", "slug"],
                name="one_mode_per_slug",
                violation_error_message="This league already has a mode of that name.",
            ),
            models.UniqueConstraint(
                fields=["league"], condition=models.Q(is_default=True), name="one_default_mode"
            ),
        ]

    def __str__(self) -> str:
        return self.name

    def team_name(self, number: int, teams: int) -> str:
        """Teams are numbered from 1. Past a few, colours stop being easy to tell apart."""
        if teams > len(TEAM_NAMES):
            return f"Team {number}"
        own = self.team_names[number - 1] if number <= len(self.team_names) else ""
        return own or TEAM_NAMES[number - 1]


class RankBy(models.TextChoices):
    POINTS = "points", "Points"
    POINTS_PER_GAME = "points_per_game", "Points a game"
    SCORED = "scored", "Points scored"
    RATING = "rating", "Rating"


class Season(models.Model):
    league = models.ForeignKey(League, models.CASCADE, related_name="seasons")
    name = models.CharField(max_length=80)
    starts_on = models.DateField("first day")
    ends_on = models.DateField("last day")
    rank_by = models.CharField(
        "ranked by",
        max_length=16,
        choices=RankBy,
        blank=True,
        help_text="Left empty, each mode's table decides: by points, unless you have changed that.",
    )
    widening = models.FloatField(
        "fresh start",
        default=0,
        validators=[MinValueValidator(0), MaxValueValidator(1)],
        help_text="From 0 to 1. Above 0, ratings become less certain at the season's first game, "
        "so they move faster for a while.",
    )
    # An organizer ended it on its last day, rather than wait for midnight.
    is_closed = models.BooleanField(default=False, editable=False)
    # It ended when standings held each rating as of that player's last game, and not the season's.
    keeps_last_ratings = models.BooleanField(default=False, editable=False)

    class Meta:
        ordering = ["-starts_on"]

    def __str__(self) -> str:
        return self.name

    @property
    def has_ended(self) -> bool:
        return self.is_closed or self.ends_on < self.league.today()

    @property
    def is_running(self) -> bool:
        return self.starts_on <= self.league.today() and not self.has_ended
