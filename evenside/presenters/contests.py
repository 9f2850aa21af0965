"""A lobby's maps and its best of several, as the doors show them."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property

from league.actors import Actor
from league.models import Player
from matchmaking.contests.queries import Tally, captain_to_ban, map_votes, tally_of
from matchmaking.lobbies.queries import team_names
from matchmaking.models import Contest, Lobby


@dataclass(frozen=True)
class MapOnOffer:
    name: str
    is_banned: bool
    votes: int
    is_own_vote: bool


@dataclass(frozen=True)
class ContestView:
    lobby: Lobby
    contest: Contest
    actor: Actor

    @cached_property
    def tally(self) -> Tally:
        return tally_of(self.contest)

    @property
    def game_number(self) -> int:
        return self.tally.number_of(self.lobby) if self.contest.best_of > 1 else 1

    @property
    def standing(self) -> str:
        """Who leads or has won, and by how many games. Empty for a single game."""
        if self.contest.best_of == 1:
            return ""
        lead, (most, least) = f"Best of {self.contest.best_of}", sorted(self.tally.wins, reverse=True)
        if not self.tally.winners:
            return f"{lead}."
        if most == least:
            state = f"{'it ended ' * self.tally.is_decided}level at {most}–{least}"
        else:
            leader = team_names(self.lobby)[self.tally.wins.index(most)]
            state = f"{leader} {'won it' if self.tally.is_decided else 'leads'} {most}–{least}"
        goes_on = self.tally.is_decided or self.tally.is_open
        return (
            f"{lead}: {state}."
            + " No further game follows: one was not played, or its players moved on." * (not goes_on)
        )

    @property
    def games(self) -> list[tuple[int, Lobby]]:
        """Numbered, in a best of several."""
        lobbies = self.tally.lobbies if self.contest.best_of > 1 else []
        return [(self.tally.number_of(each), each) for each in lobbies if not each.is_cancelled]

    @property
    def next_lobby(self) -> Lobby | None:
        return next((each for _, each in self.games if each.is_unplayed and each != self.lobby), None)

    @property
    def is_vote(self) -> bool:
        return self.contest.map_by == Contest.MapBy.VOTE

    @cached_property
    def captain(self) -> Player | None:
        """Whose turn it is to ban."""
        seat = captain_to_ban(self.lobby)
        return seat.player if seat else None

    @cached_property
    def on_offer(self) -> list[MapOnOffer]:
        """Only while the map is being chosen."""
        if not self.lobby.is_choosing_map:
            return []
        votes = map_votes(self.lobby) if self.is_vote else {}
        counts, own = Counter(votes.values()), votes.get(self.actor.player.pk) if self.actor.player else None
        banned = self.contest.banned
        return [MapOnOffer(name, name in banned, counts[name], name == own) for name in self.contest.pool]

    @property
    def can_choose(self) -> bool:
        if self.captain:
            return self.actor.may_act_for(self.captain.pk)
        return self.lobby.has_player(self.actor.player)
