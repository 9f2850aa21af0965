"""What the team maker is asked, and the checks on it."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import combinations
from typing import TYPE_CHECKING, Literal

from league.errors import Refusal, listed
from matchmaking.algorithms.wishes import Wish
from ratings.systems.base import Lineup

if TYPE_CHECKING:
    import numpy as np

Teams = tuple[tuple[int, ...], ...]
Objective = Literal["mean", "sbatr"]

# The limits keep one request to a few seconds. A larger crowd is a round of several lobbies.
# A lobby has fewer, since it must become a game. `evenside balance` stores none.
MAX_TO_SPLIT = 500
MAX_TEAMS = 64
MAX_WISHES = 500
MAX_PROPOSALS = 12
# Far beyond any rating scale, yet sums and squares keep their precision.
MAX_RATING = 1e9
# A game counts this much of the one after it, so the last five or so shape the next teams.
FADE = 0.7
# One further back would count under 1.5%.
REMEMBERED_GAMES = 12
# The very teams of this many latest games come last among those that are about as fair.
NOT_AGAIN = 3


@dataclass(frozen=True)
class History:
    # How much each pair has lately played on one team, keyed with the lower number first.
    teammates: Mapping[tuple[int, int], float] = field(default_factory=dict)
    # Above 0 for players who have lately had the better side, below 0 for the worse.
    luck: Mapping[int, float] = field(default_factory=dict)
    # The teams of the latest games, newest first.
    lineups: Sequence[Lineup] = ()


def recent_history(games: Iterable[tuple[Lineup, Sequence[float]]]) -> History:
    """From each game's teams and their win chances (empty if unknown), newest game first."""
    teammates: dict[tuple[int, int], float] = defaultdict(float)
    luck: dict[int, float] = defaultdict(float)
    lineups = []
    for age, (teams, chances) in enumerate(games):
        lineups.append(teams)
        for team in teams:
            for pair in combinations(sorted(team), 2):
                teammates[pair] += FADE**age
        for team, chance in zip(teams, chances, strict=False):
            for player in team:
                luck[player] += FADE**age * (chance - 1 / len(teams))
    return History(dict(teammates), dict(luck), lineups[:NOT_AGAIN])


@dataclass(frozen=True, kw_only=True)
class TeamRequest:
    # The mean rating of everyone who plays. Choose the bench first.
    ratings: Mapping[int, float]
    names: Mapping[int, str]
    sizes: tuple[int, ...]
    team_terms: Callable[[int], tuple[float, float]]
    win_chances: Callable[[Lineup], list[float]]
    # As `RatingSystem.covariance`. Within the tolerance, the teams that are most surely even then come first.
    covariance: Callable[[Sequence[int]], "np.ndarray | None"] = lambda players: None
    count: int = 4
    seed: int = 0
    # How much win chance may be given up for wishes and variety: 0.02 is two points.
    tolerance: float = 0.0
    wishes: Sequence[Wish] = ()
    history: History = field(default_factory=History)
    objective: Objective = "mean"


def even_sizes(headcount: int, teams: int) -> tuple[int, ...]:
    """Sizes that differ by one at most, larger teams first."""
    check_headcount(headcount, teams)
    size, extra = divmod(headcount, teams)
    return (size + 1,) * extra + (size,) * (teams - extra)


def check_headcount(headcount: int, teams: int) -> None:
    if not 2 <= teams <= MAX_TEAMS:
        raise Refusal(f"A game has between 2 and {MAX_TEAMS} teams.", code="bad_teams")
    if headcount < teams:
        message = f"{teams} teams need at least {teams} players, not {headcount}."
        raise Refusal(message, code="too_few_players")
    if headcount > MAX_TO_SPLIT:
        message = f"At most {MAX_TO_SPLIT} players can be split into teams at once. Make a round instead."
        raise Refusal(message, code="too_many_players")


def check_distinct(players: Iterable[int], names: Mapping[int, str]) -> None:
    if twice := [names[player] for player, count in Counter(players).items() if count > 1]:
        raise Refusal(f"{listed(twice)} cannot be listed twice.", code="duplicate_player")


def check_ratings(ratings: Mapping[int, float], names: Mapping[int, str]) -> None:
    for player, rating in ratings.items():
        if not abs(rating) <= MAX_RATING:
            raise Refusal(f"The rating of {names[player]} is not a usable number.", code="bad_rating")


def check_request(request: TeamRequest) -> None:
    headcount, seats = len(request.ratings), sum(request.sizes)
    check_headcount(headcount, len(request.sizes))
    if min(request.sizes) < 1:
        raise Refusal("Every team needs at least one player.", code="bad_teams")
    if seats != headcount:
        code = "too_few_players" if headcount < seats else "too_many_players"
        raise Refusal(f"Teams of {listed(request.sizes)} take {seats} players, not {headcount}.", code=code)
    check_ratings(request.ratings, request.names)
    if len(request.wishes) > MAX_WISHES:
        raise Refusal(f"One lobby takes at most {MAX_WISHES} wishes.", code="too_many_wishes")
    if not 1 <= request.count <= MAX_PROPOSALS:
        raise Refusal(f"Ask for between 1 and {MAX_PROPOSALS} proposals.", code="bad_count")
    if not 0 <= request.tolerance <= 1:
        raise Refusal("The tolerance is between 0 and 100 points of win chance.", code="bad_tolerance")
