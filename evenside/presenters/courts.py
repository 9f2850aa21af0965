"""A night's courts as the doors show them: who is on which, and who is next."""

from collections.abc import Iterable, Sequence
from copy import copy
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from operator import attrgetter

from django.contrib.humanize.templatetags.humanize import ordinal

from evenside.presenters.chat import chat_text
from evenside.presenters.lobbies import LobbyView
from league.actors import Actor
from league.errors import listed
from matchmaking.courts.floor import Floor, NightGame
from matchmaking.courts.queries import waiting_in_cup
from matchmaking.courts.staying import kept_by_losers, members, waiting_teams
from matchmaking.lobbies.queries import in_full
from matchmaking.models import BenchSeat, CourtPlan, Entrant, Lobby, Night

Way = CourtPlan.Way
NEXT_IN_CUP = 6
# Of the games that were cancelled, and may have been played all the same.
DROPPED_SHOWN = 8


@dataclass(frozen=True)
class Court:
    name: str
    # Its game in this round, or the one on it now.
    shown: LobbyView | None
    # Where it fills itself, the game before.
    last: LobbyView | None = None
    # The game before was corrected, and its losers have stayed on.
    has_wrong_team: bool = False


@dataclass(frozen=True)
class PlannedGame:
    court: str
    teams: list[list[str]]
    # Once it has a result.
    scores: Sequence[float | None] = ()


@dataclass(frozen=True)
class PlannedRound:
    number: int
    games: list[PlannedGame]
    bench: list[str]


@dataclass(frozen=True)
class StayingTeam:
    number: int
    name: str
    players: list[str]
    # Empty while it waits.
    court: str
    is_next: bool


class CourtsView:
    def __init__(self, night: Night, actor: Actor) -> None:
        self.floor, self.actor = Floor(night.pk), actor
        self.plan, self.night = self.floor.plan, self.floor.night
        self.word = self.night.mode.court_word

    def seen_by(self, actor: Actor) -> "CourtsView":
        """For what is their own. Its lobbies stay as they were first shown."""
        theirs = copy(self)
        theirs.actor = actor
        return theirs

    @property
    def round(self) -> int:
        """How many have begun."""
        return len(self.floor.rounds)

    @property
    def is_last_round(self) -> bool:
        return bool(self.plan.rounds and self.round >= self.plan.rounds)

    @property
    def to_go(self) -> int:
        return len(self.floor.on_court)

    @property
    def can_draw_again(self) -> bool:
        return bool(self.floor.unplayed_round)

    @property
    def is_behind(self) -> bool:
        return self.plan.changes > self.plan.changes_seen

    @property
    def headline(self) -> str:
        if self.plan.way == Way.CUP and self.plan.cup:
            return self.plan.cup.name
        if not self.plan.has_rounds:
            return self.plan.get_way_display()
        if not self.round:
            return "Ready for round 1"
        of = f" of {self.plan.rounds}" if self.plan.rounds and self.round <= self.plan.rounds else ""
        return f"Round {self.round}{of}" + (f": {self.to_go} to go" if self.to_go else " is over")

    @cached_property
    def courts(self) -> list[Court]:
        """A court that was taken away shows until its game is over."""
        if not self.night.is_live:
            return []
        games = {each.court: self._views[each.pk] for each in self._current}
        if self.plan.has_rounds or (self.plan.way == Way.CUP and self.plan.cup and self.plan.cup.ended_at):
            return [Court(name, shown) for name, shown in games.items()]
        wrong = kept_by_losers(self.floor) if self.plan.way == Way.WINNER_STAYS else set()
        last = {name: self._views[each.pk] for name, each in self._last.items()}
        return [
            Court(name, games.get(name), last.get(name), name in wrong)
            for name in dict.fromkeys([*self.plan.courts, *games])
        ]

    @property
    def unsettled(self) -> list[LobbyView]:
        """Games that have left their courts, and have no result that counts yet."""
        return [
            view for pk, view in self._views.items() if view.lobby.awaits_result and pk not in self._on_show
        ]

    @property
    def dropped(self) -> list[LobbyView]:
        cancelled = (view.seen_by(self.actor) for view in self._views.values() if view.lobby.is_cancelled)
        return [view for view in cancelled if view.can_give_result]

    @property
    def dropped_players(self) -> set[int]:
        cancelled = (view.lobby for view in self._views.values() if view.lobby.is_cancelled)
        return {player for lobby in cancelled for player in lobby.player_ids}

    @property
    def bench(self) -> list[str]:
        """Of this round, with those who have come since."""
        playing = {player for each in self._current for player in each.players}
        others = (player for player in self.floor.available if player not in playing)
        return self._named(others) if self.plan.has_rounds and playing else []

    @property
    def line(self) -> list[str]:
        """Those who wait for a court, the longest first."""
        return [] if self.plan.has_rounds else [self.floor.names[player] for player in self.floor.free_since]

    @property
    def elsewhere(self) -> list[tuple[Lobby, list[str]]]:
        """The other games that keep players from these courts."""
        by_lobby = groupby(self.floor.elsewhere, attrgetter("lobby"))
        return [(lobby, self._named(seat.player_id for seat in seats)) for lobby, seats in by_lobby]

    @cached_property
    def champion(self) -> Entrant | None:
        return self.plan.cup.champion if self.plan.way == Way.CUP and self.plan.cup else None

    @property
    def resting(self) -> list[str]:
        return self._named(self.floor.resting)

    @cached_property
    def upcoming(self) -> list[PlannedRound]:
        return [
            PlannedRound(
                number,
                [
                    PlannedGame(court, list(map(self._named, game)))
                    for court, game in zip(self.plan.courts, each.games, strict=False)
                ],
                self._named(each.bench),
            )
            for number, each in enumerate(self.floor.upcoming, self.round + 1)
        ]

    @property
    def schedule(self) -> list[PlannedRound]:
        """The rounds that have begun, and those to come."""
        names = dict(self.night.attendances.values_list("player", "player__name"))
        benches = list(BenchSeat.objects.filter(turn__night=self.night).values_list("turn", "player__name"))

        def played(game: NightGame) -> PlannedGame:
            result = self.floor.results.get(game.pk, [])
            teams = [team.players for team in result] or game.teams
            named = [sorted(names.get(player, "A guest") for player in team) for team in teams]
            return PlannedGame(game.court, named, [team.score for team in result])

        return [
            PlannedRound(
                number,
                list(map(played, games)),
                sorted(name for turn, name in benches if turn == games[0].turn),
            )
            for number, games in enumerate(self.floor.rounds, 1)
        ] + self.upcoming

    @cached_property
    def teams(self) -> list[StayingTeam]:
        if not self.plan.has_teams:
            return []
        court_of = {team: each.court for each in self.floor.on_court for team in each.staying_teams}
        mode, first = self.night.mode, waiting_teams(self.floor)[:1]
        return [
            StayingTeam(
                team, mode.team_name(team, team), self._named(players), court_of.get(team, ""), team in first
            )
            for team, players in members(self.floor).items()
        ]

    @cached_property
    def next_in_cup(self) -> list[LobbyView]:
        waiting = in_full(waiting_in_cup(self.plan))[:NEXT_IN_CUP] if self.plan.way == Way.CUP else []
        return [LobbyView(lobby, self.actor) for lobby in waiting]

    @property
    def is_here(self) -> bool:
        return self.actor.player is not None and self.actor.player.pk in self.floor.here

    @property
    def is_resting(self) -> bool:
        return self.actor.player is not None and self.actor.player.pk in self.floor.resting

    @property
    def own_court(self) -> str:
        own = self.actor.player
        return next((each.court for each in self.floor.on_court if own and own.pk in each.players), "")

    @property
    def own_next(self) -> str:
        """What comes next for the actor's player, in a sentence."""
        if not (self.actor.player and self.is_here):
            return ""
        own = self.actor.player.pk
        if self.is_resting:
            return "You sit the next round out." if self.plan.has_rounds else "You are taking a break."
        if self.plan.has_rounds:
            return self._next_round_of(own)
        name = self.floor.names[own]
        if team := next((team for team in self.teams if name in team.players), None):
            return f"You are in {team.name}" + (", which is on next." if team.is_next else ".")
        if self.plan.way == Way.OPEN_PLAY and name in self.line:
            return f"You are {ordinal(self.line.index(name) + 1)} in line for a {self.word}."
        return ""

    @property
    def chat_text(self) -> str:
        lines = [
            f"{chat_text(court.name)}: {' v '.join(map(chat_text, court.shown.sides))}"
            for court in self.courts
            if court.shown
        ]
        label, names = ("Sitting out", self.bench) if self.plan.has_rounds else ("Waiting", self.line)
        if names:
            lines.append(f"{label}: {', '.join(map(chat_text, names))}")
        return "\n".join(lines)

    def _next_round_of(self, own: int) -> str:
        for each in self.floor.upcoming[:1]:
            for court, game in zip(self.plan.courts, each.games, strict=False):
                for team, other in (game, game[::-1]):
                    if own in team:
                        mates = self._named(player for player in team if player != own)
                        beside = f"with {listed(mates)} " if mates else ""
                        return f"Next round: {court}, {beside}against {listed(self._named(other))}."
            return "You sit the next round out."
        return ""

    def _named(self, players: Iterable[int]) -> list[str]:
        return sorted(self.floor.names[player] for player in players)

    @cached_property
    def _current(self) -> list[NightGame]:
        if not self.plan.has_rounds:
            return self.floor.on_court
        return self.floor.rounds[-1] if self.floor.rounds else []

    @cached_property
    def _last(self) -> dict[str, NightGame]:
        is_over = (Lobby.Status.PLAYED, Lobby.Status.REPORTED)
        games = [] if self.plan.has_rounds else self.floor.games
        return {each.court: each for each in games if each.court and each.status in is_over}

    @cached_property
    def _on_show(self) -> set[int]:
        return {each.pk for each in self._current if self.night.is_live}

    @cached_property
    def _views(self) -> dict[int, LobbyView]:
        on_courts = Lobby.objects.filter(turn__night=self.night).exclude(court="")
        may_be_played = (Lobby.Cancelled.REPLACED, Lobby.Cancelled.ABANDONED)
        dropped = on_courts.filter(cancelled_as__in=may_be_played).values_list("pk", flat=True)[
            :DROPPED_SHOWN
        ]
        waiting = (each for each in self.floor.games if each.court and each.status != Lobby.Status.PLAYED)
        wanted = [each.pk for each in (*self._current, *self._last.values(), *waiting)]
        lobbies = in_full(Lobby.objects.filter(pk__in=[*wanted, *dropped])).order_by("pk")
        return {lobby.pk: LobbyView(lobby, self.actor) for lobby in lobbies}


def view_courts(night: Night, actor: Actor) -> CourtsView | None:
    try:
        return CourtsView(night, actor)
    except CourtPlan.DoesNotExist:
        return None
