"""What people ask of their teams. A wish is a must or a preference, and ignores whoever is absent."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import combinations
from typing import ClassVar, NamedTuple

from league.errors import Refusal, listed

# Every subset of the roles gets a rule, so 8 roles make up to 255.
MAX_ROLES = 8
WISHES_IN_MESSAGE = 12


class Rule(NamedTuple):
    """In each team, the sum of its players' weights lies between that team's two bounds."""

    weights: Mapping[int, int]
    least: Sequence[int] | int
    most: Sequence[int] | int


@dataclass(frozen=True, kw_only=True)
class Wish(ABC):
    # The caller's own handle for the wish. Never looked into.
    id: Hashable = None
    must: bool = False
    # Whether only organizers may learn of it.
    private: ClassVar[bool] = False

    @abstractmethod
    def rules(self, present: Collection[int], teams: int) -> Iterator[Rule]:
        """The wish is kept exactly when all of these hold."""

    @abstractmethod
    def describe(self, names: Mapping[int, str]) -> str:
        """A phrase such as "keep Ana and Bo together", leaving out players who are not in `names`."""


@dataclass(frozen=True)
class GroupWish(Wish):
    players: tuple[int, ...]

    def among(self, present: Collection[int]) -> list[int]:
        return [player for player in dict.fromkeys(self.players) if player in present]

    def named(self, names: Mapping[int, str]) -> str:
        return listed(names[player] for player in self.among(names))


@dataclass(frozen=True)
class Together(GroupWish):
    def rules(self, present: Collection[int], teams: int) -> Iterator[Rule]:
        party = self.among(present)
        for player in party[1:]:
            yield Rule({party[0]: 1, player: -1}, 0, 0)

    def describe(self, names: Mapping[int, str]) -> str:
        return f"keep {self.named(names)} together"


@dataclass(frozen=True)
class Apart(GroupWish):
    """No two of these players share a team."""

    private = True

    def rules(self, present: Collection[int], teams: int) -> Iterator[Rule]:
        if len(rivals := self.among(present)) > 1:
            yield Rule(dict.fromkeys(rivals, 1), 0, 1)

    def describe(self, names: Mapping[int, str]) -> str:
        return f"keep {self.named(names)} apart"


@dataclass(frozen=True)
class Spread(GroupWish):
    """No team has two more of these players (newcomers, say) than another."""

    def rules(self, present: Collection[int], teams: int) -> Iterator[Rule]:
        if len(group := self.among(present)) > 1:
            yield Rule(dict.fromkeys(group, 1), len(group) // teams, -(-len(group) // teams))

    def describe(self, names: Mapping[int, str]) -> str:
        return f"spread {self.named(names)} over the teams"


@dataclass(frozen=True)
class Pin(Wish):
    player: int
    # Counted from 0.
    team: int
    # What its mode calls that team.
    team_name: str = field(default="", compare=False)

    def rules(self, present: Collection[int], teams: int) -> Iterator[Rule]:
        if self.player in present:
            place = [int(team == self.team) for team in range(teams)]
            yield Rule({self.player: 1}, place, place)

    def describe(self, names: Mapping[int, str]) -> str:
        return f"put {names[self.player]} on {self.team_name or f'team {self.team + 1}'}"


@dataclass(frozen=True)
class Roles(Wish):
    """Every team fills each role's quota, and nobody plays two roles."""

    quotas: Mapping[str, int]
    # The roles that each player will play, favourite first.
    choices: Mapping[int, Sequence[str]]
    # Players who are happy in any role.
    flexible: Collection[int] = ()
    # How much each has lately played off their favourite role, which then counts for more.
    owed: Mapping[int, float] = field(default_factory=dict, compare=False)

    def __post_init__(self) -> None:
        if not 1 <= len(self.quotas) <= MAX_ROLES:
            raise Refusal(f"Name between 1 and {MAX_ROLES} roles.", code="bad_roles")
        if min(self.quotas.values()) < 1:
            raise Refusal("Each role needs a quota of at least one player.", code="bad_roles")

    def rules(self, present: Collection[int], teams: int) -> Iterator[Rule]:
        """Hall's theorem: the quotas can be filled if every set of roles has enough willing players."""
        needs: dict[frozenset[int], int] = {}
        willing = {
            role: {player for player in present if self._rank(player, role) is not None}
            for role in self.quotas
        }
        for count in range(1, len(self.quotas) + 1):
            for roles in combinations(self.quotas, count):
                group = frozenset().union(*(willing[role] for role in roles))
                needs[group] = max(needs.get(group, 0), sum(self.quotas[role] for role in roles))
        for group, need in needs.items():
            yield Rule(dict.fromkeys(group, 1), need, len(group))

    def describe(self, names: Mapping[int, str]) -> str:
        return "give each team " + listed(f"{quota} × {role}" for role, quota in self.quotas.items())

    def cast(self, team: Sequence[int]) -> tuple[dict[int, str], float]:
        """Who plays what, and how many places down their lists the players go, weighed by what is owed."""
        from scipy.optimize import linear_sum_assignment

        slots = [role for role, quota in self.quotas.items() for _ in range(min(quota, len(team)))]
        ranks = [[self._rank(player, role) for role in slots] for player in team]
        # Dearer than any filled slots together, so that as many as possible are filled.
        unwilling = 10**6
        costs = [
            [unwilling if rank is None else rank * (1 + self.owed.get(player, 0)) for rank in row]
            for player, row in zip(team, ranks, strict=True)
        ]
        pairs = zip(*linear_sum_assignment(costs), strict=True)
        filled = [(row, slot) for row, slot in pairs if ranks[row][slot] is not None]
        parts = {team[row]: slots[slot] for row, slot in filled}
        return parts, sum(costs[row][slot] for row, slot in filled)

    def fit_in(self, team_size: int) -> bool:
        return sum(self.quotas.values()) <= team_size

    def plays(self, player: int) -> list[str]:
        return [role for role in self.quotas if self._rank(player, role) is not None]

    def _rank(self, player: int, role: str) -> int | None:
        choices = self.choices.get(player, ())
        if role in choices:
            return choices.index(role)
        return len(choices) if player in self.flexible else None


class WishConflict(Refusal):
    """Musts that cannot all hold. `message` is safe for anyone; `organizer_message` names private wishes."""

    def __init__(self, wishes: Sequence[Wish], names: Mapping[int, str], *, certain: bool = True) -> None:
        self.wishes = tuple(wishes)
        problem = "These teams cannot keep" if certain else "No way was found to keep"
        phrases = "; ".join(wish.describe(names) for wish in wishes[:WISHES_IN_MESSAGE])
        if len(wishes) > WISHES_IN_MESSAGE:
            phrases += f"; and {len(wishes) - WISHES_IN_MESSAGE} more"
        what, which = ("this must", "it") if len(wishes) == 1 else ("all of these musts", "one")
        in_full = f"{problem} {what}: {phrases}. Drop {which}, or make it a preference."
        discreet = f"{problem} all of tonight's musts. An organizer can see which are in conflict."
        hidden = any(wish.private for wish in wishes)
        code = "wishes_conflict" if certain else "wishes_too_hard"
        super().__init__(discreet if hidden else in_full, code=code)
        self.organizer_message = in_full


def parties(players: Collection[int], wishes: Sequence[Wish]) -> list[list[int]]:
    """The players in groups that keep-together wishes join, directly or through others."""
    party_of = {player: [player] for player in players}
    for wish in wishes:
        if isinstance(wish, Together) and (members := wish.among(party_of)):
            party = party_of[members[0]]
            for member in members:
                if party_of[member] is not party:
                    party.extend(party_of[member])
                    party_of.update(dict.fromkeys(party_of[member], party))
    return [party for player, party in party_of.items() if party[0] == player]
