from collections.abc import Iterable

from django.utils import timezone

from league.work.chores import chore
from matchmaking.contests.maps import close_choice
from matchmaking.models import Contest


def _overdue() -> Iterable[int]:
    return Contest.objects.filter(choose_by__lte=timezone.now()).values_list("pk", flat=True)


chore("matchmaking.choose_maps", lane="quick", due=_overdue)(close_choice)
