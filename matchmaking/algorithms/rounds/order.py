"""What an organizer asks of a round, as plain data that can be stored."""

from collections.abc import Sequence
from dataclasses import astuple, dataclass

from matchmaking.algorithms import leaders as leader_methods
from matchmaking.algorithms.association import Weights
from matchmaking.algorithms.rounds.registry import MATCHERS

POOL_METHODS = {name: matcher.title for name, matcher in MATCHERS.items()}
LEADER_METHODS = leader_methods.TITLES


@dataclass(frozen=True, kw_only=True)
class RoundOrder:
    players: Sequence[int]
    method: str = "fair"
    team_size: int = 5
    seed: int = 0
    # Match on the rating even where the mode has SBIPR.
    by_rating: bool = False
    graded: bool = False
    mix_styles: bool = False

    # The rest are for a round around leaders, who are among the players.
    leaders: Sequence[int] = ()
    # Whether a leader's group is a lobby to split, rather than a team.
    split: bool = False
    # Whether opposing teams then trade members until their game is even.
    even: bool = False
    weights: Sequence[float] = astuple(Weights())
    # Each is a member, then the leaders whom they asked for, favourite first.
    preferences: Sequence[Sequence[int]] = ()
    # In place of the weights: a row for each leader, and a column for each other player.
    matrix: Sequence[Sequence[float]] | None = None

    @property
    def leads_teams(self) -> bool:
        return bool(self.leaders) and not self.split

    @property
    def lobbies(self) -> int:
        """At most: grade pools may leave more players on the bench."""
        if self.leaders:
            return len(self.leaders) // (1 if self.split else 2)
        return len(self.players) // (2 * self.team_size)

    @property
    def methods(self) -> dict[str, str]:
        """The titles of those that could make this round, by name."""
        return LEADER_METHODS if self.leaders else POOL_METHODS
