"""What the group thinks of its players: each person's secret opinion, and the consensus that ratings read."""

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models

from league.models import Device, Mode, Player, User

# Far beyond the best of any crowd.
MAX_SCORE = 10


class Opinion(models.Model):
    """Only the latest of each person is kept. No page, route, event or archive holds it."""

    class Kind(models.TextChoices):
        SECRET = "secret"
        # An organizer's, which counts at once.
        OPEN = "open"
        # The votes for each night's best player.
        VOTES = "votes"
        # The consensus that came with an archive, whose opinions stayed behind.
        RESTORED = "restored"
        # What had been counted of a deleted one, without its author. Dropping it at once would show it.
        LEFT = "left"

    mode = models.ForeignKey(Mode, models.CASCADE, related_name="opinions")
    kind = models.CharField(max_length=8, choices=Kind, default=Kind.SECRET)
    # Empty for an organizer who is no player, and who is then known by `user`.
    author = models.ForeignKey(Player, models.CASCADE, null=True, blank=True, related_name="+")
    # The account or browser that gave it, and the only one that is shown it again. Being the player is not
    # enough, since an organizer can make themselves any player.
    user = models.ForeignKey(User, models.SET_NULL, null=True, blank=True, related_name="+")
    device = models.ForeignKey(Device, models.SET_NULL, null=True, blank=True, related_name="+")
    # As ticked on the page: {"players": [[id]]}, strongest first.
    tiers = models.JSONField(default=dict, blank=True)
    # As `Voice` has them, each as {"players": [id], "scores": [score]}.
    scores = models.JSONField(default=dict, blank=True)
    counted = models.JSONField(default=dict, blank=True)
    is_waiting = models.BooleanField(default=False)
    weight = models.PositiveSmallIntegerField(default=1)
    # When they last gave it, or passed. They are asked again only about those who have begun since.
    answered_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["mode", "author"], name="one_opinion_per_player")]

    def __str__(self) -> str:
        return f"An opinion in {self.mode}"

    @property
    def placed(self) -> list[int]:
        return self.scores.get("players", [])


class Consensus(models.Model):
    """The group's score for a player, from a moment on. Like a game, it is evidence that a replay reads."""

    mode = models.ForeignKey(Mode, models.CASCADE, related_name="consensus", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    # After every game that was known then, and after the mode's previous consensus.
    at = models.DateTimeField()
    day = models.DateField()
    # Zero once nobody has a view.
    score = models.FloatField(validators=[MinValueValidator(-MAX_SCORE), MaxValueValidator(MAX_SCORE)])

    class Meta:
        ordering = ["at", "id"]
        verbose_name_plural = "consensus"
        constraints = [models.UniqueConstraint(fields=["mode", "at", "player"], name="one_score_at_a_time")]

    def __str__(self) -> str:
        return f"Consensus on {self.player}"
