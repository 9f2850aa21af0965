"""Who has sat out and who has played in a night, by its games as they now stand."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field

from django.db.models import Q

from league.models import Game, Participation
from matchmaking.algorithms.bench import TurnCount
from matchmaking.models import BenchSeat, Lobby, Night, Seat


@dataclass
class TakenTurn:
    present: set[int] = field(default_factory=set)
    played: set[int] = field(default_factory=set)
    has_game: bool = False

    @property
    def sat_out(self) -> set[int]:
        return self.present - self.played


def turns_taken(night: Night, without: Collection[int] = ()) -> list[TakenTurn]:
    """In order. Teams that were turned down, or whose game was voided or forfeited, cost nobody a turn.

    A round counts from when it is published, since the next is often drawn before it ends. `without` has the
    ids of turns that are about to be replaced.
    """
    has_game = Q(game__status=Game.Status.CONFIRMED, game__mode=night.mode_id, game__is_forfeit=False)
    under_way = Q(status=Lobby.Status.REPORTED) | Q(status=Lobby.Status.OPEN, number__isnull=False)
    lobbies = Lobby.objects.filter(has_game | under_way, turn__night=night).exclude(turn__in=without)
    turns = defaultdict[int, TakenTurn](TakenTurn)
    for turn, player, game in Seat.objects.filter(lobby__in=lobbies).values_list(
        "lobby__turn", "player", "lobby__game"
    ):
        (turns[turn].present if game else turns[turn].played).add(player)
    for turn, player in Participation.objects.filter(game__lobby__in=lobbies).values_list(
        "game__lobby__turn", "player"
    ):
        turns[turn].played.add(player)
        turns[turn].has_game = True
    for turn, player in BenchSeat.objects.filter(turn__in=list(turns)).values_list("turn", "player"):
        turns[turn].present.add(player)
    return [turns[turn] for turn in sorted(turns)]


def turns_of(night: Night | None, without: Collection[int] = ()) -> TurnCount:
    count = TurnCount()
    for turn in turns_taken(night, without) if night else ():
        count = count.after(turn.sat_out, turn.played)
    return count
