from django.db import models

from league.models import Game, League, Mode, Player
from matchmaking.models.nights import Night


class Lobby(models.Model):
    """The players of one game and their teams, with the odds that they were shown."""

    class Status(models.TextChoices):
        # Captains are picking: there are no seats and no odds yet.
        DRAFTING = "drafting"
        OPEN = "open"
        PLAYED = "played"
        CANCELLED = "cancelled"

    class Origin(models.TextChoices):
        BALANCED = "balanced"
        DRAFTED = "drafted"
        EDITED = "edited", "Edited by hand"
        WINNER_STAYS = "winner_stays", "Winner stays"

    league = models.ForeignKey(League, models.CASCADE, related_name="lobbies")
    mode = models.ForeignKey(Mode, models.CASCADE, related_name="lobbies")
    night = models.ForeignKey(Night, models.SET_NULL, null=True, blank=True, related_name="lobbies")
    status = models.CharField(max_length=12, choices=Status, default=Status.OPEN)
    origin = models.CharField(max_length=12, choices=Origin, default=Origin.BALANCED)
    # The official system's forecast for the seated teams. No replay ever changes it.
    system = models.CharField(max_length=32)
    chances = models.JSONField(default=list)
    # A sentence, where the teams were matched on something other than that forecast.
    matched_on = models.CharField(max_length=200, blank=True)
    # The same forecast for other splits of these players, or empty: the closest that keeps the musts,
    # a typical random one, and the greedy method's.
    best_chances = models.JSONField(default=list, blank=True)
    random_chances = models.JSONField(default=list, blank=True)
    greedy_chances = models.JSONField(default=list, blank=True)
    # Whether no split is closer than that of `best_chances`.
    proven = models.BooleanField(default=False)
    # Other teams on offer, best first: [{"teams": [[player id]], "chances": [...], "broken": [wish]}].
    # Those offered after a substitution also have "rebalances".
    proposals = models.JSONField(default=list, blank=True)
    # Wishes for this lobby alone, and all those that the teams break, as `matchmaking.wishes.stored` writes
    # them. Both may hold keep-apart wishes, which only organizers may see.
    own_wishes = models.JSONField(default=list, blank=True)
    broken_wishes = models.JSONField(default=list, blank=True)
    # Lets a repeated submission find the lobby that the first one made.
    token = models.CharField(max_length=100, blank=True)
    game = models.OneToOneField(Game, models.SET_NULL, null=True, blank=True, related_name="lobby")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-id"]
        verbose_name_plural = "lobbies"
        indexes = [models.Index(fields=["league", "status"], name="lobby_status")]

    def __str__(self) -> str:
        return f"Lobby {self.pk}"

    @property
    def is_open(self) -> bool:
        return self.status == self.Status.OPEN

    @property
    def running_night(self) -> Night | None:
        """The night whose page runs this lobby. A round's lobby counts in its night, but is run apart."""
        return self.night if self.night and not hasattr(self, "in_round") else None

    @property
    def is_drafting(self) -> bool:
        return self.status == self.Status.DRAFTING


class Seat(models.Model):
    """A player who plays."""

    lobby = models.ForeignKey(Lobby, models.CASCADE, related_name="seats", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="seats")
    # Numbered from 1, as a game's are.
    team = models.PositiveSmallIntegerField()
    # The shown rating when the teams were made.
    rating = models.FloatField()
    role = models.CharField(max_length=40, blank=True)

    class Meta:
        ordering = ["team", "-rating", "id"]
        constraints = [models.UniqueConstraint(fields=["lobby", "player"], name="one_lobby_seat_per_player")]

    def __str__(self) -> str:
        return f"{self.player} in {self.lobby}"


class BenchSeat(models.Model):
    """A player who is there and sits this game out."""

    lobby = models.ForeignKey(Lobby, models.CASCADE, related_name="bench", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="bench_seats")

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["lobby", "player"], name="one_bench_seat_per_player")]

    def __str__(self) -> str:
        return f"{self.player} on the bench of {self.lobby}"


class Draft(models.Model):
    """A captains' draft, with its outlook as of the latest pick."""

    lobby = models.OneToOneField(Lobby, models.CASCADE, related_name="draft")
    snake = models.BooleanField(default=True)
    sizes = models.JSONField(default=list)
    # Player ids: each team's picks, captain first, and those still to be picked, strongest first.
    teams = models.JSONField(default=list)
    available = models.JSONField(default=list, blank=True)
    # The team to pick next, numbered from 1. Empty once the teams are full.
    turn = models.PositiveSmallIntegerField(null=True, blank=True)
    chances = models.JSONField(default=list)
    suggestion = models.ForeignKey(Player, models.SET_NULL, null=True, blank=True, related_name="+")

    def __str__(self) -> str:
        return f"Draft of {self.lobby}"

    @property
    def captain_to_pick(self) -> int | None:
        return self.teams[self.turn - 1][0] if self.turn else None
