from datetime import timedelta
from typing import TYPE_CHECKING

from django.db import models
from django.utils import timezone

from league.models import Game, League, Mode, Player
from matchmaking.models.contests import MAX_MAP_LENGTH, Contest
from matchmaking.models.cups import Tie
from matchmaking.models.nights import LAPSE, Night, Turn

if TYPE_CHECKING:
    from matchmaking.models.reports import Report

# Long enough for any one game, and short enough that a forgotten lobby does not cost the next evening.
LOBBY_MINUTES = 180
MAX_COURT_NAME_LENGTH = 30
WAITS_IN_CUP = models.Q(tie__isnull=False, court="")


class LobbyQuerySet(models.QuerySet["Lobby"]):
    def unfinished(self) -> "LobbyQuerySet":
        return self.filter(status__in=[Lobby.Status.DRAFTING, Lobby.Status.OPEN, Lobby.Status.REPORTED])

    def awaiting_result(self) -> "LobbyQuerySet":
        return self.filter(status__in=[Lobby.Status.OPEN, Lobby.Status.REPORTED])

    def unplayed(self) -> "LobbyQuerySet":
        """Nobody has said that these were played, so other actions may cancel them."""
        return self.filter(status__in=[Lobby.Status.DRAFTING, Lobby.Status.OPEN])

    def live(self) -> "LobbyQuerySet":
        """Those that hold their players. One without a deadline may be forgotten, so it lets go in time."""
        lately = timezone.now() - timedelta(minutes=LOBBY_MINUTES)
        return (
            self.unplayed()
            .filter(~WAITS_IN_CUP, is_set_aside=False)
            .filter(models.Q(created_at__gt=lately) | models.Q(abandon_at__isnull=False))
        )


class Lobby(models.Model):
    """The players of one game and their teams, with the odds that they were shown."""

    class Status(models.TextChoices):
        DRAFTING = "drafting"
        OPEN = "open"
        REPORTED = "reported"
        PLAYED = "played"
        CANCELLED = "cancelled"

    class Origin(models.TextChoices):
        BALANCED = "balanced"
        DRAFTED = "drafted"
        EDITED = "edited", "Edited by hand"
        WINNER_STAYS = "winner_stays", "Winner stays"
        RECORDED = "recorded", "Recorded after the game"
        ROTATED = "rotated", "Rotated over courts"
        CUP = "cup", "Drawn in a cup"
        BEST_OF = "best_of", "The teams of the game before"

    class Cancelled(models.TextChoices):
        NOT_PLAYED = "not_played", "These teams were not played"
        REPLACED = "replaced", "New teams took the place of these"
        ABANDONED = "abandoned", "Nobody reported this game in time"

    league = models.ForeignKey(League, models.CASCADE, related_name="lobbies")
    mode = models.ForeignKey(Mode, models.CASCADE, related_name="lobbies")
    turn = models.ForeignKey(Turn, models.CASCADE, related_name="lobbies")
    # Its place, from 1, in a turn of several lobbies.
    number = models.PositiveSmallIntegerField(null=True, blank=True)
    # Its name, in a night that has courts. The lobby's number is then the court's.
    court = models.CharField(max_length=MAX_COURT_NAME_LENGTH, blank=True)
    # In a game to a fixed total, both scores add up to this.
    total = models.PositiveSmallIntegerField(null=True, blank=True)
    tie = models.ForeignKey(Tie, models.SET_NULL, null=True, blank=True, related_name="lobbies")
    # Of a cup's named teams, or of teams that stay. One that is empty or missing has the usual name.
    team_names = models.JSONField(default=list, blank=True)
    # Which of a night's teams that stay these are.
    staying_teams = models.JSONField(default=list, blank=True)
    queue = models.ForeignKey("Queue", models.SET_NULL, null=True, blank=True, related_name="lobbies")
    contest = models.ForeignKey(Contest, models.SET_NULL, null=True, blank=True, related_name="lobbies")
    # Its game takes it.
    map = models.CharField(max_length=MAX_MAP_LENGTH, blank=True)
    status = models.CharField(max_length=12, choices=Status, default=Status.OPEN)
    cancelled_as = models.CharField(max_length=12, choices=Cancelled, blank=True)
    # Its players have since been put in other teams. It stays open, but holds nobody.
    is_set_aside = models.BooleanField(default=False)
    origin = models.CharField(max_length=12, choices=Origin, default=Origin.BALANCED)
    # Rises with whatever an organizer must have seen before acting on it. A player reporting a result need
    # only have seen the teams, which last changed at `teams_version`.
    version = models.PositiveIntegerField(default=1)
    teams_version = models.PositiveIntegerField(default=1)
    # When its draft is finished for the captains, and when it is given up if nobody has reported.
    picks_by = models.DateTimeField(null=True, blank=True, db_index=True)
    abandon_at = models.DateTimeField(null=True, blank=True, db_index=True)
    # The official system's forecast for the teams. No replay ever changes it. Empty during a draft.
    system = models.CharField(max_length=32)
    chances = models.JSONField(default=list)
    # How sure that forecast was: the "players" whom the ratings hardly knew, the mean of everyone's "games",
    # and the "range" of the first team's true chance if the system gives one.
    doubt = models.JSONField(default=dict, blank=True)
    # A code, where the teams were matched on something other than that forecast.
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
    ended_at = models.DateTimeField(null=True, blank=True)

    objects = LobbyQuerySet.as_manager()

    class Meta:
        ordering = ["-id"]
        verbose_name_plural = "lobbies"
        indexes = [models.Index(fields=["league", "status"], name="lobby_status")]

    def __str__(self) -> str:
        return self.court or self.mode.lobby_name(self.number, self.pk)

    @property
    def shown_number(self) -> int:
        """What every page and message calls it."""
        return self.number or self.pk

    @property
    def name(self) -> str:
        """For the activity log, which otherwise gives the id."""
        return str(self.number or "")

    @property
    def night(self) -> Night | None:
        return self.turn.night

    @property
    def is_drafting(self) -> bool:
        return self.status == self.Status.DRAFTING

    @property
    def is_cancelled(self) -> bool:
        return self.status == self.Status.CANCELLED

    @property
    def is_early(self) -> bool:
        """Its teams were made ahead, and have hardly played yet."""
        return self.status == self.Status.OPEN and self.night is not None and self.night.is_early

    @property
    def is_own_game(self) -> bool:
        """Nobody made these teams here: they were named with the result."""
        return self.origin == self.Origin.RECORDED

    @property
    def is_a_try(self) -> bool:
        """An organizer may try several teams of the same people, outside any night, round, cup or queue."""
        return not (self.turn.night_id or self.number or self.abandon_at or self.tie_id)

    @property
    def holds_players(self) -> bool:
        """A cup's game may wait for days, so it keeps nobody from another until it has a court."""
        return not (self.waiting_report or self.is_set_aside or (self.tie_id and not self.court))

    @property
    def goes_by_players(self) -> bool:
        """On a court or in a cup nobody wears a colour."""
        return bool(self.court or self.tie_id)

    @property
    def has_fixed_teams(self) -> bool:
        """They take a substitute, but nobody changes sides."""
        return bool(self.tie_id or self.staying_teams or self.follows_a_game)

    @property
    def player_ids(self) -> list[int]:
        return [seat.player_id for seat in self.seats.all()]

    def has_player(self, player: Player | None) -> bool:
        return any(seat.player == player for seat in self.seats.all())

    @property
    def follows_a_game(self) -> bool:
        """It is the second or a later game of a best of several."""
        return self.origin == self.Origin.BEST_OF

    @property
    def is_unplayed(self) -> bool:
        return self.status in (self.Status.DRAFTING, self.Status.OPEN)

    @property
    def is_choosing_map(self) -> bool:
        return self.is_unplayed and self.contest is not None and self.contest.is_choosing

    @property
    def colours(self) -> list[str]:
        """Teams that stay keep theirs, on whichever side they play."""
        usual, own = self.mode.colours, self.staying_teams
        return [usual[team - 1] for team in own] if own and max(own) <= len(usual) else usual

    @property
    def awaits_result(self) -> bool:
        return self.status in (self.Status.OPEN, self.Status.REPORTED)

    @property
    def why_cancelled(self) -> str:
        is_taken_back = self.follows_a_game and self.cancelled_as == self.Cancelled.REPLACED
        return "An earlier game's result has changed" if is_taken_back else self.get_cancelled_as_display()

    @property
    def takes_late_report(self) -> bool:
        """Nobody said that these teams were not played, and their players may only now be finishing."""
        is_recent = self.ended_at is not None and self.ended_at > timezone.now() - LAPSE
        return (
            is_recent
            and bool(self.chances)
            and self.cancelled_as in (self.Cancelled.REPLACED, self.Cancelled.ABANDONED)
        )

    @property
    def waiting_report(self) -> "Report | None":
        return self.report if self.status == self.Status.REPORTED else None


class Seat(models.Model):
    """A player who plays."""

    lobby = models.ForeignKey(Lobby, models.CASCADE, related_name="seats", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="seats")
    # Numbered from 1, as a game's are. Empty until a captain picks them.
    team = models.PositiveSmallIntegerField(null=True, blank=True)
    # In a draft, their place among their team's picks (the captain is 0), or among the unpicked.
    pick = models.PositiveSmallIntegerField(null=True, blank=True)
    # The shown rating when the teams were made.
    rating = models.FloatField()
    role = models.CharField(max_length=40, blank=True)
    # They had another role as their favourite.
    is_off_role = models.BooleanField(default=False)

    class Meta:
        ordering = ["team", "-rating", "id"]
        constraints = [models.UniqueConstraint(fields=["lobby", "player"], name="one_lobby_seat_per_player")]

    def __str__(self) -> str:
        return f"{self.player} in {self.lobby}"


class LobbyDetails(models.Model):
    """How to get into the game. It is for the lobby's players and the organizers, and goes when that ends."""

    FIELDS = ("name", "password", "server")

    lobby = models.OneToOneField(Lobby, models.CASCADE, related_name="details")
    name = models.CharField("lobby name", max_length=80, blank=True)
    password = models.CharField(max_length=80, blank=True)
    server = models.CharField(max_length=200, blank=True)

    class Meta:
        verbose_name_plural = "lobby details"

    def __str__(self) -> str:
        return f"Details of {self.lobby}"

    @property
    def facts(self) -> list[tuple[str, str]]:
        """Those that it has, each with its label."""
        labelled = zip(
            ("lobby name", "password", "server"), (self.name, self.password, self.server), strict=True
        )
        return [(label, value) for label, value in labelled if value]


class Draft(models.Model):
    """A captains' draft, with its outlook as of the latest pick."""

    lobby = models.OneToOneField(Lobby, models.CASCADE, related_name="draft")
    snake = models.BooleanField(default=True)
    sizes = models.JSONField(default=list)
    # The team to pick next, numbered from 1. Empty once the teams are full.
    team_to_pick = models.PositiveSmallIntegerField(null=True, blank=True)
    chances = models.JSONField(default=list)
    suggestion = models.ForeignKey(Player, models.SET_NULL, null=True, blank=True, related_name="+")
    # What Undo puts back: "teams", "available" and "sizes" as they were before the last step, the lobby's
    # "version" after it, and under "players" who was picked and by which captain.
    previous = models.JSONField(default=dict, blank=True)

    def __str__(self) -> str:
        return f"Draft of {self.lobby}"
