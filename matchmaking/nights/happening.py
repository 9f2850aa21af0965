"""Which of a night's lobbies its page shows. None that waits for a result is ever left out."""

from dataclasses import dataclass
from itertools import groupby

from matchmaking.lobbies.queries import in_full
from matchmaking.models import Lobby, Night, Round
from matchmaking.nights.queries import lobbies_of


@dataclass(frozen=True)
class RoundUnderWay:
    round: Round
    lobbies: list[Lobby]

    @property
    def waiting(self) -> int:
        return sum(lobby.awaits_result for lobby in self.lobbies)


@dataclass(frozen=True)
class Happening:
    # The latest single game, unless it is over and a round has followed.
    current: Lobby | None
    # Earlier ones that have no game yet.
    waiting: list[Lobby]
    # The latest turn's, and any with a result to come.
    rounds: list[RoundUnderWay]
    # Teams that were cancelled last, and may have been played all the same.
    replaced: Lobby | None
    # The ids of those in a lobby that has no game yet.
    playing: set[int]


def happening(night: Night, *, has_courts: bool = False) -> Happening:
    # First which turns to show, and then only those in full.
    # A night's courts show their own, for as long as it has any.
    ours = lobbies_of(night).filter(court="") if has_courts else lobbies_of(night)
    every = list(ours.only("status", "turn", "number", "chances"))
    kept = [lobby for lobby in every if not lobby.is_cancelled]
    turns = {lobby.turn_id for lobby in kept if lobby.status != Lobby.Status.PLAYED}
    turns.update(lobby.turn_id for lobby in kept[:1] if night.is_live)
    singles = [lobby for lobby in every if not lobby.number and lobby.chances and lobby not in kept[:1]]
    turns.update(lobby.turn_id for lobby in singles[:1] if lobby.is_cancelled)

    shown = list(in_full(ours.filter(turn__in=turns)).order_by("-turn_id", "number"))
    alone = [lobby for lobby in shown if not lobby.number and not lobby.is_cancelled]
    current = alone.pop(0) if alone and night.is_live and not has_courts else None
    in_rounds = groupby(
        (lobby for lobby in shown if lobby.number and not (lobby.court or lobby.is_cancelled)),
        lambda each: each.turn.round,
    )
    under_way = (Lobby.Status.DRAFTING, Lobby.Status.OPEN, Lobby.Status.REPORTED)
    on_courts = [lobby for lobby in shown if lobby.court and lobby.awaits_result]
    return Happening(
        current,
        [lobby for lobby in alone if lobby.status in under_way] + on_courts,
        [RoundUnderWay(round, list(lobbies)) for round, lobbies in in_rounds],
        next((lobby for lobby in shown if lobby.is_cancelled and not lobby.number), None),
        {seat.player_id for lobby in shown if lobby.status in under_way for seat in lobby.seats.all()},
    )
