"""Reports that a job works out, and that are kept until what they rest on changes.

Each is stored under the league's `history_version`. That only ever rises, so a report that was overtaken,
even while it was being worked out, never counts as up to date again.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from django.db.models import F

from league.errors import NotAllowed, Refusal
from league.models import Job, League, Mode
from league.work.jobs import job_key, request_job

# Jobs of one kind that may wait at once in a league. Both leave room for its imports and rounds.
MEMBERS_JOBS, VISITORS_JOBS = 3, 1
# Of each kind, in a league: more than its modes and seasons make, unless someone tries many dates.
MOST_KEPT = 100


@dataclass(frozen=True)
class KeptReport:
    # The job for the present history. None while it waits for the ratings, or for other jobs.
    job: Job | None
    # The newest finished job, which may be of an earlier history, and its result.
    done: Job | None
    result: Any
    up_to_date: bool

    @property
    def error(self) -> str:
        return self.job.error if self.job else ""

    @property
    def is_waiting(self) -> bool:
        """Whether it is worth asking again."""
        return not (self.up_to_date or self.error)

    @property
    def progress(self) -> float:
        return self.job.progress if self.job else 0


def outdate_reports(league: League) -> None:
    """Call it while `writing` anything that a report rests on."""
    League.objects.filter(pk=league.pk).update(history_version=F("history_version") + 1)


def history_version(league: League, is_ready: Callable[[], bool] = lambda: True) -> str | None:
    """None until what the report reads, such as the ratings, has caught up with the games."""
    # Read first: a change that comes after `is_ready` must not lend its number to a job that reads too soon.
    version = League.objects.values_list("history_version", flat=True).get(pk=league.pk)
    return str(version) if is_ready() else None


def kept_report(
    league: League,
    kind: str,
    params: Mapping[str, Any],
    version: str | None,
    *,
    is_member: bool = True,
    refusal: str = "",
) -> KeptReport:
    """Starts a job if there is none of this version. With a `refusal`, only for params asked for before."""
    jobs = league.jobs.filter(kind=kind).order_by("-pk")
    alike = list(jobs.filter(key=job_key(kind, params)))
    if refusal and not alike:
        raise NotAllowed(refusal)
    job = next((job for job in alike if job.version == version or job.is_waiting), None)
    most_waiting = MEMBERS_JOBS if is_member else VISITORS_JOBS
    if job is None and version is not None and jobs.filter(status=Job.Status.WAITING).count() < most_waiting:
        job = request_job(league, kind, params, version=version)
        oldest = list(jobs.values_list("pk", flat=True)[MOST_KEPT:])
        jobs.filter(pk__in=oldest).exclude(status=Job.Status.WAITING).delete()
    done = next((each for each in (job, *alike) if each and each.is_done), None)
    return KeptReport(job, done, done and done.result, done is not None and done.version == version)


def mode_of(job: Job) -> Mode:
    if mode := job.league.modes.filter(pk=job.params["mode"]).first():
        return mode
    raise Refusal("This mode has been deleted.", code="unknown_mode")
