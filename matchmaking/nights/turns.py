"""Who has sat out and who has played in a night. A whole round is one turn."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from django.db.models import Q

from matchmaking.algorithms.bench import Turns
from matchmaking.models import BenchSeat, Lobby, Night, RoundEntry, Seat

_PLAYED = Q(lobby__status=Lobby.Status.PLAYED)
# The next round is often made before this one ends, so a round counts from when it is published.
_TAKEN = _PLAYED | Q(lobby__status=Lobby.Status.OPEN, lobby__in_round__isnull=False)

# A lobby's id, its round's if it has one, and a player's.
Place = tuple[int, int | None, int]


def times_sat_out(night: Night) -> Counter[int]:
    """For the standings, in which a round counts from its first result."""
    begun = night.lobbies.filter(status=Lobby.Status.PLAYED).values("in_round__round")
    counted = _TAKEN & (_PLAYED | Q(lobby__in_round__round__in=begun))
    benches = _benches(night, counted, _places(Seat, night, counted))
    return Counter(player for bench in benches for player in bench)


def turns_of(night: Night | None) -> Turns:
    """Outside a round only games that were played count, so turning teams down costs nobody a turn.

    One game on the bench brings a player level with those who have sat out most. Otherwise a latecomer, or
    a winner who stayed on for long, would sit out game after game to catch up.
    """
    if night is None:
        return Turns()
    seats, rests = _places(Seat, night, _TAKEN), dict[int, int]()
    for bench in _benches(night, _TAKEN, seats):
        most = max(rests.values(), default=0)
        rests |= {player: max(rests.get(player, 0) + 1, most) for player in bench}
    return Turns(sat_out=rests, played=Counter(player for _, _, player in seats))


def _places(model: type[Seat] | type[BenchSeat], night: Night, counted: Q) -> list[Place]:
    rows = model.objects.filter(counted, lobby__night=night).order_by("lobby_id")
    return list(rows.values_list("lobby", "lobby__in_round__round", "player"))


def _benches(night: Night, counted: Q, seats: Sequence[Place]) -> list[set[int]]:
    """In the order of the turns, each of which goes by its first lobby."""
    first = {round: lobby for lobby, round, _ in reversed(seats) if round}
    benches: dict[int, set[int]] = defaultdict(set)
    for lobby, round, player in _places(BenchSeat, night, counted):
        benches[first.get(round or 0, lobby)].add(player)
    left_over = RoundEntry.objects.filter(round__in=list(first), lobby=None)
    for round, player in left_over.values_list("round", "player"):
        benches[first[round]].add(player)
    for _, round, player in seats:
        if round:
            # They came on as a substitute.
            benches[first[round]].discard(player)
    return [benches[turn] for turn in sorted(benches)]
