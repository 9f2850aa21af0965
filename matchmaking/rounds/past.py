"""What earlier games mean for the next round: whose turn it is to sit out, and who has had whom."""

from collections import Counter
from collections.abc import Collection

from django.db.models import Count
from django.utils import timezone

from league.models import Mode, Participation
from matchmaking.algorithms.bench import Turns
from matchmaking.algorithms.request import History
from matchmaking.lobbies.queries import REMEMBERED_GAMES, history_for
from matchmaking.models import Lobby, Night, Seat
from matchmaking.models.nights import LAPSE
from matchmaking.nights.turns import turns_of

# More than one gathering ever plays.
ROUNDS_OF_TURNS = 50
# A round further back would count under a quarter of the last one, and each costs a game for every lobby.
REMEMBERED_ROUNDS = 4


def turns_for_round(mode: Mode, night: Night | None) -> Turns:
    """The night's, and those of the rounds that have followed each other up to now without a long break.

    A lobby counts from the moment it is published, since the next round is often made before it ends.
    """
    counted = (Lobby.Status.OPEN, Lobby.Status.PLAYED)
    rounds = mode.rounds.filter(lobbies__lobby__status__in=counted).order_by("-published_at").distinct()
    recent, later = [], timezone.now()
    for pk, published_at in rounds.values_list("pk", "published_at")[:ROUNDS_OF_TURNS]:
        if published_at is None or later - published_at > LAPSE:
            break
        recent.append(pk)
        later = published_at
    if night:
        # The night's own turns have these already.
        recent = list({*recent} - {*night.lobbies.values_list("in_round__round", flat=True)})
    seats = Seat.objects.filter(lobby__in_round__round__in=recent, lobby__status__in=counted).order_by()
    played = set(seats.values_list("lobby__in_round__round", "player"))
    benches = mode.rounds.filter(pk__in=recent, entries__lobby=None).values_list("pk", "entries__player")
    tonight = turns_of(night)
    return Turns(
        sat_out=Counter(tonight.sat_out) + Counter(player for _, player in set(benches) - played),
        played=Counter(tonight.played) + Counter(player for _, player in played),
    )


def history_for_round(mode: Mode, players: Collection[int], lobbies: int) -> History:
    """Games that were played side by side fade as one."""
    history = history_for(mode, players, games=max(REMEMBERED_GAMES, REMEMBERED_ROUNDS * lobbies))
    return History({pair: weight ** (1 / lobbies) for pair, weight in history.teammates.items()})


def games_together(mode: Mode, leaders: Collection[int]) -> dict[tuple[int, int], int]:
    """How often each leader has shared a team with anyone."""
    seats = Participation.objects.filter(player__in=leaders, game__mode=mode, game__status="confirmed")
    rows = seats.values_list("player", "team__participations__player").annotate(games=Count("pk")).order_by()
    return {(leader, mate): games for leader, mate, games in rows}
