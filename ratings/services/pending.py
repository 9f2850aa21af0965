"""Noting which ladders are out of date."""

from collections.abc import Iterable
from typing import Any

from league.models import League, Mode
from league.queries.games import Position
from league.work.dispatch import wake
from league.work.kept import outdate_reports
from league.work.leases import is_held
from ratings.models import Ladder, PendingChange

LEASE = "ratings"
# Logged once no rating of a league is behind. It is for programs, and no page shows it.
CAUGHT_UP = "ratings.caught_up"


def note_history_change(*, league: League, mode: Mode | None, since: Position | None, **_: Any) -> None:
    ladders = Ladder.objects.filter(mode=mode) if mode else Ladder.objects.filter(mode__league=league)
    mark_outdated(league, ladders.order_by().only("pk"), since)


def mark_outdated(league: League, ladders: Iterable[Ladder], since: Position | None = None) -> None:
    """Call it while `writing`. Modes that carry ratings over follow when their parent is published."""
    time, game_id = since or (None, 0)
    changes = PendingChange.objects.bulk_create(
        PendingChange(league=league, ladder=ladder, since_time=time, since_game_id=game_id)
        for ladder in ladders
    )
    if changes:
        outdate_reports(league)
        # A worker that is on this league looks again after letting go of it.
        wake("ratings.catch_up", league.pk, unless=lambda: is_held(LEASE, league.pk))
