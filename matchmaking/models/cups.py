from string import ascii_uppercase

from django.db import models

from league.errors import listed
from league.models import League, Mode, Player
from league.names import MAX_NAME_LENGTH
from matchmaking.algorithms.cups import ties

_LAST_ROUNDS = {0: "Final", 1: "Semi-final", 2: "Quarter-final"}


class Cup(models.Model):
    """A tournament. Its ties are all drawn when it starts, and each of their games is a lobby."""

    class Format(models.TextChoices):
        KNOCKOUT = "knockout", "Knockout"
        ROUND_ROBIN = "round_robin", "Round robin"
        GROUPS = "groups", "Groups, then a knockout"

    league = models.ForeignKey(League, models.CASCADE, related_name="cups")
    mode = models.ForeignKey(Mode, models.CASCADE, related_name="cups")
    name = models.CharField(max_length=MAX_NAME_LENGTH)
    format = models.CharField(max_length=12, choices=Format)
    # For a win, a draw and a loss in its groups: the mode's when it began, so that its champion stays.
    points = models.JSONField(default=list)
    # Who went through, where an organizer kept that against a correction: [[group, place, seed]].
    qualified = models.JSONField(default=list, blank=True)
    # A correction would change a tie that has been played, and waits for an organizer's word.
    has_question = models.BooleanField(default=False)
    # The first day on which a dated tie that is waiting can be played.
    next_day = models.DateField(null=True, blank=True, db_index=True)
    # Lets a repeated submission find the cup that the first one made.
    token = models.CharField(max_length=100, blank=True)
    created_at = models.DateTimeField(auto_now_add=True)
    ended_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.name

    @property
    def champion(self) -> "Entrant | None":
        return next((entrant for entrant in self.entrants.all() if entrant.place == 1), None)


class Entrant(models.Model):
    cup = models.ForeignKey(Cup, models.CASCADE, related_name="entrants", db_index=False)
    # From 1, the strongest first. Ties know an entrant by it.
    seed = models.PositiveSmallIntegerField()
    # Without one, it goes by its players.
    name = models.CharField(max_length=MAX_NAME_LENGTH, blank=True)
    players = models.ManyToManyField(Player, related_name="cup_entries")
    withdrawn_at = models.DateTimeField(null=True, blank=True)
    # It withdrew once the knockout was under way, so nobody moves up in its group.
    keeps_its_place = models.BooleanField(default=False)
    # 1, 2 or 3, once that is settled.
    place = models.PositiveSmallIntegerField(null=True, blank=True)

    class Meta:
        ordering = ["seed"]
        constraints = [models.UniqueConstraint(fields=["cup", "seed"], name="one_entrant_per_seed")]

    def __str__(self) -> str:
        if self.name:
            return self.name
        return " & ".join(names) if len(names := self.names) == 2 else listed(names)

    @property
    def has_withdrawn(self) -> bool:
        return self.withdrawn_at is not None

    @property
    def names(self) -> list[str]:
        return [player.name for player in self.players.all()]


class Tie(models.Model):
    """Its fields are explained in `matchmaking.algorithms.cups.ties`."""

    class Stage(models.TextChoices):
        GROUP = ties.GROUP
        KNOCKOUT = ties.KNOCKOUT
        THIRD_PLACE = ties.THIRD_PLACE

    cup = models.ForeignKey(Cup, models.CASCADE, related_name="ties", db_index=False)
    number = models.PositiveSmallIntegerField()
    stage = models.CharField(max_length=12, choices=Stage)
    round = models.PositiveSmallIntegerField()
    position = models.PositiveSmallIntegerField(default=0)
    group = models.PositiveSmallIntegerField(default=0)
    # In the knockout: 0 for the final, and 1 for a semi-final.
    rounds_left = models.PositiveSmallIntegerField(default=0)
    sources = models.JSONField()
    best_of = models.PositiveSmallIntegerField(default=1)
    # Seeds.
    first = models.PositiveSmallIntegerField(null=True, blank=True)
    second = models.PositiveSmallIntegerField(null=True, blank=True)
    awarded = models.PositiveSmallIntegerField(null=True, blank=True)
    # Its lobbies' games as they now stand, so that one result need not read all the cup's.
    games = models.JSONField(default=list, blank=True)
    # A dated fixture gets its lobby on this day.
    day = models.DateField(null=True, blank=True)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["cup", "number"], name="one_tie_per_number")]

    def __str__(self) -> str:
        if self.stage == self.Stage.THIRD_PLACE:
            return "Third place"
        if self.stage == self.Stage.KNOCKOUT:
            return _LAST_ROUNDS.get(self.rounds_left, f"Round of {2 ** (self.rounds_left + 1)}")
        if self.cup.format == Cup.Format.ROUND_ROBIN:
            return f"Round {self.round}"
        return f"{group_name(self.group)}, round {self.round}"


def group_name(group: int) -> str:
    return f"Group {ascii_uppercase[group - 1] if group <= len(ascii_uppercase) else group}"
