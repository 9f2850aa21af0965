"""How far background work is behind."""

from dataclasses import dataclass

from django.db.models import Count, Min, Q
from django.utils import timezone

from league.models import Game, Job
from ratings.models import PendingChange

# A result takes a fraction of a second, and only the replay of a very large league takes this long.
LAGGING_SECONDS = 60
# About a second of replaying.
LONG_REPLAY_GAMES = 1000


@dataclass(frozen=True)
class Backlog:
    # The age of the oldest change that the ratings do not show yet.
    rating_lag_seconds: float
    leagues_behind: int
    waiting_jobs: int

    @property
    def is_lagging(self) -> bool:
        return self.rating_lag_seconds > LAGGING_SECONDS


def backlog() -> Backlog:
    """Over the whole site."""
    pending = PendingChange.objects.aggregate(
        oldest=Min("created_at"), leagues=Count("league", distinct=True)
    )
    lag = (timezone.now() - pending["oldest"]).total_seconds() if pending["oldest"] else 0
    jobs = Job.objects.filter(status=Job.Status.WAITING).count()
    return Backlog(round(max(lag, 0), 3), pending["leagues"], jobs)


def needs_long_replay(league_id: int) -> bool:
    by_mode = PendingChange.objects.filter(league=league_id).values("ladder__mode")
    for row in by_mode.annotate(since=Min("since_time"), whole=Count("pk", filter=Q(since_time=None))):
        games = Game.objects.filter(mode=row["ladder__mode"]).order_by()
        if not row["whole"]:
            games = games.filter(sort_time__gte=row["since"])
        if games[LONG_REPLAY_GAMES:].exists():
            return True
    return False
