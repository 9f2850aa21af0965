"""A lobby's teams as the doors show them: who plays, why they were chosen, and what else is on offer."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import Any

from evenside.presenters.chat import chat_text
from evenside.presenters.games import EVERYONE
from evenside.presenters.lobby_doubt import DoubtView
from league.actors import Actor
from league.models import Player
from matchmaking.algorithms.explanation import Explanation, Proposal
from matchmaking.algorithms.puzzle import edge, edge_over
from matchmaking.lobbies.doubt import doubt_of
from matchmaking.lobbies.drafts import captain_to_pick, undoable_pick
from matchmaking.lobbies.queries import (
    lineup_of,
    own_bench,
    same_split,
    seats_by_team,
    team_names,
    unpicked,
)
from matchmaking.models import Lobby, Seat
from matchmaking.wishes.stored import load_wishes
from ratings.systems.base import Lineup

# Teams are called fair up to 55% against 45%. Among many teams five points is a lot, hence the ratio.
FAIR_EDGE, FAIR_RATIO = 0.05, 1.5
REMOVED = "a removed player"

_SBATR = "on SBATR, in which each team's best and worst player count for more"
_EASED = "with newcomers counted as weaker than their rating"
_ODDS = "The odds are from the ratings as they stand."
_IN_ROUND = "Matched in a round on {} by SBATR: a team's best and worst player count for more."
# The words for `Lobby.matched_on`.
MATCHED_ON = {
    "": "",
    "sbatr": f"Matched {_SBATR}. {_ODDS}",
    "eased": f"Matched {_EASED}. {_ODDS}",
    "sbatr_eased": f"Matched {_SBATR}, and {_EASED}. {_ODDS}",
    "round_sbipr": _IN_ROUND.format("SBIPR"),
    "round_rating": _IN_ROUND.format("ratings"),
    "leaders": "These teams were formed around their leaders, and not for even odds.",
    "leaders_even": "These teams were formed around their leaders, and then evened.",
    "mixer": "Matched for new partners first, then new opponents, and then even odds.",
    "standing": "Those who stand together in tonight's table share a game.",
    "up_and_down": "Winners have moved up, and losers down.",
    "open_play": "Matched among those who were free, the longest waiting first.",
}


@dataclass(frozen=True)
class LobbyTeam:
    number: int
    name: str
    chance: float
    players: list[str]
    # Only where the team is seated.
    seats: Sequence[Seat] = ()

    @property
    def label(self) -> str:
        return self.players[0] if len(self.players) == 1 else self.name

    @property
    def goes_by_players(self) -> bool:
        return self.name == " & ".join(sorted(self.players))

    @property
    def with_roles(self) -> list[str]:
        roles = {seat.player.name: f" ({seat.role})" for seat in self.seats if seat.role}
        return [name + roles.get(name, "") for name in self.players]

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
    teams: list[LobbyTeam]
    is_fair: bool
    given_up: float
    broken: list[BrokenWish]
    # Who would change team, where it is offered after a substitution.
    moved: list[str]


@dataclass(frozen=True)
class DraftView:
    teams: list[LobbyTeam]
    snake: bool
    turn: LobbyTeam | None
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
class TeamsView:
    """Of a lobby loaded `in_full`, as this actor may see it."""

    lobby: Lobby
    actor: Actor

    @cached_property
    def names(self) -> dict[int, str]:
        players = [*(seat.player for seat in self.lobby.seats.all()), *own_bench(self.lobby)]
        return {player.pk: player.name for player in players}

    @cached_property
    def teams(self) -> list[LobbyTeam]:
        """Empty until a draft is over."""
        names, chances = team_names(self.lobby), self.lobby.chances
        return [
            LobbyTeam(
                number,
                names[number - 1] if len(names) > 1 else EVERYONE,
                chances[number - 1],
                [s.player.name for s in seats],
                seats,
            )
            for seats in seats_by_team(self.lobby)
            if chances and (number := seats[0].team)
        ]

    @property
    def matched_on(self) -> str:
        return MATCHED_ON.get(self.lobby.matched_on, "")

    @property
    def is_own(self) -> bool:
        return self.actor.player is not None and self.lobby.has_player(self.actor.player)

    @property
    def missing(self) -> list[Player]:
        """Those who have left since the teams were made."""
        gone = {row.player_id for row in getattr(self.lobby.night, "departures", ())}
        return [
            seat.player
            for seat in self.lobby.seats.all()
            if seat.player_id in gone and self.lobby.status == Lobby.Status.OPEN
        ]

    @property
    def sides(self) -> list[str]:
        """Each team in a few words, such as "Ana & Bo"."""
        return [(" & " if len(team.players) == 2 else ", ").join(sorted(team.players)) for team in self.teams]

    @property
    def own_team(self) -> LobbyTeam | None:
        own = self.actor.player
        return next((team for team in self.teams if any(seat.player == own for seat in team.seats)), None)

    @property
    def can_change(self) -> bool:
        """Not once it is reported: a slip would then store the game for other players."""
        return self.actor.is_organizer and self.lobby.status in (Lobby.Status.DRAFTING, Lobby.Status.OPEN)

    @property
    def can_move(self) -> bool:
        return self.can_change and not self.lobby.has_fixed_teams

    @property
    def goes_by_players(self) -> bool:
        return bool(self.teams) and all(team.goes_by_players for team in self.teams)

    @property
    def stage_in_cup(self) -> str:
        """Such as "Final, game 2"."""
        if (tie := self.lobby.tie) is None:
            return ""
        is_one_of_several = self.lobby.awaits_result and (tie.best_of > 1 or tie.games)
        return f"{tie}, game {len(tie.games) + 1}" if is_one_of_several else str(tie)

    @property
    def can_pick(self) -> bool:
        return self.actor.may_act_for(captain_to_pick(self.lobby))

    @property
    def undoable_pick(self) -> str | None:
        return self.names.get(undoable_pick(self.lobby, self.actor) or 0)

    @property
    def headline(self) -> str:
        chances = self.lobby.chances
        if len(chances) == 1:
            return "Everyone wins or loses together"
        if max(chances) - min(chances) < 0.01:
            return f"Even on paper: {1 / len(chances):.0%} each"
        favourite = max(self.teams, key=lambda team: team.chance)
        name = favourite.label if len(chances) > 2 else favourite.name
        return f"{name} would win {favourite.chance:.0%} of the time"

    @cached_property
    def doubt(self) -> DoubtView | None:
        if not (doubt := doubt_of(self.lobby)):
            return None
        unknown = [self.names[pk] for pk in doubt.unknown if pk in self.names]
        odds = [(team.label, team.chance) for team in self.teams]
        is_all_unknown = len(unknown) == len(self.lobby.seats.all())
        return DoubtView(doubt.sureness, doubt.range, unknown, is_all_unknown, odds)

    @property
    def bench(self) -> list[str]:
        return [player.name for player in own_bench(self.lobby)]

    @property
    def roles(self) -> dict[str, str]:
        return {seat.player.name: seat.role for seat in self.lobby.seats.all() if seat.role}

    @property
    def chat_text(self) -> str:
        lines = [
            f"{chat_text(team.name)} ({team.chance:.0%}): {_for_chat(team.with_roles)}" for team in self.teams
        ]
        lines += [f"Map: {chat_text(self.lobby.map)}"] * bool(self.lobby.map)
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

    @property
    def all_fair(self) -> bool:
        return all(other.is_fair for other in self.alternatives)

    @cached_property
    def draft(self) -> DraftView | None:
        if not self.lobby.is_drafting:
            return None
        draft = self.lobby.draft
        teams = self._sides(lineup_of(self.lobby), draft.chances)
        available = {seat.player_id: seat.player.name for seat in unpicked(self.lobby)}
        turn = teams[draft.team_to_pick - 1] if draft.team_to_pick else None
        return DraftView(teams, draft.snake, turn, available, draft.suggestion_id)

    def _sides(self, lineup: Lineup, chances: Sequence[float]) -> list[LobbyTeam]:
        return [
            LobbyTeam(
                number,
                self.lobby.mode.team_name(number, len(lineup)),
                chance,
                [self.names.get(pk, REMOVED) for pk in team],
            )
            for number, (team, chance) in enumerate(zip(lineup, chances, strict=True), 1)
        ]

    def _given_up(self, chances: Sequence[float]) -> float:
        best = self.lobby.best_chances
        return edge_over(chances, best) if best else 0.0

    def _broken(self, stored: Sequence[Mapping[str, Any]]) -> list[BrokenWish]:
        names = {player: self.names.get(player, REMOVED) for entry in stored for player in entry["players"]}
        return [
            BrokenWish(wish.describe(names), wish.must, wish.private)
            for wish in load_wishes(self.lobby.mode, stored)
            if self.actor.is_organizer or not wish.private
        ]


def _is_fair(chances: Sequence[float]) -> bool:
    return edge(chances) <= FAIR_EDGE and max(chances) <= FAIR_RATIO * min(chances)


def _for_chat(names: Sequence[str]) -> str:
    return ", ".join(map(chat_text, names))
