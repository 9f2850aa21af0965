from collections.abc import Callable
from typing import Any

from league.models import Job
from league.work.chores import Lane, chore
from league.work.jobs import Handler, Progress, job_handler
from league.work.kept import mode_of
from ratings.queries import comparison, stats, untracked
from ratings.queries.backlog import needs_long_replay
from ratings.services import catch_up as service


def _lane_of(league_id: int) -> Lane:
    return "slow" if needs_long_replay(league_id) else "ratings"


@chore("ratings.catch_up", lane=_lane_of, due=service.leagues_behind)
def catch_up(league_id: int) -> None:
    # The sweep takes a long replay that arrives meanwhile to its own lane.
    lane = _lane_of(league_id)
    service.catch_up(league_id, leave_if=lambda: lane == "ratings" and needs_long_replay(league_id))


def _of_mode(work: Callable[..., Any]) -> Handler:
    """Calls `work(mode, progress, ...)` with the job's other params."""

    def handle(job: Job, progress: Progress) -> Any:
        params = {name: value for name, value in job.params.items() if name != "mode"}
        return work(mode_of(job), progress, **params)

    return handle


job_handler(comparison.COMPARISON)(_of_mode(comparison.compare_systems))
job_handler(stats.STATS_REPORT)(_of_mode(stats.survey_stats))
job_handler(stats.GRADE_SUGGESTION)(_of_mode(stats.suggest))
job_handler(untracked.UNTRACKED_LEADERBOARD)(_of_mode(untracked.nameless_rows))
