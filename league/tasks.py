from celery import shared_task

from league.work import jobs
from league.work.chores import chore, due_work
from league.work.dispatch import dispatch


@shared_task(name="league.sweep")
def sweep() -> None:
    """Find the work whose message was lost, and the deadlines that have passed."""
    for chore_name, subject_id in due_work():
        dispatch(chore_name, subject_id)


@chore("league.run_job", lane="slow", due=jobs.waiting_jobs)
def run_job(job_id: int) -> None:
    jobs.run_job(job_id)
