from collections.abc import Iterable

from django.db.models import F

from league.work.chores import Lane, chore
from matchmaking.courts.changes import FOLLOW
from matchmaking.models import CourtPlan


def _behind() -> Iterable[int]:
    return CourtPlan.objects.filter(changes__gt=F("changes_seen")).values_list("pk", flat=True)


def _lane_of(plan_id: int) -> Lane:
    many_rounds = CourtPlan.objects.filter(pk=plan_id, way=CourtPlan.Way.MIXER, rounds__isnull=False)
    return "prompt" if many_rounds.exists() else "quick"


@chore(FOLLOW, lane=_lane_of, due=_behind)
def follow_night(plan_id: int) -> None:
    from matchmaking.courts.following import follow

    follow(plan_id)
