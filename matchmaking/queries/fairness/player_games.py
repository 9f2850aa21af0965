"""One player's latest games, with the chance that their side had in each."""

from dataclasses import dataclass

from matchmaking.queries.fairness.records import read_records
from matchmaking.queries.fairness.scope import Scope
from ratings.queries.ladders import official_ladder
from ratings.replay import outcome

# Read for each request, so it must cost the same however long someone has played.
MOST_GAMES = 300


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


def player_games(scope: Scope, player: int) -> list[PlayerGame]:
    """Oldest first."""
    ids = (
        scope.games.filter(participations__player=player).reverse().values_list("pk", flat=True)[:MOST_GAMES]
    )
    games, wins, expected = [], 0, 0.0
    for record in read_records(official_ladder(scope.mode), list(ids)[::-1]):
        for team, rank, chance in zip(record.teams, record.ranks, record.chances, strict=True):
            if player in team:
                if record.ranks.count(min(record.ranks)) == 1:
                    wins, expected = wins + (rank == min(record.ranks)), expected + chance
                day = record.played_at.isoformat() if record.played_at else None
                games.append(PlayerGame(record.id, day, chance, outcome(rank, record.ranks), wins, expected))
    return games
