"""The first lobbies of a `fair` round: players in order of skill, rearranged as far as wishes need."""

from collections import deque
from collections.abc import Collection, Hashable, Iterator
from dataclasses import dataclass
from itertools import islice, product

import numpy as np

from matchmaking.algorithms.musts import seat_musts
from matchmaking.algorithms.request import MAX_TEAMS
from matchmaking.algorithms.rounds.request import Pool
from matchmaking.algorithms.rounds.splitting import MUST, Splitter
from matchmaking.algorithms.wishes import Pin, Roles, Rule, Spread, WishConflict, parties

# Swaps judged while mending, for each lobby and for the round: under a second for a night's pool.
TRIES_PER_LOBBY, TRIES = 100, 1500
# A preference is not worth playing further than this many lobbies from one's level.
PREFERENCE_REACH = 2


def seat_by_skill(pool: Pool) -> tuple[np.ndarray, np.ndarray]:
    """The lobbies, and for each position in the pool whether it is free to move: not in a party.

    Parties, largest first, take the team with room that is nearest their mean level. Musts go before
    preferences, and a party for which there is no room plays as loners.
    """
    position = {player: index for index, player in enumerate(pool.players)}
    wishes, size = pool.request.wishes, pool.request.team_size
    joined = [party for party in parties(position, wishes) if 1 < len(party) <= size]
    bound = [party for party in parties(position, [wish for wish in wishes if wish.must]) if len(party) > 1]
    required = {player for party in bound for player in party}
    teams = np.full(len(position), -1)
    room = np.full(2 * pool.lobbies, size)
    for party in sorted(joined + bound, key=lambda party: (required.isdisjoint(party), -len(party))):
        members = [position[player] for player in party]
        if (teams[members] < 0).all() and room.max() >= len(party):
            level = np.searchsorted(-pool.ratings, -pool.ratings[members].mean()) // size
            team = np.where(room >= len(party), np.abs(np.arange(len(room)) - level), np.inf).argmin()
            teams[members] = team
            room[team] -= len(party)
    return _filled(pool, teams), teams < 0


def mend(splitter: Splitter, lobbies: np.ndarray, movable: np.ndarray) -> None:
    """Swap players, in place and between the nearest lobbies first, while that misses fewer wishes."""
    pool = splitter.pool
    kinds = [_kind(splitter, player) for player in pool.players]
    missed = np.array([splitter.verdict(lobby).missed for lobby in lobbies])
    tries = TRIES + TRIES_PER_LOBBY * len(lobbies)
    waiting = deque(np.argsort(-missed, kind="stable")[: np.count_nonzero(missed)])
    while waiting:
        home = waiting.popleft()
        reach = len(lobbies) if missed[home] >= MUST else PREFERENCE_REACH * bool(missed[home])
        for away, ours, theirs in islice(_trades(lobbies, home, reach, movable, kinds), tries):
            tries -= 1
            if (here := splitter.verdict(ours).missed) < missed[home]:
                there = splitter.verdict(theirs).missed
                if here + there < missed[home] + missed[away]:
                    lobbies[[home, away]], missed[[home, away]] = (ours, theirs), (here, there)
                    waiting.extendleft((away, home))
                    break


def check_role_counts(pool: Pool) -> None:
    """Refuse at once what no swap can mend: too few willing players in the whole pool."""
    teams = 2 * pool.lobbies
    for wish in pool.request.wishes:
        rules = wish.rules(pool.players, teams) if wish.must and isinstance(wish, Roles) else ()
        if any(len(rule.weights) < teams * np.max(rule.least) for rule in rules):
            raise WishConflict([wish], pool.request.names)


def keeps_musts(splitter: Splitter, lobbies: np.ndarray) -> bool:
    pool = splitter.pool
    lobby_of = {pool.players[position]: number for number, lobby in enumerate(lobbies) for position in lobby}
    bound = parties(lobby_of, [wish for wish in pool.request.wishes if wish.must])
    whole = all(len({lobby_of[player] for player in party}) == 1 for party in bound)
    return whole and all(splitter.verdict(lobby).missed < MUST for lobby in lobbies)


@dataclass(frozen=True)
class _SidePin(Pin):
    """In a round, a pin names a side of whichever lobby the player is in."""

    def rules(self, present: Collection[int], teams: int) -> Iterator[Rule]:
        if self.player in present:
            yield Rule({self.player: 1}, 0, [int(team % 2 == self.team) for team in range(teams)])


def seat_by_solver(pool: Pool) -> tuple[np.ndarray, np.ndarray] | None:
    """The last resort, blind to skill: solve the musts exactly, or refuse naming those in conflict."""
    if 2 * pool.lobbies > MAX_TEAMS:
        return None
    musts = [
        _SidePin(wish.player, wish.team, wish.team_name, id=wish.id, must=True)
        if isinstance(wish, Pin)
        else wish
        for wish in pool.request.wishes
        # Spreading is a matter for each lobby alone.
        if wish.must and not isinstance(wish, Spread)
    ]
    names = {player: pool.request.names[player] for player in pool.players}
    teams = seat_musts(names, [pool.request.team_size] * (2 * pool.lobbies), musts).astype(int)
    loners = [party[0] for party in parties(names, musts) if len(party) == 1]
    return _filled(pool, teams), np.isin(pool.players, loners)


def _filled(pool: Pool, teams: np.ndarray) -> np.ndarray:
    """Lobbies in which those without a team take the free seats in order of skill."""
    free = pool.request.team_size - np.bincount(teams[teams >= 0], minlength=2 * pool.lobbies)
    filled = teams.copy()
    filled[teams < 0] = np.repeat(np.arange(len(free)), free)
    return np.argsort(filled // 2, kind="stable").reshape(pool.lobbies, -1)


def _kind(splitter: Splitter, player: int) -> Hashable:
    """Equal for players whom the wishes cannot tell apart."""
    general = (splitter.index.wishes[number] for number in splitter.index.general)
    roles = [
        (frozenset(wish.choices.get(player, ())), player in wish.flexible)
        for wish in general
        if isinstance(wish, Roles)
    ]
    return (*splitter.index.by_player.get(player, ()), *roles)


def _trades(
    lobbies: np.ndarray, home: int, reach: int, movable: np.ndarray, kinds: list[Hashable]
) -> Iterator[tuple[int, np.ndarray, np.ndarray]]:
    """Another lobby and both after a swap. Of swaps between the same kinds, only the closest in skill."""
    for distance, direction in product(range(1, reach + 1), (-1, 1)):
        if not 0 <= (away := home + distance * direction) < len(lobbies):
            continue
        ours, theirs = lobbies[home], lobbies[away]
        seen = set()
        for one, other in sorted(
            product(ours[movable[ours]], theirs[movable[theirs]]), key=lambda pair: abs(pair[0] - pair[1])
        ):
            if kinds[one] != kinds[other] and (kinds[one], kinds[other]) not in seen:
                seen.add((kinds[one], kinds[other]))
                yield (
                    away,
                    np.sort(np.where(ours == one, other, ours)),
                    np.sort(np.where(theirs == other, one, theirs)),
                )
