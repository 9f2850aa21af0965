"""Which tickets fill teams whose seats have roles.

A player is a set of bits, one for each seat that they will take, and seating them is bipartite matching.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

from matchmaking.algorithms.queues.rules import QueueRules
from matchmaking.algorithms.queues.seekers import Kind, Seeker

# Seatings tried in one search before it gives up. Only parties ever make it turn back.
MOST_TRIES = 3_000


@dataclass(frozen=True)
class Shortage:
    players: int
    # For each role that is short, how many more who play it would help. Where players have several roles,
    # these add up to more than is missing.
    roles: dict[str, int]
    missing: int
    is_any_role: bool


def willing_seats(quotas: Mapping[str, int], team_size: int, roles: Collection[str]) -> int:
    """A team's seats are those of each role in turn. Anyone will take the rest."""
    seats = [role in roles for role, quota in quotas.items() for _ in range(quota)]
    seats += [True] * (team_size - len(seats))
    return sum(1 << seat for seat, is_taken in enumerate(seats) if is_taken)


def fits_a_team(seekers: Iterable[Seeker]) -> bool:
    return all_seated(tuple(sorted(player for seeker in seekers for player in seeker.ticket.willing)))


@lru_cache(maxsize=32_768)
def all_seated(players: tuple[int, ...]) -> bool:
    seated: dict[int, int] = {}
    return all(_seat(player, seated) for player in players)


def teams_by_roles(group: Sequence[Seeker], rules: QueueRules) -> list[list[Seeker]] | None:
    """Any teams that seat all of these, with every party whole."""
    return _Search(rules).teams(group)


def first_by_roles(seekers: Sequence[Seeker], rules: QueueRules) -> list[Seeker] | None:
    """The earliest of these that fill a game: one is passed over only if no game could then be completed."""
    seen: Counter[Kind] = Counter()
    useful = []
    for seeker in seekers:
        seen[seeker.kind] += seeker.size
        if seen[seeker.kind] <= rules.seats:
            useful.append(seeker)
    return _Search(rules).completed([], useful)


def shortage(players: Iterable[int], quotas: Mapping[str, int], rules: QueueRules) -> Shortage:
    """What a game lacks, were nobody in a party."""
    everywhere = [_in_every_team(player, rules) for player in players]
    with_roles = _in_every_team((1 << sum(quotas.values())) - 1, rules)
    seated = _most_seated((player & with_roles for player in everywhere), with_roles.bit_count())
    helpful = {}
    for role, quota in quotas.items():
        more, player = dict(seated), _in_every_team(willing_seats(quotas, 0, [role]), rules)
        helpful[role] = sum(_seat(player, more) for _ in range(quota * rules.team_count))
    return Shortage(
        rules.seats - len(_most_seated(everywhere, rules.seats)),
        {role: count for role, count in helpful.items() if count},
        with_roles.bit_count() - len(seated),
        all(helpful.values()),
    )


class _Search:
    def __init__(self, rules: QueueRules) -> None:
        self.rules, self.tries = rules, 0

    def completed(self, group: list[Seeker], rest: Sequence[Seeker]) -> list[Seeker] | None:
        free = self.rules.seats - sum(seeker.size for seeker in group)
        if not free:
            return group
        # A later ticket can do nothing that an earlier one of its kind could not.
        failed: set[Kind] = set()
        is_hopeful = False
        for place, seeker in enumerate(rest):
            if seeker.size > free or seeker.kind in failed:
                continue
            is_hopeful = is_hopeful or self._could_fill([*group, *rest[place:]])
            if not is_hopeful or self.tries > MOST_TRIES:
                return None
            if self.teams([*group, seeker]):
                later = [each for each in rest[place + 1 :] if each.kind not in failed]
                if game := self.completed([*group, seeker], later):
                    return game
                is_hopeful, self.tries = False, self.tries + 1
            failed.add(seeker.kind)
        return None

    def teams(self, group: Sequence[Seeker]) -> list[list[Seeker]] | None:
        """Parties are tried in each team. Those who are alone then go wherever they fit."""
        rules = self.rules
        parties = sorted((seeker for seeker in group if seeker.size > 1), key=lambda seeker: -seeker.size)
        alone = [seeker for seeker in group if seeker.size == 1]
        anywhere = [_in_every_team(seeker.ticket.willing[0], rules) for seeker in alone]
        for teams in self._placings(parties, [[] for _ in range(rules.team_count)]):
            bound = [
                player << (number * rules.team_size)
                for number, team in enumerate(teams)
                for party in team
                for player in party.ticket.willing
            ]
            seated: dict[int, int] = {}
            if all(_seat(player, seated) for player in [*bound, *anywhere]):
                # A player in a party has seats in one team only, so equals no player who is alone.
                for seeker, player in zip(alone, anywhere, strict=True):
                    seat = next(seat for seat, holder in seated.items() if holder == player)
                    del seated[seat]
                    teams[(seat.bit_length() - 1) // rules.team_size].append(seeker)
                return teams
        return None

    def _placings(self, parties: Sequence[Seeker], teams: list[list[Seeker]]) -> Iterator[list[list[Seeker]]]:
        if not parties:
            yield teams
            return
        self.tries += 1
        for team in teams:
            if self.tries <= MOST_TRIES and fits_a_team([*team, parties[0]]):
                team.append(parties[0])
                yield from self._placings(parties[1:], teams)
                team.pop()
            # One empty team is as good as another.
            if not team:
                return

    def _could_fill(self, seekers: Sequence[Seeker]) -> bool:
        players = (_in_every_team(player, self.rules) for each in seekers for player in each.ticket.willing)
        return len(_most_seated(players, self.rules.seats)) == self.rules.seats


def _in_every_team(player: int, rules: QueueRules) -> int:
    return sum(player << (team * rules.team_size) for team in range(rules.team_count))


def _most_seated(players: Iterable[int], seats: int) -> dict[int, int]:
    seated: dict[int, int] = {}
    no_room = set()
    for player in players:
        if player not in no_room and not _seat(player, seated):
            no_room.add(player)
        if len(seated) == seats:
            break
    return seated


def _seat(player: int, seated: dict[int, int]) -> bool:
    """Give the player a seat, moving others if need be. `seated` has the holder of each, by its bit."""
    tried, taken = 0, sum(seated)

    def place(player: int) -> bool:
        nonlocal tried
        if free := player & ~taken:
            seated[free & -free] = player
            return True
        while untried := player & ~tried:
            seat = untried & -untried
            tried |= seat
            if place(seated[seat]):
                seated[seat] = player
                return True
        return False

    return place(player)
