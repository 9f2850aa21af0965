"""A game that was entered beside a cup, between two of its entrants."""

from collections.abc import Sequence

from django.contrib import messages

from evenside.web.visits import Visit
from league.models import Mode
from matchmaking.cups.queries import tie_between


def warn_of_tie(visit: Visit, mode: Mode, lineup: Sequence[Sequence[int]]) -> None:
    """It may as well be a friendly, so it is not taken for the tie."""
    if tie := tie_between(mode, lineup):
        messages.warning(
            visit.request,
            f"This game is not part of {tie.cup}, where these sides have a tie to play ({tie}). "
            "If it was that tie, take this game back and give the result on the cup's page.",
        )
