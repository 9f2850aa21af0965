"""One player's latest games, with the chance that their side had in each."""

import math
from dataclasses import dataclass

from league.results import outcome
from matchmaking.fairness.records import read_records
from matchmaking.fairness.scope import Scope
from ratings.queries.ladders import official_ladder

# Read for each request, so it must cost the same however long someone has played.
MOST_GAMES = 200


@dataclass(frozen=True, slots=True)
class PlayerGame:
    id: int
    played_at: str | None
    chance: float
    # "won", "drew" or "lost".
    outcome: str
    # Running totals over the listed games that had one winner.
    wins: int
    expected_wins: float
    # Luck alone keeps the two within this many wins of each other, 19 times in 20.
    luck: float


def player_games(scope: Scope, player: int) -> list[PlayerGame]:
    """Oldest first."""
    ids = (
        scope.games.filter(participations__player=player).reverse().values_list("pk", flat=True)[:MOST_GAMES]
    )
    games, wins, expected, variance = [], 0, 0.0, 0.0
    for record in read_records(official_ladder(scope.mode), list(ids)[::-1]):
        for team, rank, chance in zip(record.teams, record.ranks, record.chances, strict=True):
            if player in team:
                if record.ranks.count(min(record.ranks)) == 1:
                    wins, expected = wins + (rank == min(record.ranks)), expected + chance
                    variance += chance * (1 - chance)
                day = record.played_at.isoformat() if record.played_at else None
                ending, luck = outcome(rank, record.ranks), 1.96 * math.sqrt(variance)
                games.append(PlayerGame(record.id, day, chance, ending, wins, expected, luck))
    return games
