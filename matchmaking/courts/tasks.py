from collections.abc import Iterable

from django.db.models import F

from league.work.chores import chore
from matchmaking.courts.changes import FOLLOW
from matchmaking.models import CourtPlan


def _behind() -> Iterable[int]:
    return CourtPlan.objects.filter(changes__gt=F("changes_seen")).values_list("pk", flat=True)


def _plans_many_rounds(plan_id: int) -> bool:
    return CourtPlan.objects.filter(pk=plan_id, way=CourtPlan.Way.MIXER, rounds__isnull=False).exists()


@chore(FOLLOW, lane="quick", due=_behind, is_long=_plans_many_rounds)
def follow_night(plan_id: int) -> None:
    from matchmaking.courts.following import follow

    follow(plan_id)
