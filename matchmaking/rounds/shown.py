"""A round as the pages and the API show it."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import Count, Q, QuerySet
from django.db.models.fields.json import KT

from league.models import Mode, Player
from league.right_of_way import giving_way
from matchmaking.algorithms.rounds import matching
from matchmaking.algorithms.rounds.order import RoundOrder
from matchmaking.lobbies.queries import in_full, same_split, seats_by_team
from matchmaking.models import Lobby, Round, RoundEntry
from matchmaking.rounds.pools import entries_of, lineups_of, measure, order_of
from ratings.queries.ladders import load_forecaster, official_ladder


@dataclass(frozen=True)
class ShownSeat:
    player: Player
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
        return [seat.player.name for seat in self.seats]


@dataclass(frozen=True)
class ShownLobby:
    number: int
    teams: list[ShownTeam]
    # None once its teams are no longer those that were published.
    figures: matching.MatchedLobby | None
    # None in a draft.
    lobby: Lobby | None = None

    @property
    def seats(self) -> list[ShownSeat]:
        return [seat for team in self.teams for seat in team.seats]

    @property
    def player_ids(self) -> list[int]:
        return [seat.player.pk for seat in self.seats]

    @property
    def best_chance(self) -> float:
        return max((team.chance for team in self.teams), default=0.5)


@dataclass(frozen=True)
class Breach:
    wish: str
    must: bool


@dataclass(frozen=True)
class ShownRound:
    round: Round
    order: RoundOrder
    lobbies: list[ShownLobby]
    bench: list[ShownSeat]
    # None if no whole lobby is left, after players were removed from the league.
    figures: matching.Round | None
    # The pool's best skill minus its worst, which gives the figures their scale.
    pool_spread: float
    # Only a draft has them, and only organizers see a draft: they may name keep-apart wishes.
    breaches: list[Breach]

    @property
    def method_title(self) -> str:
        return self.order.methods[self.order.method]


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


def show_round(round: Round) -> ShownRound:
    order, entries = order_of(round), entries_of(round)
    lineups, figures = lineups_of(entries), measure(round, entries)
    measured = dict(zip(lineups, figures.lobbies if figures else (), strict=True))
    by_player = {entry.player_id: entry for entry in entries}
    # A merged player may have a place in two lobbies.
    by_place = {(entry.player_id, entry.lobby): entry for entry in entries}
    leaders = set(order.leaders)

    def seat(player: Player, role: str = "", number: int | None = None) -> ShownSeat:
        entry = by_place.get((player.pk, number)) or by_player.get(player.pk)
        return ShownSeat(player, entry.skill if entry else None, role, player.pk in leaders)

    lobbies, breaches = [], []
    if round.is_draft:
        system = load_forecaster(official_ladder(round.mode), by_player.keys()).system
        for number, each in measured.items():
            seats = [
                [seat(by_player[id].player, each.roles.get(id, "")) for id in team] for team in each.teams
            ]
            lobbies.append(
                ShownLobby(number, _teams(round.mode, seats, system.win_chances(each.teams)), each)
            )
        breaches = breaches_of(figures, entries) if figures else []
    else:
        for lobby in giving_way(in_full(Lobby.objects.filter(turn__round=round)).order_by("number")):
            number = lobby.shown_number
            seats = [[seat(each.player, each.role, number) for each in team] for team in seats_by_team(lobby)]
            lineup = [[each.player.pk for each in team] for team in seats]
            kept = measured[number] if same_split(lineup, lineups.get(number, ())) and lineup else None
            lobbies.append(ShownLobby(number, _teams(round.mode, seats, lobby.chances), kept, lobby))
    if round.turn:
        bench = [seat(each.player) for each in round.turn.bench.select_related("player")]
        bench.sort(key=lambda each: -(each.skill or 0))
    else:
        bench = [seat(entry.player) for entry in entries if entry.lobby not in lineups]
    skills = [entry.skill for entry in entries] or [0]
    return ShownRound(round, order, lobbies, bench, figures, max(skills) - min(skills), breaches)


def breaches_of(figures: matching.Round, entries: Sequence[RoundEntry]) -> list[Breach]:
    """Musts first. A party that the bench parts is listed, but as no breach of a must: turns outrank it."""
    names = {entry.player_id: entry.player.name for entry in entries}
    broken = [Breach(wish.describe(names), wish.must) for wish in figures.broken]
    parted = [Breach(f"{wish.describe(names)} (some of them sit out)", False) for wish in figures.parted]
    return sorted(broken + parted, key=lambda breach: not breach.must)


def _teams(mode: Mode, seats: Sequence[list[ShownSeat]], chances: Sequence[float]) -> list[ShownTeam]:
    return [
        ShownTeam(
            number,
            chance,
            sorted(team, key=lambda seat: (not seat.leads, -(seat.skill or 0))),
            mode.team_name(number, 2),
        )
        for number, (team, chance) in enumerate(zip(seats, chances, strict=False), 1)
    ]
