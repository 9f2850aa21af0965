from django.core.validators import MaxValueValidator, MinValueValidator, RegexValidator
from django.db import models
from django.utils import timezone

from league.models.access import User
from league.models.leagues import League
from league.names import MAX_NAME_LENGTH

digits_only = RegexValidator(r"^[0-9]*\Z", "An id is digits only.")


class PlayerManager(models.Manager["Player", models.QuerySet["Player"]]):
    def get_queryset(self) -> models.QuerySet["Player"]:
        return super().get_queryset().filter(is_staged=False)


class Player(models.Model):
    league = models.ForeignKey(League, models.CASCADE, related_name="players")
    name = models.CharField(max_length=MAX_NAME_LENGTH)
    key = models.TextField(editable=False)
    is_guest = models.BooleanField("guest", default=False)
    first_guess = models.FloatField(
        null=True,
        blank=True,
        validators=[MinValueValidator(-3), MaxValueValidator(3)],
        help_text="Where their rating starts: -1 is a beginner, 0 average, 1 an expert.",
    )
    discord_id = models.CharField("Discord id", max_length=20, blank=True, validators=[digits_only])
    steam_id = models.CharField("Steam id", max_length=20, blank=True, validators=[digits_only])
    user = models.ForeignKey(User, models.SET_NULL, null=True, blank=True, related_name="players")
    # By an organizer. No link, device, bot or Discord user can then act as them. Their games stay.
    is_put_out = models.BooleanField(default=False, editable=False)
    # Until then they join no queue. Only they and the organizers are told why.
    suspended_until = models.DateTimeField(null=True, blank=True, editable=False)
    suspension_reason = models.CharField("reason", max_length=200, blank=True, editable=False)
    # The import that added them. While it is unfinished, or once it is undone, nothing shows them.
    batch = models.ForeignKey(
        "league.ImportBatch", models.SET_NULL, null=True, blank=True, editable=False, related_name="players"
    )
    is_staged = models.BooleanField(default=False, editable=False)

    objects = PlayerManager()
    with_staged = models.Manager()  # noqa: DJ012 (a manager, which ruff takes for a field)

    class Meta:
        ordering = ["key"]
        constraints = [
            models.UniqueConstraint(fields=["league", "key"], name="one_player_per_name"),
            models.UniqueConstraint(
                fields=["league", "discord_id"],
                condition=~models.Q(discord_id=""),
                name="one_player_per_discord_id",
                violation_error_message="Another player has that Discord id.",
            ),
            models.UniqueConstraint(
                fields=["league", "steam_id"],
                condition=~models.Q(steam_id=""),
                name="one_player_per_steam_id",
                violation_error_message="Another player has that Steam id.",
            ),
            models.UniqueConstraint(
                fields=["league", "user"],
                name="one_player_per_user",
                violation_error_message="That account is already linked to another player.",
            ),
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def reference(self) -> str:
        """Stands for this player wherever a name is accepted."""
        return f"id:{self.pk}"

    @property
    def is_suspended(self) -> bool:
        return self.suspended_until is not None and self.suspended_until > timezone.now()


class Alias(models.Model):
    league = models.ForeignKey(League, models.CASCADE, related_name="aliases")
    player = models.ForeignKey(Player, models.CASCADE, related_name="aliases")
    name = models.CharField(max_length=MAX_NAME_LENGTH)
    key = models.TextField(editable=False)
    # Left by a rename. Only imports of games follow it, since they show it first, and anyone may take it.
    is_former = models.BooleanField(default=False)

    class Meta:
        ordering = ["key"]
        verbose_name_plural = "aliases"
        constraints = [models.UniqueConstraint(fields=["league", "key"], name="one_alias_per_name")]

    def __str__(self) -> str:
        return self.name
