from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models

from league.models import League, Mode, Player
from matchmaking.models.nights import Night


class MatchingRules(models.Model):
    """How a mode's teams are made. A mode without a row has the defaults."""

    class Objective(models.TextChoices):
        MEAN = "mean", "Average rating"
        SBATR = "sbatr", "SBATR: each team's best and worst player count for more"

    mode = models.OneToOneField(Mode, models.CASCADE, related_name="matching_rules")
    tolerance = models.FloatField(
        default=2,
        validators=[MinValueValidator(0), MaxValueValidator(50)],
        help_text="Points of win chance that may be given up for wishes and fresh teammates. "
        "At 2, a 52% to 48% game will do when 50% each is possible.",
    )
    objective = models.CharField(
        "level the teams by",
        max_length=8,
        choices=Objective,
        default=Objective.MEAN,
        help_text="A mode rated by SBIPR always uses SBATR.",
    )
    ease_newcomers = models.BooleanField(
        "ease newcomers in",
        default=False,
        help_text="Match players as weaker than their rating for their first 10 games, "
        "so that they get stronger teammates.",
    )

    class Meta:
        verbose_name_plural = "matching rules"

    def __str__(self) -> str:
        return f"Matching rules of {self.mode}"


class Wish(models.Model):
    class Kind(models.TextChoices):
        TOGETHER = "together", "Keep together"
        # For organizers' eyes only.
        APART = "apart", "Keep apart"
        PIN = "pin", "Pin to a team"
        ROLES = "roles", "Roles in each team"
        SPREAD = "spread", "Spread over the teams"
        NEWCOMERS = "newcomers", "Spread newcomers out"

    league = models.ForeignKey(League, models.CASCADE, related_name="wishes")
    mode = models.ForeignKey(Mode, models.CASCADE, related_name="wishes")
    # Empty for a standing wish.
    night = models.ForeignKey(Night, models.CASCADE, null=True, blank=True, related_name="wishes")
    kind = models.CharField(max_length=12, choices=Kind)
    must = models.BooleanField(default=False)
    players = models.ManyToManyField(Player, blank=True, related_name="wishes")
    # A pin's team, numbered from 1.
    team = models.PositiveSmallIntegerField(null=True, blank=True)
    # How many of each role a team needs, as [role, quota] pairs: PostgreSQL would reorder an object's keys.
    quotas = models.JSONField(default=list, blank=True)
    # Whether players who have named none of these roles will play any.
    anyone_fills = models.BooleanField(default=False)

    class Meta:
        ordering = ["id"]
        verbose_name_plural = "wishes"

    def __str__(self) -> str:
        return f"Wish {self.pk}"

    @property
    def is_private(self) -> bool:
        return self.kind == self.Kind.APART


class RoleChoice(models.Model):
    """The roles that a player will play in a mode."""

    mode = models.ForeignKey(Mode, models.CASCADE, related_name="role_choices", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="role_choices")
    # Favourite first.
    roles = models.JSONField(default=list, blank=True)
    # Whether any other role will do too.
    flexible = models.BooleanField(default=False)

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["mode", "player"], name="one_role_choice_per_player")]

    def __str__(self) -> str:
        return f"Roles of {self.player}"
