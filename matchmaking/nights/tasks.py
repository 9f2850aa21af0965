from collections.abc import Iterable

from league.actors import EVENSIDE
from league.services.changes import writing
from league.work.chores import chore
from matchmaking.models import Night
from matchmaking.nights.attendance import close


def lapsed_nights() -> Iterable[int]:
    return Night.objects.lapsed().values_list("pk", flat=True)


@chore("matchmaking.lapse_night", lane="quick", due=lapsed_nights)
def lapse_night(night_id: int) -> None:
    lapsed = Night.objects.lapsed().filter(pk=night_id).select_related("league")
    if found := lapsed.first():
        with writing(found.league):
            if night := lapsed.first():
                close(night, EVENSIDE)
