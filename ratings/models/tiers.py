"""Named bands of a mode's official rating."""

from django.db import models

from league.models import Mode, Player


class Tier(models.Model):
    mode = models.ForeignKey(Mode, models.CASCADE, related_name="tiers")
    name = models.CharField(max_length=40)
    # The rating that reaches it. The lowest tier may have none.
    floor = models.FloatField(null=True, blank=True)
    # Whose scale the floor is on.
    system = models.CharField(max_length=32)

    class Meta:
        ordering = [models.F("floor").asc(nulls_first=True)]

    def __str__(self) -> str:
        return self.name


class TierPlace(models.Model):
    """It is stored since it depends on where the player came from, and not on their rating alone."""

    is_derived = True

    tier = models.ForeignKey(Tier, models.CASCADE, related_name="places", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="tier_places")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["tier", "player"], name="one_place_in_a_tier")]

    def __str__(self) -> str:
        return f"{self.player} in {self.tier}"
