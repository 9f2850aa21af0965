"""A night's courts as they stand, read once. What is worked out from it then needs no lock."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import Any

from django.db.models import F, Q
from django.db.models.functions import Coalesce

from league.models import Game
from league.queries.games import StoredTeam, stored_teams
from matchmaking.algorithms.rotation.request import CourtRound, RotationRequest
from matchmaking.lobbies.outcomes import Outcome
from matchmaking.lobbies.queries import live_seats
from matchmaking.models import CourtPlan, Lobby, Report, Seat
from matchmaking.nights.queries import lobbies_of
from matchmaking.nights.turns import turns_of
from matchmaking.wishes.queries import wishes_for
from ratings.queries.ladders import Forecaster, load_forecaster, official_ladder


@dataclass(frozen=True, eq=False)
class NightGame:
    """One of the night's lobbies, with no more than choosing the next games takes."""

    teams: list[tuple[int, ...]]
    pk: int
    turn: int
    is_in_round: bool
    number: int | None
    court: str
    status: str
    is_set_aside: bool
    staying_teams: list[int]
    game: int | None
    created_at: datetime
    # When its players came off.
    ended_at: datetime | None

    @property
    def is_on_court(self) -> bool:
        return bool(self.court) and self.status == Lobby.Status.OPEN and not self.is_set_aside

    @property
    def players(self) -> list[int]:
        return [player for team in self.teams for player in team]


class Floor:
    def __init__(self, night_id: int) -> None:
        # First, so that whatever changes during the reading outdates it.
        self.plan = CourtPlan.objects.select_related("night__league", "night__mode__league").get(
            night=night_id
        )
        self.night = self.plan.night
        here = self.night.attendances.filter(left_at=None).select_related("player")
        self.here = {row.player_id: row for row in here}
        self.names = {pk: row.player.name for pk, row in self.here.items()}
        self.resting = [pk for pk, row in self.here.items() if row.is_resting]

    def is_current(self) -> bool:
        """Ask while `writing`."""
        return CourtPlan.objects.filter(pk=self.plan.pk, changes=self.plan.changes).exists()

    @cached_property
    def _lobbies(self) -> list[NightGame]:
        lobbies = lobbies_of(self.night).exclude(game__status=Game.Status.VOIDED).order_by("pk")
        teams = defaultdict[int, dict[int, list[int]]](dict)
        seats = Seat.objects.filter(lobby__turn__night=self.night).exclude(team=None)
        for lobby, team, player in seats.values_list("lobby", "team", "player"):
            teams[lobby].setdefault(team or 0, []).append(player)
        fields = ("pk", "turn", "turn__is_court_round", "number", "court", "status", "is_set_aside")
        came_off = Coalesce(F("report__created_at"), F("ended_at"))
        rows: Iterable[Any] = lobbies.values_list(*fields, "staying_teams", "game", "created_at", came_off)
        return [NightGame(list(map(tuple, teams[row[0]].values())), *row) for row in rows]

    @cached_property
    def games(self) -> list[NightGame]:
        """Played or being played, oldest first."""
        return [each for each in self._lobbies if each.status != Lobby.Status.CANCELLED]

    @cached_property
    def played(self) -> Counter[int]:
        """How many games each player has had, or is having."""
        return Counter(player for each in self.games for player in each.players)

    @cached_property
    def rounds(self) -> list[list[NightGame]]:
        by_turn = defaultdict(list)
        for each in self.games:
            if each.is_in_round:
                by_turn[each.turn].append(each)
        return list(by_turn.values())

    @property
    def unplayed_round(self) -> list[NightGame]:
        """The latest, unless any of it has a result."""
        latest = self.rounds[-1] if self.rounds else []
        return latest if all(each.status == Lobby.Status.OPEN for each in latest) else []

    @cached_property
    def on_court(self) -> list[NightGame]:
        return [each for each in self.games if each.is_on_court]

    @property
    def free_courts(self) -> list[tuple[int, str]]:
        """Each with its number."""
        taken = {each.court for each in self.on_court}
        return [(number, name) for number, name in enumerate(self.plan.courts, 1) if name not in taken]

    @cached_property
    def elsewhere(self) -> list[Seat]:
        """Of those who are here, in games other than on these courts."""
        is_other = Q(lobby__court="") | ~Q(lobby__turn__night=self.night)
        held = live_seats(self.night.league, self.here).filter(is_other)
        return [seat for seat in held.select_related("lobby__turn", "lobby__mode") if not seat.lobby.is_a_try]

    @cached_property
    def available(self) -> list[int]:
        away = {seat.player_id for seat in self.elsewhere}
        return [player for player in self.here if player not in away]

    @cached_property
    def free_since(self) -> dict[int, datetime]:
        """Of those who could go on now, the longest waiting first."""
        out = {*self.resting, *(player for each in self.on_court for player in each.players)}
        since = {pk: self.here[pk].arrived_at or self.night.since for pk in self.available if pk not in out}
        for each in self.games:
            for player in since.keys() & each.players:
                since[player] = max(since[player], each.ended_at or each.created_at)
        return dict(sorted(since.items(), key=lambda item: (item[1], item[0])))

    @cached_property
    def results(self) -> dict[int, list[StoredTeam]]:
        """By lobby. The next games cannot wait for a report to be confirmed, so those count here."""
        stored = stored_teams([each.game for each in self.games if each.game])
        results = {each.pk: list(stored[each.game]) for each in self.games if each.game in stored}
        for report in Report.objects.filter(
            lobby__turn__night=self.night, lobby__status=Lobby.Status.REPORTED
        ):
            if report.ranks:
                teams = [StoredTeam(tuple(team), 1, None, ()) for team in report.lineup]
                results[report.pk] = Outcome.reported(report).given_to(teams)
        return results

    @cached_property
    def upcoming(self) -> list[CourtRound]:
        """The stored schedule, unless it was made for other people."""
        rounds = [
            CourtRound(
                tuple((tuple(one), tuple(other)) for one, other in each["teams"]), tuple(each["players"])
            )
            for each in self.plan.upcoming
        ]
        for first in rounds[:1]:
            planned = [*first.bench, *(player for game in first.games for team in game for player in team)]
            if sorted(planned) != sorted(self.available):
                return []
        return rounds

    @cached_property
    def forecaster(self) -> Forecaster:
        return load_forecaster(official_ladder(self.night.mode), list(self.here))

    def request(self, players: Collection[int], *, without: Sequence[NightGame] = ()) -> RotationRequest:
        """Teams that were just turned down count as played, so that the next ones differ."""
        turned_down = [each for each in self._lobbies[-1:] if each.status == Lobby.Status.CANCELLED]
        past = [each for each in self.games if each not in without] + turned_down * (not self.plan.has_rounds)
        means = self.forecaster.means()
        return RotationRequest(
            ratings={player: means[player] for player in players},
            names=self.names,
            courts=len(self.plan.courts),
            team_size=self.plan.team_size or 1,
            past=[(each.teams[0], each.teams[1]) for each in past if len(each.teams) == 2],
            turns=turns_of(self.night, without={each.turn for each in without}),
            resting=[player for player in self.resting if player in players],
            wishes=wishes_for(self.night.mode, self.here, self.night),
            seed=self.night.lot + len(self._lobbies),
        )
