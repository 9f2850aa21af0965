from collections.abc import Iterable
from datetime import timedelta

from django.utils import timezone

from league.services.changes import writing
from league.work.chores import chore
from matchmaking.cups.following import follow
from matchmaking.models import Cup


def _with_fixtures_due() -> Iterable[int]:
    # A day more covers every time zone.
    near = Cup.objects.filter(next_day__lte=timezone.now().date() + timedelta(days=1)).select_related(
        "league"
    )
    return [cup.pk for cup in near if cup.next_day and cup.next_day <= cup.league.today()]


@chore("cups.open_fixtures", lane="quick", due=_with_fixtures_due)
def open_fixtures(cup_id: int) -> None:
    if cup := Cup.objects.filter(pk=cup_id).select_related("league").first():
        with writing(cup.league):
            if Cup.objects.filter(pk=cup_id).exists():
                follow(cup_id)
