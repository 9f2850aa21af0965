"""Everything here but the settings is derived from the games, and can be rebuilt from them."""

from datetime import datetime

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models

from league.models import Game, League, Mode, Player, Season
from ratings.change import Change
from ratings.systems.registry import DEFAULT_SYSTEM, create_system, system_class


class RatingSettings(models.Model):
    mode = models.OneToOneField(Mode, models.CASCADE, related_name="rating_settings")
    # What the organizer chose. `Ladder.is_official` follows once that system's ratings are ready.
    official_system = models.CharField(max_length=32, default=DEFAULT_SYSTEM)
    parent = models.ForeignKey(Mode, models.SET_NULL, null=True, blank=True, related_name="+")
    provisional_games = models.PositiveSmallIntegerField(
        default=10,
        validators=[MaxValueValidator(1000)],
        help_text="A rating is marked provisional until the player has this many games.",
    )
    inactive_days = models.PositiveSmallIntegerField(
        default=90,
        validators=[MinValueValidator(1), MaxValueValidator(10_000)],
        help_text="The leaderboard hides a player whose last game was this many days before the latest one.",
    )
    # By system: the constants of those that are no longer tracked, for when they are again.
    shelved_constants = models.JSONField(default=dict, blank=True, editable=False)

    class Meta:
        verbose_name_plural = "rating settings"

    def __str__(self) -> str:
        return f"Rating settings of {self.mode}"


class Ladder(models.Model):
    """One rating system following one mode."""

    mode = models.ForeignKey(Mode, models.CASCADE, related_name="ladders")
    system = models.CharField(max_length=32)
    settings = models.JSONField(default=dict, blank=True)
    is_official = models.BooleanField(default=False)
    # False until its first ratings are published.
    is_ready = models.BooleanField(default=False)
    # How far a long replay has come, from 0 to 1.
    progress = models.FloatField(null=True, blank=True)

    class Meta:
        ordering = ["-is_official", "id"]
        constraints = [
            models.UniqueConstraint(fields=["mode", "system"], name="one_ladder_per_system"),
            models.UniqueConstraint(
                fields=["mode"], condition=models.Q(is_official=True), name="one_official_ladder"
            ),
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def name(self) -> str:
        return system_class(self.system).title

    @property
    def decimals(self) -> int:
        return create_system(self.system, self.settings).decimals


class ReplayPoint(models.Model):
    """How far a replay had come, and its system's shared state there."""

    games = models.PositiveIntegerField(default=0)
    last_time = models.DateTimeField(null=True, blank=True)
    last_game_id = models.BigIntegerField(default=0)
    last_day = models.DateField(null=True, blank=True)
    # The time of the last consensus that it has taken in, which may be after its last game.
    heard_until = models.DateTimeField(null=True, blank=True)
    shared = models.BinaryField()

    class Meta:
        abstract = True

    @property
    def position(self) -> tuple[datetime, int] | None:
        return (self.last_time, self.last_game_id) if self.last_time else None


class LadderState(ReplayPoint):
    """Where the published ratings stand. Each player's part of the state is in their Rating."""

    ladder = models.OneToOneField(Ladder, models.CASCADE, related_name="state")
    # Those that the published ratings were made with, while the ladder's may have changed since.
    settings = models.JSONField(default=dict, blank=True)

    def __str__(self) -> str:
        return f"State of {self.ladder}"


class Checkpoint(ReplayPoint):
    """A whole earlier state, so that editing a recent game need not replay from the beginning."""

    ladder = models.ForeignKey(Ladder, models.CASCADE, related_name="checkpoints")
    players = models.BinaryField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["ladder", "games"], name="one_checkpoint_per_count")]

    def __str__(self) -> str:
        return f"{self.ladder} after {self.games} games"


class Record(models.Model):
    is_derived = True

    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    rating = models.FloatField()
    mean = models.FloatField()
    uncertainty = models.FloatField()
    games = models.PositiveIntegerField(default=0)
    wins = models.PositiveIntegerField(default=0)
    draws = models.PositiveIntegerField(default=0)

    class Meta:
        abstract = True


class Rating(Record):
    """A player who has played, as they stand now."""

    ladder = models.ForeignKey(Ladder, models.CASCADE, related_name="ratings", db_index=False)
    last_played = models.DateField(null=True, blank=True)
    state = models.JSONField(null=True, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["ladder", "player"], name="one_rating_per_player")]

    def __str__(self) -> str:
        return f"{self.player}: {self.rating:g}"


class Standing(Record):
    """A player's season: their results, and their rating as it closed (until then, after their last game)."""

    ladder = models.ForeignKey(Ladder, models.CASCADE, related_name="standings", db_index=False)
    season = models.ForeignKey(Season, models.CASCADE, related_name="+")
    first_rating = models.FloatField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["ladder", "season", "player"], name="one_standing_per_player")
        ]

    def __str__(self) -> str:
        return f"{self.player} in {self.season}"


class RatedGame(models.Model):
    """A game's forecast from earlier games alone, and its players' rating history."""

    ladder = models.ForeignKey(Ladder, models.CASCADE, related_name="rated_games", db_index=False)
    game = models.ForeignKey(Game, models.CASCADE, related_name="ratings")
    sort_time = models.DateTimeField()
    chances = models.JSONField()
    expectation = models.JSONField()
    # One row for a game instead of one for each player makes a replay write a tenth as many.
    teams = models.JSONField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["ladder", "game"], name="one_forecast_per_game")]
        indexes = [models.Index(fields=["ladder", "sort_time"], name="rated_game_order")]

    def __str__(self) -> str:
        return f"{self.game} by {self.ladder}"

    @property
    def changes(self) -> dict[int, Change]:
        """By player, in the order of the teams."""
        return {row[0]: Change(*row) for team in self.teams for row in team}

    @property
    def odds(self) -> dict[frozenset[int], float]:
        """Each team's chance, by its players."""
        return {
            frozenset(row[0] for row in team): chance
            for team, chance in zip(self.teams, self.chances, strict=True)
        }


class PendingChange(models.Model):
    """A ladder is out of date from here on. Written with the change, deleted with its new ratings."""

    league = models.ForeignKey(League, models.CASCADE, related_name="+")
    ladder = models.ForeignKey(Ladder, models.CASCADE, related_name="pending")
    since_time = models.DateTimeField(null=True, blank=True)
    since_game_id = models.BigIntegerField(default=0)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"{self.ladder} since {self.since_time or 'the beginning'}"
