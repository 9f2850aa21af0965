"""Long work that someone waits for: stored as a row, done in the background, with progress."""

import json
import logging
import time
from collections.abc import Callable, Mapping
from datetime import timedelta
from typing import Any

from django.core.serializers.json import DjangoJSONEncoder
from django.db import InterfaceError, OperationalError, transaction
from django.db.models import F
from django.utils import timezone

from league.errors import Refusal
from league.models import Job, League
from league.tokens import hash_token
from league.work.dispatch import wake
from league.work.leases import HeldLease, LeaseLost, hold, unclaimed

logger = logging.getLogger(__name__)

# Takes the share that is done, from 0 to 1.
Progress = Callable[[float], None]
Handler = Callable[[Job, Progress], Any]

# A job that keeps killing its worker is given up.
MAX_ATTEMPTS = 3
MAX_WAITING_JOBS = 20
KEEP_JOBS_FOR = timedelta(days=30)
PROGRESS_SECONDS = 0.5

_handlers: dict[str, Handler] = {}


def part_of(progress: Progress, index: int, parts: int) -> Progress:
    """The progress of one of several equal steps."""
    return lambda share: progress((index + share) / parts)


def job_handler(kind: str) -> Callable[[Handler], Handler]:
    """Register, in a `tasks` module, a function that returns JSON data. It may be run twice.

    It must report progress every few seconds, which also tells other workers that it is alive.
    """

    def register(handler: Handler) -> Handler:
        _handlers[kind] = handler
        return handler

    return register


def request_job(league: League, kind: str, params: Mapping[str, Any], *, version: str = "") -> Job:
    """The job for these params, started unless there is one of this version already.

    Give as `version` whatever the result depends on, and it is kept until that changes.
    """
    key = job_key(kind, params)
    alike = league.jobs.filter(key=key)
    # An outdated job finishes before the next begins, so that a busy league does not pile them up.
    job = alike.filter(version=version).first() or alike.filter(status=Job.Status.WAITING).first()
    if job:
        return job
    if league.jobs.filter(status=Job.Status.WAITING).count() >= MAX_WAITING_JOBS:
        raise Refusal("This league has a lot of work waiting. Try again in a minute.", code="busy")
    with transaction.atomic():
        league.jobs.filter(created_at__lt=timezone.now() - KEEP_JOBS_FOR).delete()
        job = league.jobs.create(kind=kind, params=params, key=key, version=version)
        wake("league.run_job", job.pk)
    job.refresh_from_db()
    return job


def job_key(kind: str, params: Mapping[str, Any]) -> str:
    return hash_token(json.dumps([kind, params], sort_keys=True, cls=DjangoJSONEncoder))


def waiting_jobs() -> list[int]:
    return unclaimed("job", Job.objects.filter(status=Job.Status.WAITING).values_list("pk", flat=True))


def run_job(job_id: int) -> None:
    with hold("job", job_id) as lease:
        row = Job.objects.filter(pk=job_id, status=Job.Status.WAITING)
        job = row.select_related("league").first() if lease else None
        if lease is None or job is None:
            return
        row.update(attempts=F("attempts") + 1)
        outcome = _attempt(job, lease)
        with transaction.atomic():
            lease.renew()
            row.update(progress=1, **outcome)
            Job.objects.filter(league=job.league, key=job.key, pk__lt=job.pk).delete()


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
