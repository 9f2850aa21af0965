"""Long work that someone waits for: stored as a row, done in the background, with progress.

Leagues take turns. A league has one slow job done at a time, and then goes to the back of the line.
"""

import json
import logging
import time
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor, wait
from datetime import datetime, timedelta
from typing import Any, NamedTuple, TypeVar

from django.core.serializers.json import DjangoJSONEncoder
from django.db import InterfaceError, OperationalError, connections, transaction
from django.db.models import F
from django.utils import timezone

from league.errors import Refusal
from league.models import Job, League
from league.tokens import hash_token
from league.work.chores import Lane, all_chores
from league.work.dispatch import wake
from league.work.leases import HeldLease, LeaseLost, held_names, hold, lease_name

logger = logging.getLogger(__name__)

T = TypeVar("T")

# Takes the share that is done, from 0 to 1.
Progress = Callable[[float], None]
Handler = Callable[[Job, Progress], Any]

CHORE = "league.run_job"
# A job that keeps killing its worker is given up.
MAX_ATTEMPTS = 3
MAX_WAITING_JOBS = 20
KEEP_JOBS_FOR = timedelta(days=30)
PROGRESS_SECONDS = 0.5

_handlers: dict[str, Handler] = {}
_lanes: dict[str, Lane] = {}


def part_of(progress: Progress, index: int, parts: int) -> Progress:
    """The progress of one of several equal steps."""
    return lambda share: progress((index + share) / parts)


def while_reporting(work: Callable[[], T], progress: Progress) -> T:
    """For work that cannot say how far it has come. A job that stays silent is taken for dead."""

    def apart() -> T:
        try:
            return work()
        finally:
            connections.close_all()

    with ThreadPoolExecutor(1) as pool:
        working = pool.submit(apart)
        while wait([working], timeout=1).not_done:
            progress(0)
        return working.result()


def job_handler(kind: str, *, lane: Lane = "slow") -> Callable[[Handler], Handler]:
    """Register, in a `tasks` module, a function that returns JSON data. It may be run twice.

    It must report progress every few seconds, which also tells other workers that it is alive.
    """

    def register(handler: Handler) -> Handler:
        _handlers[kind], _lanes[kind] = handler, lane
        return handler

    return register


def request_job(league: League, kind: str, params: Mapping[str, Any], *, version: str = "") -> Job:
    """The job for these params, started unless there is one of this version already.

    Give as `version` whatever the result depends on, and it is kept until that changes.
    """
    key = job_key(kind, params)
    alike = league.jobs.filter(key=key)

    def existing() -> Job | None:
        # An outdated job finishes before the next begins, so that a busy league does not pile them up.
        return alike.filter(version=version).first() or alike.filter(status=Job.Status.WAITING).first()

    if job := existing():
        return job
    with transaction.atomic():
        # Not `writing`, whose new revision would outdate the job. SQLite's transaction is its lock already.
        list(League.objects.filter(pk=league.pk).select_for_update(no_key=True).values("pk"))
        if job := existing():
            return job
        if league.jobs.filter(status=Job.Status.WAITING).count() >= MAX_WAITING_JOBS:
            raise Refusal("This league has a lot of work waiting. Try again in a minute.", code="busy")
        league.jobs.filter(created_at__lt=timezone.now() - KEEP_JOBS_FOR).delete()
        job = league.jobs.create(kind=kind, params=params, key=key, version=version)
        wake(CHORE, job.pk)
    job.refresh_from_db()
    return job


def job_key(kind: str, params: Mapping[str, Any]) -> str:
    return hash_token(json.dumps([kind, params], sort_keys=True, cls=DjangoJSONEncoder))


class Turn(NamedTuple):
    job_id: int
    league_id: int
    kind: str
    since: datetime

    @property
    def lane(self) -> Lane:
        return _lane_of_kind(self.kind)

    @property
    def lease(self) -> tuple[str, int]:
        """Prompt work goes by its kind, so that a league's round does not wait for its exports."""
        return f"{self.kind if self.lane == 'prompt' else self.lane}-jobs", self.league_id


def turns() -> list[Turn]:
    """The jobs that may begin now, the longest waiting first."""
    waiting = Job.objects.filter(status=Job.Status.WAITING).order_by("queued_at", "pk")
    first: dict[str, Turn] = {}
    for turn in map(Turn._make, waiting.values_list("pk", "league", "kind", "queued_at")):
        first.setdefault(lease_name(*turn.lease), turn)
    held = held_names() if first else set()
    return [turn for name, turn in first.items() if name not in held]


def jobs_in_turn() -> list[int]:
    return [turn.job_id for turn in turns()]


def lane_of(job_id: int) -> Lane:
    return _lane_of_kind(Job.objects.filter(pk=job_id).values_list("kind", flat=True).first() or "")


def _lane_of_kind(kind: str) -> Lane:
    all_chores()
    return _lanes.get(kind, "slow")


def run_next_job(woken_for: int) -> None:
    """Whichever has its turn in that job's lane, since messages keep no order and may come twice."""
    lane = lane_of(woken_for)
    if any(_run(turn) for turn in turns() if turn.lane == lane):
        for turn in [turn for turn in turns() if turn.lane == lane][:1]:
            wake(CHORE, turn.job_id)


def _run(turn: Turn) -> bool:
    """Unless another worker was quicker."""
    with hold(*turn.lease) as lease:
        waiting = Job.objects.filter(league=turn.league_id, status=Job.Status.WAITING)
        row = waiting.filter(pk=turn.job_id)
        job = row.select_related("league").first() if lease else None
        if lease is None or job is None:
            return False
        row.update(attempts=F("attempts") + 1)
        outcome = _attempt(job, lease)
        with transaction.atomic():
            lease.renew()
            Job.objects.filter(pk=job.pk).update(progress=1, **outcome)
            Job.objects.filter(league=job.league, key=job.key, pk__lt=job.pk).delete()
            alike = [kind for kind, lane in _lanes.items() if lane == turn.lane]
            waiting.filter(kind__in=alike).update(queued_at=timezone.now())
    return True


def _attempt(job: Job, lease: HeldLease) -> dict[str, Any]:
    reported_at = time.monotonic()

    def progress(share: float) -> None:
        nonlocal reported_at
        lease.keep_alive()
        if time.monotonic() - reported_at > PROGRESS_SECONDS:
            Job.objects.filter(pk=job.pk).update(progress=share)
            reported_at = time.monotonic()

    if job.attempts >= MAX_ATTEMPTS:
        return {"status": Job.Status.FAILED, "error": "The work was interrupted too many times."}
    try:
        return {"status": Job.Status.DONE, "result": _handlers[job.kind](job, progress)}
    except Refusal as refusal:
        return {"status": Job.Status.FAILED, "error": refusal.message}
    except (LeaseLost, OperationalError, InterfaceError):
        raise
    except Exception:
        logger.exception("%s failed.", job)
        return {
            "status": Job.Status.FAILED,
            "error": "Something went wrong. The server's log has the details.",
        }
