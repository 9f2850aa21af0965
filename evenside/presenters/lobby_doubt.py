"""How far to trust a lobby's odds, and who is the unknown, in words."""

from dataclasses import dataclass

from league.errors import some_of
from matchmaking.lobbies.doubt import FIRM, GUESS, ROUGH

SURENESS = {
    GUESS: "These odds are a guess",
    ROUGH: "These odds are rough",
    FIRM: "These odds are fairly sure",
}


@dataclass(frozen=True)
class DoubtView:
    sureness: str
    # Of the first team's true chance.
    range: tuple[float, float] | None
    unknown: list[str]
    is_all_unknown: bool
    # Each team's label and chance.
    odds: list[tuple[str, float]]

    @property
    def sentence(self) -> str:
        said = SURENESS[self.sureness] + self._real_chance
        if self.is_all_unknown:
            return f"{said}. The ratings hardly know any of these players yet."
        if self.unknown:
            return f"{said}. The ratings hardly know {some_of(self.unknown, 4)} yet."
        return f"{said}."

    @property
    def brief(self) -> str:
        """For a lobby among others."""
        said = SURENESS[self.sureness]
        if self.is_all_unknown or not self.unknown:
            return f"{said}."
        but = ", though" if self.sureness == FIRM else ":"
        return f"{said}{but} the ratings hardly know {some_of(self.unknown, 2)}."

    @property
    def _real_chance(self) -> str:
        # A merge can leave a cancelled lobby with one team.
        if not self.range or len(self.odds) != 2:
            return ""
        (low, high), ((favourite, chance), (other, other_chance)) = self.range, self.odds
        if other_chance > chance:
            low, high, favourite = 1 - high, 1 - low, other
        # No game is certain.
        low, high = (min(max(end, 0.01), 0.99) for end in (low, high))
        return f": the real chance that {favourite} would win is probably {100 * low:.0f} to {high:.0%}"
