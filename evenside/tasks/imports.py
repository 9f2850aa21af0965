from evenside.transfer import downloads, files, game_servers, uploads
from league.actors import Actor
from league.models import ImportBatch, Job, League, User
from league.services import imports
from league.work.chores import chore
from league.work.jobs import Progress, job_handler
from league.work.leases import unclaimed
from ratings.models import PendingChange


@job_handler(uploads.JOB)
@job_handler(uploads.PROMPT_JOB, lane="prompt")
def work_on_upload(job: Job, progress: Progress) -> None:
    actor = Actor(job.params["actor"], user=User.objects.filter(pk=job.params["user"] or 0).first())
    if upload := job.league.uploads.filter(pk=job.params["upload"]).first():
        uploads.run_step(upload, job.params["step"], actor, progress)


def _leagues_to_sweep() -> list[int]:
    """A replay that is under way may still be writing about the games."""
    staged = ImportBatch.objects.filter(is_staged=True)
    leagues = staged.exclude(league__in=PendingChange.objects.values("league")).values_list(
        "league", flat=True
    )
    return unclaimed(imports.SWEEP_LEASE, unclaimed(imports.LEASE, leagues))


@chore("evenside.sweep_imports", lane="slow", due=_leagues_to_sweep)
def sweep_imports(league_id: int) -> None:
    if league := League.objects.filter(pk=league_id).first():
        imports.sweep_imports(league)


@chore(
    "evenside.drop_upload", lane="quick", due=lambda: uploads.expired_uploads().values_list("pk", flat=True)
)
def drop_upload(upload_id: int) -> None:
    uploads.expired_uploads().filter(pk=upload_id).delete()


chore("evenside.drop_file", lane="quick", due=lambda: files.unwanted_files().values_list("pk", flat=True))(
    files.drop_file
)
job_handler(downloads.JOB, lane="prompt")(downloads.make_file)


@chore("evenside.settle_map", lane="quick", due=lambda: game_servers.maps_due().values_list("pk", flat=True))
def settle_map(map_id: int) -> None:
    game_servers.settle_map(map_id)
