from collections.abc import Iterable

from league.work.chores import chore
from matchmaking.models import Night
from matchmaking.nights import services as nights


def lapsed_nights() -> Iterable[int]:
    return Night.objects.lapsed().values_list("pk", flat=True)


@chore("matchmaking.lapse_night", lane="quick", due=lapsed_nights)
def lapse_night(night_id: int) -> None:
    if night := Night.objects.filter(pk=night_id).select_related("league").first():
        nights.lapse(night)
