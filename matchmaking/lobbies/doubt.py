"""How sure a lobby's odds are."""

from dataclasses import dataclass
from statistics import fmean
from typing import Any

from matchmaking.models import Lobby
from ratings.queries.ladders import Forecaster
from ratings.systems.base import Lineup

# With fewer games, a rating is still mostly where it started.
UNKNOWN_BELOW = 5
GUESS, ROUGH, FIRM = "guess", "rough", "firm"
# The width of the range up to which odds are firm, and rough.
FIRM_WIDTH, ROUGH_WIDTH = 0.24, 0.45
# Without a range: the players' mean games from which they are.
FIRM_GAMES = 50


@dataclass(frozen=True)
class Doubt:
    sureness: str
    # Fewest games first.
    unknown: list[int]
    # Of the first team's true chance, four times in five.
    range: tuple[float, float] | None


def doubt_about(forecaster: Forecaster, teams: Lineup) -> dict[str, Any]:
    """As `Lobby.doubt` stores it."""
    games = {player: forecaster.games[player] for team in teams for player in team}
    return {
        "players": sorted((each for each in games if games[each] < UNKNOWN_BELOW), key=games.__getitem__),
        "games": fmean(games.values()),
        "range": forecaster.system.chance_range(teams),
    }


def doubt_of(lobby: Lobby) -> Doubt | None:
    """None during a draft, and for a lobby from before this was kept."""
    if not (stored := lobby.doubt):
        return None
    if not stored["range"]:
        is_guess = stored["games"] < UNKNOWN_BELOW
        is_firm = stored["games"] >= FIRM_GAMES and not stored["players"]
        return Doubt(_word(is_firm, is_guess), stored["players"], None)
    low, high = stored["range"]
    is_guess = high - low > ROUGH_WIDTH or stored["games"] < UNKNOWN_BELOW
    return Doubt(_word(high - low <= FIRM_WIDTH, is_guess), stored["players"], (low, high))


def _word(is_firm: bool, is_guess: bool) -> str:
    if is_guess:
        return GUESS
    return FIRM if is_firm else ROUGH
