"""What is known of one played game: the input to every fairness figure."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import Any

from ratings.systems.base import Lineup, Match, RatingSystem

# With fewer, a share is uncertain by more than 20 points either way.
FEWEST_GAMES = 20


@dataclass(frozen=True, slots=True, kw_only=True)
class GameRecord:
    """`ranks`, `chances`, `ratings` and `scores` follow the order of `teams`."""

    id: int
    teams: Lineup
    ranks: Sequence[int]
    # Each team's chance to come first, as known before the game.
    chances: Sequence[float]
    # Each player's mean rating before the game.
    ratings: Sequence[Sequence[float]]
    # Empty where the game has none. Either the high or the low score may win.
    scores: Sequence[float | None] = ()
    played_at: date | None = None
    # How the teams were made: "balanced", "drafted", "edited", "imported" or any other word.
    origin: str = "imported"
    round_id: int | None = None
    # The win chances of the most level split of the same players, where known.
    best_chances: Sequence[float] = ()
    # Who was there and sat out. Give a round's bench with one of its games only.
    bench: Sequence[int] = ()
    # Seconds that players queued for this game.
    waits: Mapping[int, float] = field(default_factory=dict)


def record_before(system: RatingSystem[Any], match: Match, **fields: Any) -> GameRecord:
    """The record of a game that the system has not yet learnt from."""
    lineup = match.lineup
    return GameRecord(
        teams=lineup,
        ranks=[side.rank for side in match.sides],
        scores=[side.score for side in match.sides],
        chances=system.win_chances(lineup),
        ratings=[[system.skill(player).mean for player in team] for team in lineup],
        **fields,
    )


def favourite_chance(chances: Sequence[float]) -> float:
    """From 0.5 to 1. With more than two teams, the strongest's chance to finish ahead of the weakest."""
    best = max(chances)
    return best / (best + min(chances))
