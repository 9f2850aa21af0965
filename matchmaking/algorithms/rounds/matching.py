"""Many lobbies at once: the way in to the round matchers."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean, pvariance

import numpy as np

from league.errors import Refusal
from matchmaking.algorithms.bench import choose_bench
from matchmaking.algorithms.request import Teams, check_distinct
from matchmaking.algorithms.rounds.registry import Matcher, matcher
from matchmaking.algorithms.rounds.request import Pool, RoundRequest, check_round, make_pool
from matchmaking.algorithms.rounds.splitting import Splitter, WishIndex, best_splits, teams_of
from matchmaking.algorithms.rules import compile_rules
from matchmaking.algorithms.wishes import Roles, Together, Wish, WishConflict, parties
from ratings.sbipr.team import sbatr
from ratings.systems.base import Lineup

__all__ = ["MatchedLobby", "Round", "RoundRequest", "make_round", "measure_round"]


@dataclass(frozen=True)
class MatchedLobby:
    teams: Teams
    # The gap between the teams' SBATR.
    sbgf: float
    # The best player's rating minus the worst's.
    spread: float
    roles: Mapping[int, str]


@dataclass(frozen=True)
class Round:
    lobbies: tuple[MatchedLobby, ...]
    bench: tuple[int, ...]
    # The largest SBGF, then the mean and the variance of all, then the lobbies' mean spread.
    sbgmf: float
    mean: float
    variance: float
    spread: float
    # Show a `private` one to organizers only. Only `fair` never breaks a must.
    broken: tuple[Wish, ...]
    # Parties of which only some sit out.
    parted: tuple[Wish, ...]


def make_round(request: RoundRequest) -> Round:
    """Choose the bench, divide the rest into lobbies (strongest first), and split each in the best way."""
    method = matcher(request.method)
    check_round(request, method.most_players)
    names = {player: request.names[player] for player in request.ratings}
    rng = np.random.default_rng(abs(request.seed))
    lineups: list[Teams] = []
    for players in _grade_pools(request):
        sizes = [request.team_size] * (len(players) // (2 * request.team_size) * 2)
        if sizes:
            bench = choose_bench(players, names, sizes, request.turns, request.wishes, request.seed)
            lineups += _match(method, make_pool(request, bench.playing, rng))
    if not lineups:
        message = f"No grade has the {2 * request.team_size} players that a lobby needs."
        raise Refusal(message, code="too_few_players")
    lineups.sort(key=lambda teams: -sum(request.ratings[player] for team in teams for player in team))
    result = measure_round(request, lineups)
    if method.honours_wishes and (unmet := [wish for wish in result.broken if wish.must]):
        raise WishConflict(unmet, names, certain=False)
    return result


def measure_round(request: RoundRequest, lineups: Sequence[Lineup]) -> Round:
    """The figures of any two-team lobbies, such as a round after the organizer has swapped players."""
    seated = [player for teams in lineups for team in teams for player in team]
    check_distinct(seated, request.names)
    if not lineups or any(len(teams) != 2 or not all(teams) for teams in lineups):
        raise Refusal("A round needs lobbies of two teams each.", code="bad_teams")
    if not request.ratings.keys() >= (playing := set(seated)):
        raise Refusal("The lobbies may hold only players of this pool.", code="wrong_players")
    lobbies = tuple(_measured(request, teams) for teams in lineups)
    gaps = [lobby.sbgf for lobby in lobbies]
    bench = request.ratings.keys() - playing
    together = [wish for wish in request.wishes if isinstance(wish, Together)]
    return Round(
        lobbies,
        bench=tuple(player for player in request.ratings if player in bench),
        sbgmf=max(gaps),
        mean=fmean(gaps),
        variance=pvariance(gaps),
        spread=fmean(lobby.spread for lobby in lobbies),
        broken=_broken(request.wishes, lineups) if request.wishes else (),
        parted=tuple(wish for wish in together if wish.among(bench) and wish.among(playing)),
    )


def _grade_pools(request: RoundRequest) -> list[list[int]]:
    """A party that must stay together plays in the grade of its strongest member."""
    pools: dict[str | None, list[int]] = defaultdict(list)
    for party in parties(sorted(request.ratings), [wish for wish in request.wishes if wish.must]):
        pools[request.grades.get(max(party, key=request.ratings.__getitem__))] += party
    return list(pools.values())


def _match(method: Matcher, pool: Pool) -> list[Teams]:
    lobbies = np.sort(method.divide(pool))
    gaps, numbers = best_splits(pool.ratings[lobbies])
    request = pool.request
    if method.honours_wishes and (request.wishes or request.history.teammates or request.win_chances):
        splitter = Splitter(pool)
        return [splitter.teams(lobby, free_gap=gaps.max()) for lobby in lobbies]
    return [teams_of(pool, lobby, number) for lobby, number in zip(lobbies, numbers, strict=True)]


def _measured(request: RoundRequest, teams: Lineup) -> MatchedLobby:
    one, other = ([request.ratings[player] for player in team] for team in teams)
    casts = [wish.cast(team)[0] for wish in request.wishes if isinstance(wish, Roles) for team in teams]
    return MatchedLobby(
        teams=tuple(map(tuple, teams)),
        sbgf=abs(sbatr(one) - sbatr(other)),
        spread=max(one + other) - min(one + other),
        roles={player: role for cast in casts for player, role in cast.items()},
    )


def _broken(wishes: Sequence[Wish], lineups: Sequence[Lineup]) -> tuple[Wish, ...]:
    """The wishes that some lobby breaks, and the parties that are scattered over several."""
    index = WishIndex(wishes)
    broken: set[int] = set()
    seen: set[int] = set()
    for one, other in lineups:
        numbers = index.numbers([*one, *other])
        rules = compile_rules([wishes[number] for number in numbers], [*one, *other], 2)
        split = np.repeat([0, 1], [len(one), len(other)])
        broken.update(numbers[owner] for owner in rules.owners[rules.breaches(split[None])[0] > 0])
        broken.update(number for number in numbers if number in seen and isinstance(wishes[number], Together))
        seen.update(numbers)
    return tuple(wishes[number] for number in sorted(broken))
