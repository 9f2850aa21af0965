"""Results that players report, on their way to becoming games."""

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models

from league.models import Mode, Player
from matchmaking.models.lobbies import Lobby


class ReportRules(models.Model):
    """A mode without a row has the defaults."""

    CHOSEN_FIELDS = ("confirmed_by", "confirm_minutes", "silence_confirms")

    class Confirmer(models.TextChoices):
        NOBODY = "nobody", "Nobody: the first report counts"
        OPPONENT = "opponent", "An opponent"
        MAJORITY = "majority", "A majority of the players"
        ORGANIZER = "organizer", "An organizer"

    mode = models.OneToOneField(Mode, models.CASCADE, related_name="report_rules")
    confirmed_by = models.CharField(
        "who confirms a report", max_length=12, choices=Confirmer, default=Confirmer.OPPONENT
    )
    confirm_minutes = models.PositiveSmallIntegerField(
        "minutes to confirm or dispute",
        default=30,
        validators=[MinValueValidator(1), MaxValueValidator(7 * 24 * 60)],
    )
    silence_confirms = models.BooleanField(
        "a report that nobody answers in time counts",
        default=True,
        help_text="Otherwise it goes to the organizers.",
    )

    class Meta:
        verbose_name_plural = "report rules"

    def __str__(self) -> str:
        return f"Report rules of {self.mode}"


class Report(models.Model):
    """A lobby has one at most. Later reports are votes for or against it."""

    class Status(models.TextChoices):
        PENDING = "pending", "Waiting for players to confirm"
        DISPUTED = "disputed", "Disputed"
        REFERRED = "referred", "Waiting for an organizer"
        CONFIRMED = "confirmed", "Confirmed"
        OVERRULED = "overruled", "Settled otherwise by an organizer"

    lobby = models.OneToOneField(Lobby, models.CASCADE, primary_key=True, related_name="report")
    reporter = models.ForeignKey(Player, models.SET_NULL, null=True, blank=True, related_name="+")
    # Then it has no reporter.
    from_tablet = models.BooleanField(default=False)
    status = models.CharField(max_length=12, choices=Status, default=Status.PENDING, db_index=True)
    # In the order of the lobby's teams. No ranks means that the game was not played.
    ranks = models.JSONField(default=list, blank=True)
    scores = models.JSONField(default=list, blank=True)
    # What each team scored in each set, or nothing: [[6, 3, 10], [4, 6, 7]].
    sets = models.JSONField(default=list, blank=True)
    # The teams that it speaks of, as player ids: it must not count for teams that were changed afterwards.
    lineup = models.JSONField()
    # How things stood when a server stopped the game with no winner, in the order of the lobby's teams:
    # [{"players": [player id], "score": 7, "stats": [{"kills": 3}]}].
    stopped = models.JSONField(null=True, blank=True)
    # What its players counted: [{"players": [player id], "stats": [{"goals": 3}]}].
    stats = models.JSONField(default=list, blank=True)
    # Rises when the reporter corrects it, so that nobody confirms what they have not seen.
    version = models.PositiveIntegerField(default=1)
    deadline = models.DateTimeField()
    # Set when it counts without everyone's word. Until then the others can still dispute it.
    disputable_until = models.DateTimeField(null=True, blank=True, db_index=True)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-created_at", "-lobby_id"]

    def __str__(self) -> str:
        return f"Report of lobby {self.pk}"

    @property
    def name(self) -> str:
        return self.lobby.name


class Vote(models.Model):
    report = models.ForeignKey(Report, models.CASCADE, related_name="votes", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    agrees = models.BooleanField()
    # What a player who disagrees says happened instead, if they said: {"ranks": [...], "scores": [...]},
    # and any "sets" and "stats" as a report has them.
    claim = models.JSONField(null=True, blank=True)
    reason = models.CharField(max_length=300, blank=True)

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["report", "player"], name="one_vote_per_player")]

    def __str__(self) -> str:
        return f"{self.player} on {self.report}"
