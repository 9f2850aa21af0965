"""Apart from the models, since a named tuple among them sends mypy's Django plugin into a loop."""

from typing import NamedTuple


class Change(NamedTuple):
    """What one game did to one player."""

    player: int
    rating_before: float
    mean_before: float
    rating: float
    mean: float
    uncertainty: float

    @property
    def gain(self) -> float:
        return self.rating - self.rating_before
