"""A lobby as the doors show it: its teams, why they were chosen, and what else is on offer."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import Any

from django.db.models import prefetch_related_objects

from evenside.presenters.chat import chat_text
from league.errors import Refusal
from league.models import League
from league.models.games import team_name
from league.queries.players import player_names
from matchmaking.algorithms.explanation import Explanation, Proposal
from matchmaking.algorithms.puzzle import edge
from matchmaking.algorithms.wishes import WishConflict
from matchmaking.lobbies.queries import lineup_of, players_of, same_split, seats_by_team
from matchmaking.models import Lobby, Seat
from matchmaking.wishes.stored import load_wishes
from ratings.systems.base import Lineup

# Teams are called fair up to 55% against 45%. Among many teams five points is a lot, hence the ratio.
FAIR_EDGE, FAIR_RATIO = 0.05, 1.5
REMOVED = "a removed player"


@dataclass(frozen=True)
class Side:
    number: int
    name: str
    chance: float
    players: list[str]
    # Only where the team is seated.
    seats: Sequence[Seat] = ()

    @property
    def mean_rating(self) -> float:
        return sum(seat.rating for seat in self.seats) / len(self.seats)


@dataclass(frozen=True)
class BrokenWish:
    text: str
    must: bool
    private: bool


@dataclass(frozen=True)
class Alternative:
    index: int
    teams: list[Side]
    is_fair: bool
    given_up: float
    broken: list[BrokenWish]
    # Who would change team, where it is offered after a substitution.
    moved: list[str]


@dataclass(frozen=True)
class DraftView:
    teams: list[Side]
    snake: bool
    turn: Side | None
    # By id, strongest first.
    available: dict[int, str]
    suggestion: int | None

    @property
    def available_names(self) -> list[str]:
        return list(self.available.values())

    @property
    def suggested(self) -> str | None:
        return self.available.get(self.suggestion or 0)


@dataclass(frozen=True)
class LobbyView:
    lobby: Lobby
    names: Mapping[int, str]
    # Whether keep-apart wishes may be shown.
    organizer: bool

    @cached_property
    def teams(self) -> list[Side]:
        count, chances = len(self.lobby.chances), self.lobby.chances
        return [
            Side(number, team_name(number, count), chances[number - 1], [s.player.name for s in seats], seats)
            for seats in seats_by_team(self.lobby)
            if (number := seats[0].team)
        ]

    @property
    def headline(self) -> str:
        chances = self.lobby.chances
        if max(chances) - min(chances) < 0.01:
            return f"Dead even: {1 / len(chances):.0%} each"
        favourite = team_name(chances.index(max(chances)) + 1, len(chances))
        return f"{favourite} wins {max(chances):.0%} of the time"

    @property
    def bench(self) -> list[str]:
        return [seat.player.name for seat in self.lobby.bench.all()]

    @property
    def roles(self) -> dict[str, str]:
        return {seat.player.name: seat.role for seat in self.lobby.seats.all() if seat.role}

    @property
    def chat_text(self) -> str:
        cast = {name: f"{name} ({role})" for name, role in self.roles.items()}
        lines = [
            f"{team.name} ({team.chance:.0%}): {_for_chat([cast.get(name, name) for name in team.players])}"
            for team in self.teams
        ]
        return "\n".join(lines + [f"Bench: {_for_chat(self.bench)}"] * bool(self.bench))

    @property
    def given_up(self) -> float:
        return self._given_up(self.lobby.chances)

    @property
    def sentences(self) -> list[str]:
        """Safe for anyone to read. Empty for ready-made teams, which were compared with nothing."""
        lobby = self.lobby
        if not lobby.random_chances:
            return []
        facts = Explanation(
            gap=0,
            given_up=self.given_up,
            best_chances=lobby.best_chances,
            random_chances=lobby.random_chances,
            greedy_chances=lobby.greedy_chances,
            kept=(),
            broken=(),
            roles={},
        )
        return Proposal((), lobby.chances, lobby.proven, facts).sentences({})

    @property
    def broken(self) -> list[BrokenWish]:
        return self._broken(self.lobby.broken_wishes)

    @cached_property
    def alternatives(self) -> list[Alternative]:
        lineup = lineup_of(self.lobby)
        team_of = {player: number for number, team in enumerate(lineup) for player in team}
        return [
            Alternative(
                index,
                self._sides(offer["teams"], offer["chances"]),
                _is_fair(offer["chances"]),
                self._given_up(offer["chances"]),
                self._broken(offer.get("broken", ())),
                [
                    self.names[player]
                    for number, team in enumerate(offer["teams"])
                    for player in team
                    if offer.get("rebalances") and team_of[player] != number
                ],
            )
            for index, offer in enumerate(self.lobby.proposals)
            if set(chain(*offer["teams"])) == team_of.keys() and not same_split(offer["teams"], lineup)
        ]

    @cached_property
    def draft(self) -> DraftView | None:
        if not self.lobby.is_drafting:
            return None
        draft = self.lobby.draft
        teams = self._sides(draft.teams, draft.chances)
        available = {player: self.names.get(player, REMOVED) for player in draft.available}
        turn = teams[draft.turn - 1] if draft.turn else None
        return DraftView(teams, draft.snake, turn, available, draft.suggestion_id)

    def _sides(self, lineup: Lineup, chances: Sequence[float]) -> list[Side]:
        return [
            Side(number, team_name(number, len(lineup)), chance, [self.names.get(pk, REMOVED) for pk in team])
            for number, (team, chance) in enumerate(zip(lineup, chances, strict=True), 1)
        ]

    def _given_up(self, chances: Sequence[float]) -> float:
        best = self.lobby.best_chances
        return max(0.0, edge(chances) - edge(best)) if best else 0.0

    def _broken(self, stored: Sequence[Mapping[str, Any]]) -> list[BrokenWish]:
        names = {player: self.names.get(player, REMOVED) for entry in stored for player in entry["players"]}
        return [
            BrokenWish(wish.describe(names), wish.must, wish.private)
            for wish in load_wishes(stored)
            if self.organizer or not wish.private
        ]


def view_lobbies(league: League, lobbies: Sequence[Lobby], *, organizer: bool) -> list[LobbyView]:
    """In a fixed number of queries, for lobbies loaded `with_seats`."""
    names = {player.pk: player.name for lobby in lobbies for player in players_of(lobby)}
    if drafting := [lobby for lobby in lobbies if lobby.is_drafting]:
        prefetch_related_objects(drafting, "draft")
        drafted = (chain(lobby.draft.available, *lobby.draft.teams) for lobby in drafting)
        names |= player_names(league, chain(*drafted))
    return [LobbyView(lobby, names, organizer) for lobby in lobbies]


@contextmanager
def naming_conflicts(*, organizer: bool) -> Iterator[None]:
    """For an organizer, a refusal over musts names the keep-apart ones too."""
    try:
        yield
    except WishConflict as conflict:
        raise Refusal(
            conflict.organizer_message if organizer else conflict.message, code=conflict.code
        ) from None


def _is_fair(chances: Sequence[float]) -> bool:
    return edge(chances) <= FAIR_EDGE and max(chances) <= FAIR_RATIO * min(chances)


def _for_chat(names: Sequence[str]) -> str:
    return ", ".join(map(chat_text, names))
