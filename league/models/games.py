from datetime import date, datetime

from django.db import models

from league.models.leagues import League, Mode
from league.models.players import Player


class ImportBatch(models.Model):
    """What came from one file: games, or a roster's players."""

    league = models.ForeignKey(League, models.CASCADE, related_name="imports")
    mode = models.ForeignKey(Mode, models.CASCADE, related_name="imports")
    name = models.CharField(max_length=200)
    is_roster = models.BooleanField(default=False)
    # Unfinished or undone: nothing shows it, and it waits to be swept away.
    is_staged = models.BooleanField(default=False, db_index=True)
    # Of all the file's games, the ones that were there already too.
    digest = models.CharField(max_length=64, blank=True)
    # The first import of a file that has grown since.
    continues = models.ForeignKey("self", models.SET_NULL, null=True, blank=True, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.name


class GameQuerySet(models.QuerySet["Game"]):
    def visible(self) -> "GameQuerySet":
        return self.exclude(status=Game.Status.STAGED)

    def confirmed(self) -> "GameQuerySet":
        return self.filter(status=Game.Status.CONFIRMED)

    def counted(self) -> "GameQuerySet":
        """The games that ratings rest on."""
        return self.confirmed().filter(rated=True)

    def with_teams(self) -> "GameQuerySet":
        seats = Participation.objects.select_related("player")
        return self.prefetch_related("teams", models.Prefetch("teams__participations", seats))


class Game(models.Model):
    class Status(models.TextChoices):
        CONFIRMED = "confirmed"
        VOIDED = "voided"
        # Part of an import that has not finished. Nothing shows or counts it.
        STAGED = "staged"

    class Precision(models.TextChoices):
        UNDATED = "undated"
        DAY = "day"
        CLOCK = "clock"
        INSTANT = "instant"

    league = models.ForeignKey(League, models.CASCADE, related_name="games", db_index=False)
    mode = models.ForeignKey(Mode, models.CASCADE, related_name="games", db_index=False)
    status = models.CharField(max_length=12, choices=Status, default=Status.CONFIRMED)
    rated = models.BooleanField(default=True, help_text="An unrated game moves no rating.")
    is_forfeit = models.BooleanField(
        "forfeit", default=False, help_text="It counts in the table, and is never rated."
    )
    map = models.CharField(max_length=80, blank=True)
    notes = models.TextField(max_length=2000, blank=True)

    # Played order is (sort_time, id). The day and clock are as the league saw them, so they survive a
    # change of its time zone.
    sort_time = models.DateTimeField()
    precision = models.CharField(max_length=8, choices=Precision)
    day = models.DateField()
    clock = models.TimeField(null=True, blank=True)

    batch = models.ForeignKey(ImportBatch, models.CASCADE, null=True, blank=True, related_name="games")
    # Lets a repeated submission find the game that the first one made.
    token = models.CharField(max_length=100, blank=True)
    # Rises with each edit, so that one organizer's form cannot overwrite another's unseen.
    version = models.PositiveIntegerField(default=1)

    objects = GameQuerySet.as_manager()

    class Meta:
        ordering = ["-sort_time", "-id"]
        indexes = [
            models.Index(fields=["mode", "sort_time", "id"], name="game_played_order"),
            models.Index(fields=["league", "id"], name="game_recorded_order"),
        ]
        constraints = [
            models.UniqueConstraint(
                fields=["league", "token"], condition=~models.Q(token=""), name="one_game_per_token"
            )
        ]

    def __str__(self) -> str:
        return f"Game {self.pk}"

    @property
    def played_at(self) -> date | datetime | None:
        """As precise as it was given."""
        if self.precision == self.Precision.UNDATED:
            return None
        if self.precision == self.Precision.INSTANT:
            return self.sort_time
        return self.day if self.clock is None else datetime.combine(self.day, self.clock)

    @property
    def is_voided(self) -> bool:
        return self.status == self.Status.VOIDED


class Team(models.Model):
    game = models.ForeignKey(Game, models.CASCADE, related_name="teams", db_index=False)
    number = models.PositiveSmallIntegerField()
    rank = models.PositiveSmallIntegerField()
    score = models.FloatField(null=True, blank=True)
    # What it scored in each set. The score is then the sets that it won.
    sets = models.JSONField(null=True, blank=True)
    players: "models.ManyToManyField[Player, Participation]" = models.ManyToManyField(
        Player, through="Participation", related_name="+"
    )

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["game", "number"], name="one_team_per_number")]

    def __str__(self) -> str:
        return f"Team {self.number}"


class Participation(models.Model):
    # The game is repeated here so that the database itself keeps a player off both sides.
    game = models.ForeignKey(Game, models.CASCADE, related_name="participations", db_index=False)
    team = models.ForeignKey(Team, models.CASCADE, related_name="participations")
    player = models.ForeignKey(Player, models.RESTRICT, related_name="participations")
    stats = models.JSONField(null=True, blank=True)

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["game", "player"], name="one_seat_per_player")]

    def __str__(self) -> str:
        return f"{self.player} in {self.game}"
