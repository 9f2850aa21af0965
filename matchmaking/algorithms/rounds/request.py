"""What a round is asked for, and the pool that a matcher is given."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from league.errors import Refusal
from matchmaking.algorithms.bench import TurnCount
from matchmaking.algorithms.musts import check_parties
from matchmaking.algorithms.request import History, check_ratings
from matchmaking.algorithms.wishes import Wish
from ratings.systems.base import Lineup

# Every split of a lobby is tried: 92,378 at this size.
MAX_TEAM_SIZE = 10
MAX_WISHES = 5000


@dataclass(frozen=True, kw_only=True)
class RoundRequest:
    # Everyone in the pool: SBIPR in a mode with stats, and otherwise the mean rating.
    ratings: Mapping[int, float]
    names: Mapping[int, str]
    # Each player's (op, bp, whr). Unless everyone has one, the rating stands in for it.
    profiles: Mapping[int, Sequence[float]] = field(default_factory=dict)
    # If given, players meet only their own grade, and each grade has its own bench.
    grades: Mapping[int, str] = field(default_factory=dict)
    team_size: int = 5
    method: str = "fair"
    seed: int = 0
    wishes: Sequence[Wish] = ()
    turns: TurnCount = field(default_factory=TurnCount)
    # Called often during a search, so that a worker can show that it is alive.
    heartbeat: Callable[[], None] = lambda: None
    # The rest are for `fair`. With odds to go by, it keeps them even, less `tolerance` for fresh teammates.
    history: History = field(default_factory=History)
    win_chances: Callable[[Lineup], list[float]] | None = None
    tolerance: float = 0.0
    mix_styles: bool = False


@dataclass(frozen=True)
class Pool:
    """Players who exactly fill some lobbies, strongest first. Matchers know them by position."""

    request: RoundRequest
    players: Sequence[int]
    ratings: np.ndarray
    # A row for each player: the profile, or the rating alone.
    points: np.ndarray
    rng: np.random.Generator

    @property
    def lobby_size(self) -> int:
        return 2 * self.request.team_size

    @property
    def lobbies(self) -> int:
        return len(self.players) // self.lobby_size


def make_pool(request: RoundRequest, players: Sequence[int], rng: np.random.Generator) -> Pool:
    # Shuffled first, so that equals do not always meet in the order they signed up.
    shuffled = [players[index] for index in rng.permutation(len(players))]
    ranked = sorted(shuffled, key=lambda player: -request.ratings[player])
    ratings = np.array([request.ratings[player] for player in ranked], float)
    points = ratings[:, None]
    if all(player in request.profiles for player in ranked):
        points = np.array([request.profiles[player] for player in ranked], float)
    return Pool(request, ranked, ratings, points, rng)


def check_round(request: RoundRequest, most_players: int) -> None:
    if not 1 <= request.team_size <= MAX_TEAM_SIZE:
        message = f"Teams in a round have between 1 and {MAX_TEAM_SIZE} players."
        raise Refusal(message, code="bad_teams", field="team_size")
    headcount, needed = len(request.ratings), 2 * request.team_size
    if headcount < needed:
        raise Refusal(
            f"A lobby needs {needed} players, and the pool has {headcount}.", code="too_few_players"
        )
    if headcount > most_players:
        message = (
            f"“{request.method}” takes at most {most_players:,} players, and the pool has {headcount:,}."
        )
        raise Refusal(message, code="too_many_players")
    if len(request.wishes) > MAX_WISHES:
        raise Refusal(f"A round takes at most {MAX_WISHES:,} wishes.", code="too_many_wishes")
    names = {player: request.names[player] for player in request.ratings}
    check_parties(names, [wish for wish in request.wishes if wish.must], request.team_size)
    check_ratings(request.ratings, request.names)
    check_ratings({player: sum(map(abs, row)) for player, row in request.profiles.items()}, request.names)
