"""What an import had to do with games and players that were there before it. Undoing needs to know."""

from django.db import models

from league.models.games import Game, ImportBatch
from league.models.players import Player


class HeldGames(models.Model):
    """Games that the file had too, as a run of ids: a sheet that comes every week repeats thousands."""

    batch = models.ForeignKey(ImportBatch, models.CASCADE, related_name="held_games")
    first = models.ForeignKey(Game, models.CASCADE, related_name="+")
    last = models.ForeignKey(Game, models.CASCADE, related_name="+")

    class Meta:
        verbose_name_plural = "held games"

    def __str__(self) -> str:
        return f"Games {self.first_id} to {self.last_id}"


class HeldPlayer(models.Model):
    """Someone whom a roster listed too."""

    batch = models.ForeignKey(ImportBatch, models.CASCADE, related_name="held_players")
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return f"Player {self.player_id} in import {self.batch_id}"


class CorrectedRow(models.Model):
    """How a file spelt a game that it corrected, so that the row is known again whatever happens to it."""

    batch = models.ForeignKey(ImportBatch, models.CASCADE, related_name="corrected_rows")
    game = models.ForeignKey(Game, models.CASCADE, related_name="+")
    spelling = models.CharField(max_length=32)
    # Its place in played order before, which the activity log does not have.
    old_sort_time = models.DateTimeField()

    def __str__(self) -> str:
        return f"Correction of game {self.game_id}"
