from collections.abc import Callable, Iterable

from django.db.models import Exists, OuterRef, Q
from django.utils import timezone

from league.actors import EVENSIDE, Actor
from league.models import Game, Participation
from league.services.changes import writing
from league.work.chores import chore
from matchmaking.models import Night, SignUp
from matchmaking.models.nights import NightQuerySet
from matchmaking.nights.attendance import begin_without_teams, close
from matchmaking.nights.queries import entered_meanwhile


def lapsed_nights() -> Iterable[int]:
    return Night.objects.lapsed().values_list("pk", flat=True)


@chore("matchmaking.lapse_night", lane="quick", due=lapsed_nights)
def lapse_night(night_id: int) -> None:
    _once_locked(Night.objects.lapsed().filter(pk=night_id), close)


def playing_without_teams() -> NightQuerySet:
    """Planned nights whose time has come, and whose players are recording games that nobody made here."""
    signed_up = Q(player__sign_ups__night=OuterRef("pk"), player__sign_ups__status=SignUp.Status.IN)
    games = Game.objects.confirmed().filter(
        entered_meanwhile(),
        Q(mode=OuterRef(OuterRef("mode"))) | Q(league=OuterRef(OuterRef("league")), league__has_titles=True),
        sort_time__gte=OuterRef(OuterRef("starts_at")),
    )
    return Night.objects.planned().filter(
        Exists(Participation.objects.filter(signed_up, game__in=games)),
        ~Exists(Night.objects.unended().filter(mode=OuterRef("mode"))),
        starts_at__lte=timezone.now(),
    )


@chore(
    "matchmaking.begin_night", lane="quick", due=lambda: playing_without_teams().values_list("pk", flat=True)
)
def begin_night(night_id: int) -> None:
    _once_locked(playing_without_teams().filter(pk=night_id), begin_without_teams)


def _once_locked(due: NightQuerySet, act: Callable[[Night, Actor], None]) -> None:
    """It may no longer be due by the time the lock is had."""
    if found := due.select_related("league").first():
        with writing(found.league):
            if night := due.first():
                act(night, EVENSIDE)
