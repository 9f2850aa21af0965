"""What a rotation over several courts is asked, and what it answers."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field

from matchmaking.algorithms.bench import TurnCount
from matchmaking.algorithms.wishes import Wish

MAX_COURTS = 64
MAX_PLAYERS = 400
MAX_ROUNDS = 40
MAX_TEAM_SIZE = 11

# Two teams of players' ids.
Game = tuple[tuple[int, ...], tuple[int, ...]]


@dataclass(frozen=True)
class CourtRound:
    # By court, from the first.
    games: tuple[Game, ...]
    bench: tuple[int, ...]


@dataclass(frozen=True, kw_only=True)
class RotationRequest:
    # Of everyone who is here, on any scale. A team is as strong as its mean.
    ratings: Mapping[int, float]
    names: Mapping[int, str]
    # As many of them are used as the players fill.
    courts: int
    team_size: int = 2
    # Tonight's games, oldest first. They may name players who have left, and have teams of any size.
    past: Sequence[Game] = ()
    turns: TurnCount = field(default_factory=TurnCount)
    # Those who have asked to sit the next round out.
    resting: Collection[int] = ()
    wishes: Sequence[Wish] = ()
    seed: int = 0
