"""What every rating system takes, gives and remembers."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, ClassVar, Generic, TypeVar

if TYPE_CHECKING:
    import numpy as np

Lineup = Sequence[Sequence[int]]

# The share of an opinion that a system takes on trust, if it cannot learn how good the opinions are.
OPINION_SHARE = 0.5


@dataclass(frozen=True, slots=True)
class Side:
    players: tuple[int, ...]
    rank: int
    # Higher is always better here: a mode where the low score wins passes it negated.
    score: float | None = None
    # Empty, or one mapping for each player. A stat that is absent is unknown, not zero.
    stats: tuple[Mapping[str, float], ...] = ()


@dataclass(frozen=True, slots=True)
class Match:
    sides: tuple[Side, ...]
    # Days since 1970, where the game has a date.
    day: float | None = None

    @property
    def lineup(self) -> list[tuple[int, ...]]:
        return [side.players for side in self.sides]


@dataclass(frozen=True, slots=True)
class Skill:
    """`mean` and `uncertainty` are on the system's own scale; `rating` is the number that people see."""

    rating: float
    mean: float
    uncertainty: float


SettingsT = TypeVar("SettingsT")


class RatingSystem(ABC, Generic[SettingsT]):
    """One ladder's running state, fed games in played order.

    The state has a part for each player and one shared part of bounded size. Rating a new game loads the
    shared part and that game's players alone, and must give what an unbroken replay gives.
    """

    title: ClassVar[str]
    summary: ClassVar[str]
    # A frozen dataclass whose fields are all made by `ratings.systems.settings.setting`.
    settings_class: ClassVar[type]
    presets: ClassVar[Mapping[str, Mapping[str, Any]]] = {}

    def __init__(self, settings: SettingsT) -> None:
        self.settings = settings

    @property
    @abstractmethod
    def scale(self) -> tuple[float, float]:
        """A newcomer's mean, and the spread of skill on this scale: one "starting sigma"."""

    def shown_scale(self, uncertainty: float | None = None) -> tuple[float, float]:
        """The same in the ratings that people see, for a player who has this uncertainty left."""
        return self.scale

    @property
    def decimals(self) -> int:
        """How many decimals of a rating are worth showing."""
        return 0

    @abstractmethod
    def skill(self, player: int) -> Skill:
        """Changes nothing. A player who is not known has a newcomer's skill."""

    @abstractmethod
    def win_chances(self, lineup: Lineup) -> list[float]:
        """Each team's chance to come first, given that one does. Sums to 1 and changes nothing."""

    @abstractmethod
    def update(self, match: Match) -> Collection[int]:
        """Learn from a game, and name everyone whose skill or stored state may have changed."""

    @abstractmethod
    def start(self, player: int, mean: float, uncertainty: float | None = None) -> None:
        """Set where a player with no games begins: a first guess, or a rating carried over."""

    @abstractmethod
    def widen(self, share: float) -> None:
        """Add `share` of a starting sigma to everyone's uncertainty, in quadrature, up to a newcomer's."""

    def hear(self, consensus: Mapping[int, float]) -> Collection[int]:
        """Take in the group's latest scores for some players, and name everyone who may have changed.

        Here they only give a start to those who have none.
        """
        mean, spread = self.scale
        unknown = [
            player for player, score in consensus.items() if score and self.dump_player(player) is None
        ]
        for player in unknown:
            self.start(player, mean + OPINION_SHARE * consensus[player] * spread)
        return unknown

    def covariance(self, players: Sequence[int]) -> "np.ndarray | None":
        """Of the errors in these players' means, from a system that knows how they are linked."""
        return None

    def chance_range(self, lineup: Lineup) -> tuple[float, float] | None:
        """Where the first of two teams' true chance lies four times in five, from a system that knows."""
        return None

    def team_terms(self, size: int) -> tuple[float, float]:
        """(weight, offset): a team's strength is weight * sum(means) + offset, and level is 50%."""
        return 1 / size, 0.0

    def expectation(self, lineup: Lineup) -> dict[str, float]:
        """What else is expected of a game: `margin` (first team's score minus second's), `draw`."""
        return {}

    def needs_everyone(self, games: int) -> bool:
        """Whether the next `games` updates read players who are not in them."""
        return False

    @abstractmethod
    def dump_player(self, player: int) -> Any:
        """The player's part of the state as JSON data, or None if there is none."""

    @abstractmethod
    def load_player(self, player: int, state: Any) -> None:
        """Called after `load_shared`, and never with None."""

    def without_players(self) -> "RatingSystem[SettingsT]":
        """A copy that keeps what has been learnt of the game itself, and in which anyone can be started."""
        copy = type(self)(self.settings)
        copy.load_shared(self.dump_shared())
        return copy

    def dump_shared(self) -> bytes:
        return b""

    def load_shared(self, state: bytes) -> None:
        pass
