"""A player's results, in the games that one mode's table counts."""

from datetime import date
from typing import NamedTuple

from django.db.models import OuterRef, Q, QuerySet, Subquery

from league.models import Game, Mode, Participation, Player, Team
from league.queries import without_index
from league.results import ResultWord, outcome
from ratings.queries.table_rules import counted_in

# Nearly every streak ends within this many games, so the rest of a history is seldom read.
FIRST_LOOK = 50
_NEWEST_FIRST = ("-game__sort_time", "-game_id")


class Result(NamedTuple):
    game: int
    day: date
    is_rated: bool
    team_number: int
    rank: int
    score: float | None
    # Of the best placed among the other teams, unless everyone played together.
    rival_rank: int | None
    rival_score: float | None
    map: str

    @property
    def outcome(self) -> ResultWord:
        return outcome_against(self.rank, self.rival_rank)


def outcome_against(rank: int, rival_rank: int | None) -> ResultWord:
    return outcome(rank, (rank,) if rival_rank is None else (rank, rival_rank))


def counted_seats(mode: Mode, player: Player) -> QuerySet[Participation]:
    """Newest first."""
    return _seats(player, counted_in(mode, "game__"))


def latest_games(mode: Mode, player: Player, count: int) -> list[int]:
    """Newest first, whether or not they count."""
    return list(_seats(player, Q(game__mode=mode)).values_list("game", flat=True)[:count])


def _seats(player: Player, wanted: Q) -> QuerySet[Participation]:
    return confirmed_seats(wanted).filter(player=player).order_by(*_NEWEST_FIRST)


def confirmed_seats(wanted: Q) -> QuerySet[Participation]:
    """To be narrowed to a few players."""
    is_wanted = without_index(Q(game__status=Game.Status.CONFIRMED) & wanted)
    return Participation.objects.filter(is_wanted).order_by()


def results_of(mode: Mode, player: Player, latest: int | None = None) -> list[Result]:
    """Newest first: all of them, or so many of the latest."""
    seats = counted_seats(mode, player)
    if latest:
        seats = Participation.objects.filter(pk__in=seats.values("pk")[:latest]).order_by(*_NEWEST_FIRST)
    return results_in(seats)


def results_for_form(mode: Mode, player: Player) -> list[Result]:
    """Newest first, and enough of them to reach the start of the present streak."""
    results = results_of(mode, player, FIRST_LOOK)
    is_one_streak = len(results) == FIRST_LOOK and len({each.outcome for each in results}) == 1
    return results_of(mode, player) if is_one_streak else results


def results_in(seats: QuerySet[Participation]) -> list[Result]:
    rivals = (
        Team.objects.filter(game=OuterRef("game")).exclude(pk=OuterRef("team")).order_by("rank", "number")
    )
    rival = [Subquery(rivals.values(name)[:1]) for name in ("rank", "score")]
    rows = seats.values_list(
        "game", "game__day", "game__rated", "team__number", "team__rank", "team__score", *rival, "game__map"
    )
    return list(map(Result._make, rows))
