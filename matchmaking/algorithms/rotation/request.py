"""What a rotation over several courts is asked, and what it answers."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field

from league.errors import Refusal
from matchmaking.algorithms.bench import TurnCount
from matchmaking.algorithms.request import MAX_WISHES, check_ratings
from matchmaking.algorithms.wishes import Wish

MAX_COURTS = 64
MAX_PLAYERS = 400
MAX_ROUNDS = 40
MAX_TEAM_SIZE = 11

# Two teams of players' ids.
Game = tuple[tuple[int, ...], tuple[int, ...]]


@dataclass(frozen=True)
class CourtRound:
    # By court, from the first.
    games: tuple[Game, ...]
    bench: tuple[int, ...]


@dataclass(frozen=True, kw_only=True)
class RotationRequest:
    # Of everyone who is here, on any scale. A team is as strong as its mean.
    ratings: Mapping[int, float]
    names: Mapping[int, str]
    # As many of them are used as the players fill.
    courts: int
    team_size: int = 2
    # Tonight's games, oldest first. They may name players who have left, and have teams of any size.
    past: Sequence[Game] = ()
    turns: TurnCount = field(default_factory=TurnCount)
    # Those who have asked to sit the next round out.
    resting: Collection[int] = ()
    wishes: Sequence[Wish] = ()
    seed: int = 0


def check_limits(request: RotationRequest) -> None:
    if not 1 <= request.team_size <= MAX_TEAM_SIZE:
        message = f"A team has between 1 and {MAX_TEAM_SIZE} players."
        raise Refusal(message, code="bad_teams", field="team_size")
    if not 1 <= request.courts <= MAX_COURTS:
        raise Refusal(f"Play on between 1 and {MAX_COURTS} courts.", code="bad_courts", field="courts")
    if len(request.ratings) > MAX_PLAYERS:
        message = f"A rotation takes at most {MAX_PLAYERS} players, not {len(request.ratings):,}."
        raise Refusal(message, code="too_many_players")
    if len(request.wishes) > MAX_WISHES:
        raise Refusal(f"A rotation takes at most {MAX_WISHES} wishes.", code="too_many_wishes")
    check_ratings(request.ratings, request.names)


def check_rounds(request: RotationRequest, rounds: int = 1) -> None:
    check_limits(request)
    if not 1 <= rounds <= MAX_ROUNDS:
        raise Refusal(f"Plan between 1 and {MAX_ROUNDS} rounds.", code="bad_rounds", field="rounds")
    if not courts_filled(request):
        ready = len(request.ratings.keys() - set(request.resting))
        message = f"A game needs {2 * request.team_size} players, and {ready} can play."
        raise Refusal(message, code="too_few_players")


def courts_filled(request: RotationRequest) -> int:
    """In the next round."""
    ready = len(request.ratings.keys() - set(request.resting))
    return min(request.courts, ready // (2 * request.team_size))
