"""Handing the votes for best player to the ratings, once they can no longer change."""

from django.db.models import Q
from django.utils import timezone

from league.models import Mode
from league.services.changes import writing
from matchmaking.honours.votes import OPEN_FOR, Ballot
from matchmaking.models import BestPlayerVote
from matchmaking.models.nights import LAPSE
from ratings.consensus.votes import NIGHTS_REMEMBERED, Poll
from ratings.services.opinions import count_votes


def _is_closed() -> Q:
    closing = timezone.now() - OPEN_FOR
    return Q(night__ended_at__lte=closing) | Q(night__ended_at=None, night__active_at__lte=closing - LAPSE)


def modes_due() -> list[int]:
    due = BestPlayerVote.objects.filter(_is_closed(), is_counted=False)
    return list(due.order_by().values_list("night__mode", flat=True).distinct())


def count_closed_votes(mode_id: int) -> None:
    mode = Mode.objects.filter(pk=mode_id).select_related("league").first()
    closed = BestPlayerVote.objects.filter(_is_closed(), night__mode=mode_id)
    new = list(closed.filter(is_counted=False).values_list("pk", flat=True))
    if not (mode and new):
        return
    nights = mode.nights.filter(pk__in=closed.values("night")).order_by("-active_at")[:NIGHTS_REMEMBERED]
    polls = [Poll(ballot.candidates, list(ballot.choices.values())) for ballot in map(Ballot, nights)]
    with writing(mode.league):
        if closed.filter(is_counted=False, pk__lte=max(new)).update(is_counted=True):
            count_votes(mode, polls)
