"""How far background work is behind."""

from dataclasses import dataclass
from datetime import datetime

from django.db.models import Count, Min, Q
from django.utils import timezone

from league.models import Game, Job
from league.work.jobs import turns
from ratings.models import PendingChange

# A result takes a fraction of a second, and only the replay of a very large league takes this long.
LAGGING_SECONDS = 60
# A few seconds of replaying.
LONG_REPLAY_GAMES = 1000


@dataclass(frozen=True)
class Backlog:
    # The age of the oldest change that the ratings do not show yet.
    rating_lag_seconds: float
    leagues_behind: int
    waiting_jobs: int
    # How long a job has waited for a worker, although its league has its turn.
    job_lag_seconds: float

    @property
    def is_lagging(self) -> bool:
        return max(self.rating_lag_seconds, self.job_lag_seconds) > LAGGING_SECONDS


def backlog() -> Backlog:
    """Over the whole site."""
    pending = PendingChange.objects.aggregate(
        oldest=Min("created_at"), leagues=Count("league", distinct=True)
    )
    jobs = Job.objects.filter(status=Job.Status.WAITING).count()
    next_job = min((turn.since for turn in turns()), default=None) if jobs else None
    return Backlog(_age(pending["oldest"]), pending["leagues"], jobs, _age(next_job))


def _age(moment: datetime | None) -> float:
    return round(max((timezone.now() - moment).total_seconds(), 0), 3) if moment else 0


def needs_long_replay(league_id: int) -> bool:
    by_mode = PendingChange.objects.filter(league=league_id).values("ladder__mode")
    for row in by_mode.annotate(since=Min("since_time"), whole=Count("pk", filter=Q(since_time=None))):
        games = Game.objects.filter(mode=row["ladder__mode"]).order_by()
        if not row["whole"]:
            games = games.filter(sort_time__gte=row["since"])
        if games[LONG_REPLAY_GAMES:].exists():
            return True
    return False
