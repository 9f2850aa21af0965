import re
from datetime import date
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils import timezone

from league.results import MAX_PLAYERS

# Past a few teams, colours stop being easy to tell apart.
NAMED_TEAMS = 4
MAX_TEAM_NAME_LENGTH = 20


class Colour(models.TextChoices):
    """Teams take them in this order, unless their mode has chosen."""

    BLUE = "blue"
    ORANGE = "orange"
    GREEN = "green"
    PURPLE = "purple"
    RED = "red"
    YELLOW = "yellow"
    PINK = "pink"
    BLACK = "black"
    WHITE = "white"


_COLOURS = tuple(Colour.values)


@cache
def time_zone_choices() -> list[tuple[str, str]]:
    return [(name, name.replace("_", " ")) for name in sorted(available_timezones() - {"localtime"})]


class LeagueManager(models.Manager["League", models.QuerySet["League"]]):
    def get_queryset(self) -> models.QuerySet["League"]:
        return super().get_queryset().filter(is_hidden=False)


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
    # While it is being restored or deleted, a part at a time. Nothing shows it.
    is_hidden = models.BooleanField(default=False, editable=False)
    created_at = models.DateTimeField(auto_now_add=True)

    objects = LeagueManager()
    with_hidden = models.Manager()  # noqa: DJ012 (a manager, which ruff takes for a field)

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
        """Teams are numbered from 1. One without a name of its own goes by its colour."""
        if teams > NAMED_TEAMS:
            return f"Team {number}"
        return self.own_teams[number - 1][0] or self.colours[number - 1].capitalize()

    @property
    def own_teams(self) -> list[tuple[str, str]]:
        """The name and the colour that were chosen for each team. Either may be empty."""
        blanks = [""] * NAMED_TEAMS
        return list(zip([*self.team_names, *blanks], [*self.team_colours, *blanks], strict=False))[
            :NAMED_TEAMS
        ]

    @property
    def colours(self) -> list[str]:
        """Where none was chosen, a team called Red is red, and any other takes one that nobody has."""
        called = [name.lower() for name, _ in self.own_teams]
        colours = [colour if colour in _COLOURS else "" for _, colour in self.own_teams]
        for team, name in enumerate(called):
            if not colours[team] and name in _COLOURS and name not in colours:
                colours[team] = name
        spare = [colour for colour in _COLOURS if colour not in colours and colour not in called]
        for team, usual in enumerate(_COLOURS[:NAMED_TEAMS]):
            if not colours[team] and usual in spare:
                colours[team] = spare.pop(spare.index(usual))
        return [colour or spare.pop(0) for colour in colours]

    @property
    def lobby_word(self) -> str:
        """For one of a round's games."""
        return self.venue or "lobby"

    @property
    def court_word(self) -> str:
        return self.venue or "court"

    @property
    def courts_word(self) -> str:
        return self.lobbies_word if self.venue else "courts"

    @property
    def lobbies_word(self) -> str:
        if not self.venue:
            return "lobbies"
        if re.search("[^aeiou]y$", self.venue):
            return f"{self.venue[:-1]}ies"
        return self.venue + ("es" if self.venue.endswith(("s", "x", "ch", "sh")) else "s")

    def lobby_name(self, number: int | None, pk: int | None = None) -> str:
        """Only a round numbers its courts. A lobby by itself has no more than its id."""
        if number:
            return f"{self.lobby_word.capitalize()} {number}"
        return f"{'Match' if self.venue else 'Lobby'} {pk}"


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
