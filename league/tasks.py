from celery import shared_task

from league.services import deletion
from league.work import jobs
from league.work.chores import chore, due_work
from league.work.dispatch import dispatch


@shared_task(name="league.sweep")
def sweep() -> None:
    """Find the work whose message was lost, and the deadlines that have passed."""
    for chore_name, subject_id in due_work():
        dispatch(chore_name, subject_id)


chore(jobs.CHORE, lane=jobs.lane_of, due=jobs.jobs_in_turn)(jobs.run_next_job)
chore(deletion.CHORE, lane="slow", due=deletion.hidden_leagues)(deletion.delete_hidden)
