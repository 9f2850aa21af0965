"""A lobby's deadlines: for its draft, its result and its report."""

from collections.abc import Iterable
from contextlib import suppress

from django.utils import timezone

from league.actors import EVENSIDE
from league.errors import Refusal
from league.services.changes import log_event, writing
from league.work.chores import chore
from league.work.deadlines import GRACE, watched_since
from matchmaking.lobbies.drafts import finish_draft
from matchmaking.lobbies.ending import cancel_unplayed
from matchmaking.lobbies.reports import close_report
from matchmaking.models import Draft, Lobby, Report


def _overdue() -> Iterable[int]:
    now, lobbies = timezone.now(), Lobby.objects.order_by().values_list("pk", flat=True)
    pending = Report.objects.filter(status=Report.Status.PENDING, deadline__lte=now).order_by()
    return {
        *lobbies.filter(picks_by__lte=now),
        *lobbies.filter(abandon_at__lte=now),
        *pending.values_list("pk", flat=True),
    }


@chore("matchmaking.close_lobby", lane="quick", due=_overdue)
def close_lobby(lobby_id: int) -> None:
    row, now = Lobby.objects.filter(pk=lobby_id), timezone.now()
    if not (lobby := row.select_related("league").first()):
        return
    if lobby.waiting_report:
        close_report(lobby)
    for deadline in ("picks_by", "abandon_at"):
        row.filter(**{f"{deadline}__lt": watched_since()}).update(**{deadline: now + GRACE})
    if row.filter(picks_by__lte=now).exists():
        # One captain who has walked away must not hold up everyone else, so this is not theirs to undo.
        with suppress(Refusal):
            finish_draft(lobby, EVENSIDE)
        Draft.objects.filter(lobby=lobby).update(previous={})
        row.update(picks_by=None)
    if (abandoned := row.filter(abandon_at__lte=now)).exists():
        with writing(lobby.league):
            if abandoned.exists():
                log_event(lobby.league, EVENSIDE, "lobby.abandoned", lobby)
                cancel_unplayed(abandoned, EVENSIDE, Lobby.Cancelled.ABANDONED)
