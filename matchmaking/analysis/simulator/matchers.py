"""The ways of making teams that a simulated league can use. None of them sees the true skills."""

from collections.abc import Callable
from dataclasses import dataclass

from matchmaking.algorithms.draft import pick, start_draft
from matchmaking.algorithms.greedy import greedy
from matchmaking.algorithms.teams import TeamRequest, propose
from ratings.systems.base import Lineup


@dataclass(frozen=True)
class Matcher:
    title: str
    # The request lists its players in random order.
    split: Callable[[TeamRequest], Lineup]
    origin: str
    # Whether those nearest in rating play, rather than whoever's turn it is.
    by_skill: bool = False
    # How much win chance it may give up for sureness and fresh teammates.
    tolerance: float = 0.0


def _balanced(request: TeamRequest) -> Lineup:
    return propose(request)[0].teams


def _greedy(request: TeamRequest) -> Lineup:
    return greedy(request.ratings, request.sizes)


def _captains(request: TeamRequest) -> Lineup:
    draft = start_draft(request)
    for player in sorted(request.ratings, key=request.ratings.__getitem__, reverse=True):
        if (player,) not in (team[:1] for team in draft.teams):
            draft = pick(request, draft, player)
    return draft.teams


def _random(request: TeamRequest) -> Lineup:
    players, teams = list(request.ratings), len(request.sizes)
    return [players[team::teams] for team in range(teams)]


MATCHERS = {
    "surest": Matcher("The most surely even split", _balanced, "balanced", tolerance=0.02),
    "balanced": Matcher("The closest split on paper", _balanced, "balanced"),
    "skill": Matcher("Players of like rating, split evenly", _balanced, "balanced", by_skill=True),
    "greedy": Matcher("Greedy: each player to the weaker team", _greedy, "greedy"),
    "captains": Matcher("Captains pick the best rated in turn", _captains, "drafted"),
    "random": Matcher("Random teams", _random, "random"),
}
