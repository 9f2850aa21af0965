"""Where a player begins in a mode: their rating in its parent or a first guess, and the group's opinion."""

from collections.abc import Collection
from functools import cached_property
from typing import Any

from league.models import Mode
from league.queries.games import Position
from ratings.models import Ladder, RatingSettings
from ratings.queries.consensus import consensus_of
from ratings.systems.base import RatingSystem
from ratings.systems.registry import create_system
from ratings.systems.transfer import carry_over, start_from_guess


class Starts:
    def __init__(self, mode: Mode) -> None:
        self._mode = mode

    def __call__(self, system: RatingSystem[Any], players: Collection[int], before: Position | None) -> None:
        """Start players who have no games in the mode, as of a place in played order or else of now."""
        for player in players:
            if self._parent and (skill := _skill_in(self._parent, player, before)):
                parent_system = create_system(self._parent.system, self._parent.settings)
                parent_system.start(player, skill[0], skill[1] or None)
                carry_over(parent_system, system, player)
            elif player in self._guesses:
                start_from_guess(system, player, self._guesses[player])
        until = before[0] if before else None
        if players and self._has_consensus and (scores := consensus_of(self._mode, players, until)):
            system.hear(scores)

    @cached_property
    def _has_consensus(self) -> bool:
        return self._mode.consensus.exists()

    @cached_property
    def _guesses(self) -> dict[int, float]:
        guessed = self._mode.league.players.filter(first_guess__isnull=False).values_list("pk", "first_guess")
        return {player: guess for player, guess in guessed if guess}

    @cached_property
    def _parent(self) -> Ladder | None:
        parent = RatingSettings.objects.filter(mode=self._mode).values("parent")
        return Ladder.objects.filter(mode__in=parent, is_official=True).first()


def _skill_in(ladder: Ladder, player: int, before: Position | None) -> tuple[float, float] | None:
    """The mean and uncertainty after the player's last game there."""
    games = ladder.rated_games.filter(game__participations__player=player)
    if before:
        games = games.filter(sort_time__lte=before[0]).exclude(sort_time=before[0], game__gte=before[1])
    last = games.order_by("sort_time", "game_id").last()
    change = last.changes.get(player) if last else None
    return (change.mean, change.uncertainty) if change else None
