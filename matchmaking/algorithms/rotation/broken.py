"""The wishes that one game breaks."""

from matchmaking.algorithms.rotation.request import Game, RotationRequest
from matchmaking.algorithms.wishes import Pin, Together, Wish


def broken_wishes(request: RotationRequest, game: Game) -> list[Wish]:
    """Everyone in `request.names` counts as here, so playing without one's partner breaks a pair."""
    return [wish for wish in request.wishes if not isinstance(wish, Pin) and _breaks(request, game, wish)]


def _breaks(request: RotationRequest, game: Game, wish: Wish) -> bool:
    present = request.names if isinstance(wish, Together) else {*game[0], *game[1]}
    for weights, least, most in wish.rules(present, len(game)):
        # Only a pin has bounds that differ by team.
        assert isinstance(least, int) and isinstance(most, int)
        if any(not least <= sum(weights.get(player, 0) for player in team) <= most for team in game):
            return True
    return False
