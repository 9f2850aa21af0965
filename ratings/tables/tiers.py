"""Which tier a rating is in."""

from collections.abc import Sequence

# In starting sigmas: 25 points of `joint`. About two losses in a row, for a regular in a team game.
MARGIN = 0.1


def tier_for(rating: float, floors: Sequence[float | None], held: int | None, margin: float) -> int | None:
    """Counted from the lowest. A tier is reached at its floor, and lost only `margin` below it."""
    reached = [
        number
        for number, floor in enumerate(floors)
        if floor is None or rating >= floor - (margin if held is not None and number <= held else 0)
    ]
    return max(reached, default=None)
