"""What earlier games mean for the next round: who has had whom."""

from collections.abc import Collection

from django.db.models import Count

from league.models import Mode, Participation
from matchmaking.algorithms.request import REMEMBERED_GAMES, History
from matchmaking.lobbies.queries import history_for

# A round further back would count under a quarter of the last one, and each costs a game for every lobby.
REMEMBERED_ROUNDS = 4


def history_for_round(mode: Mode, players: Collection[int], lobbies: int) -> History:
    """Games that were played side by side fade as one."""
    history = history_for(mode, players, games=max(REMEMBERED_GAMES, REMEMBERED_ROUNDS * lobbies))
    return History({pair: weight ** (1 / lobbies) for pair, weight in history.teammates.items()})


def games_together(mode: Mode, leaders: Collection[int]) -> dict[tuple[int, int], int]:
    """How often each leader has shared a team with anyone."""
    seats = Participation.objects.filter(player__in=leaders, game__mode=mode, game__status="confirmed")
    seats = seats.filter(game__is_forfeit=False)
    rows = seats.values_list("player", "team__participations__player").annotate(games=Count("pk")).order_by()
    return {(leader, mate): games for leader, mate, games in rows}
