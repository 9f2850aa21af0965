"""A round as the pages and the API show it."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from django.db.models import Count, Q, QuerySet, Value
from django.db.models.fields.json import KT

from league.right_of_way import giving_way
from matchmaking.algorithms.rounds import matching
from matchmaking.lobbies.queries import in_full, same_split, seats_by_team
from matchmaking.models import Lobby, Round, Seat
from matchmaking.rounds.pools import Place, lineups_of, measure, order_of, places_of
from ratings.queries.ladders import load_forecaster, official_ladder

# A player's id, name and role.
Seated = tuple[int, str, str]


@dataclass(frozen=True, slots=True)
class ShownSeat:
    id: int
    name: str
    # None for a substitute from outside the pool.
    skill: float | None
    role: str = ""
    leads: bool = False


@dataclass(frozen=True)
class ShownTeam:
    number: int
    chance: float
    seats: list[ShownSeat]
    name: str

    @property
    def names(self) -> list[str]:
        return [seat.name for seat in self.seats]


@dataclass(frozen=True)
class ShownLobby:
    number: int
    teams: list[ShownTeam]
    # None once its teams are no longer those that were published.
    figures: matching.MatchedLobby | None
    # None in a draft. It has only a few fields, until it is loaded `in_full`.
    lobby: Lobby | None = None

    @property
    def seats(self) -> list[ShownSeat]:
        return [seat for team in self.teams for seat in team.seats]

    @property
    def player_ids(self) -> list[int]:
        return [seat.id for seat in self.seats]

    @property
    def best_chance(self) -> float:
        return max((team.chance for team in self.teams), default=0.5)


@dataclass(frozen=True)
class Breach:
    wish: str
    must: bool


class ShownRound:
    def __init__(self, round: Round) -> None:
        self.round, self.order, self.places = round, order_of(round), places_of(round)
        # None if no whole lobby is left, after players were removed from the league.
        self.figures = measure(round, self.places)
        self._lineups = lineups_of(self.places)
        self._measured = dict(zip(self._lineups, self.figures.lobbies if self.figures else (), strict=True))
        self._skills = {place.player_id: place.skill for place in self.places}
        # A merged player may have a place in two lobbies.
        self._skills_at = {(place.player_id, place.lobby): place.skill for place in self.places}
        self._leaders = set(self.order.leaders)
        self._team_names = [round.mode.team_name(number, 2) for number in (1, 2)]
        self.lobbies = self._drafted() if round.is_draft else self._published()

    @property
    def method_title(self) -> str:
        return self.order.methods[self.order.method]

    @cached_property
    def pool_spread(self) -> float:
        """The pool's best skill minus its worst, which gives the figures their scale."""
        skills = self._skills_at.values()
        return max(skills, default=0) - min(skills, default=0)

    @cached_property
    def bench(self) -> list[ShownSeat]:
        if self.round.turn is None:
            left_out = (place for place in self.places if place.lobby not in self._lineups)
            return [self._seat((place.player_id, place.name, "")) for place in left_out]
        rows = self.round.turn.bench.values_list("player", "player__name", Value(""))
        return sorted(map(self._seat, rows), key=lambda seat: -(seat.skill or 0))

    @cached_property
    def breaches(self) -> list[Breach]:
        """Only a draft has them, and only organizers see a draft: they may name keep-apart wishes."""
        return breaches_of(self.figures, self.places) if self.round.is_draft and self.figures else []

    def in_full(self, lobbies: list[ShownLobby]) -> list[ShownLobby]:
        """These again, with all that their results and forms take."""
        if self.round.is_draft:
            return lobbies
        wanted = Lobby.objects.filter(pk__in=[each.lobby.pk for each in lobbies if each.lobby])
        return [
            self._lobby(
                lobby, [[(s.player_id, s.player.name, s.role) for s in team] for team in seats_by_team(lobby)]
            )
            for lobby in giving_way(in_full(wanted).order_by("number"))
        ]

    def _drafted(self) -> list[ShownLobby]:
        names = {place.player_id: place.name for place in self.places}
        system = load_forecaster(official_ladder(self.round.mode), names.keys()).system
        lobbies = []
        for number, each in self._measured.items():
            teams = [[(id, names[id], each.roles.get(id, "")) for id in team] for team in each.teams]
            lobbies.append(
                ShownLobby(number, self._teams(teams, system.win_chances(each.teams), number), each)
            )
        return lobbies

    def _published(self) -> list[ShownLobby]:
        lobbies = Lobby.objects.filter(turn__round=self.round).only("number", "status", "chances", "game")
        teams = defaultdict[int, dict[int | None, list[Seated]]](dict)
        seats = Seat.objects.filter(lobby__turn__round=self.round).exclude(team=None)
        for lobby, team, player, name, role in seats.values_list(
            "lobby", "team", "player", "player__name", "role"
        ):
            teams[lobby].setdefault(team, []).append((player, name, role))
        return [
            self._lobby(each, list(teams[each.pk].values()))
            for each in giving_way(lobbies.order_by("number"))
        ]

    def _lobby(self, lobby: Lobby, teams: Sequence[Sequence[Seated]]) -> ShownLobby:
        number, lineup = lobby.shown_number, [[seat[0] for seat in team] for team in teams]
        kept = (
            self._measured[number] if lineup and same_split(lineup, self._lineups.get(number, ())) else None
        )
        return ShownLobby(number, self._teams(teams, lobby.chances, number), kept, lobby)

    def _teams(
        self, teams: Sequence[Sequence[Seated]], chances: Sequence[float], lobby: int
    ) -> list[ShownTeam]:
        seats = [[self._seat(each, lobby) for each in team] for team in teams]
        return [
            ShownTeam(
                number, chance, sorted(team, key=lambda seat: (not seat.leads, -(seat.skill or 0))), name
            )
            for number, (team, chance, name) in enumerate(
                zip(seats, chances, self._team_names, strict=False), 1
            )
        ]

    def _seat(self, seated: Seated, lobby: int | None = None) -> ShownSeat:
        player, name, role = seated
        skill = self._skills_at.get((player, lobby), self._skills.get(player))
        return ShownSeat(player, name, skill, role, player in self._leaders)


def listed_rounds(rounds: QuerySet[Round], *, drafts: bool) -> QuerySet[Round]:
    """Without their orders, which may be long."""
    waiting = Q(turn__lobbies__status__in=[Lobby.Status.OPEN, Lobby.Status.REPORTED])
    return (
        visible_rounds(rounds, drafts=drafts)
        .defer("order")
        .annotate(method=KT("order__method"), open_lobbies=Count("turn__lobbies", filter=waiting))
        .order_by("-id")
    )


def visible_rounds(rounds: QuerySet[Round], *, drafts: bool) -> QuerySet[Round]:
    return rounds.select_related("mode").filter(Q() if drafts else Q(published_at__isnull=False))


def breaches_of(figures: matching.Round, places: Sequence[Place]) -> list[Breach]:
    """Musts first. A party that the bench parts is listed, but as no breach of a must: turns outrank it."""
    names = {place.player_id: place.name for place in places}
    broken = [Breach(wish.describe(names), wish.must) for wish in figures.broken]
    parted = [Breach(f"{wish.describe(names)} (some of them sit out)", False) for wish in figures.parted]
    return sorted(broken + parted, key=lambda breach: not breach.must)
