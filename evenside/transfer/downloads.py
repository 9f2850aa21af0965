"""Exports as answers to requests. A job makes a large one, and all who ask for it meanwhile share it."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass
from typing import IO, Any

from django.http import FileResponse
from django.utils import timezone

from evenside.models.files import FilePart, StoredFile
from evenside.transfer import exporting
from evenside.transfer.archive.writing import archive_of
from evenside.transfer.files import store_file
from evenside.transfer.snapshots import snapshot_file
from league.errors import Conflict, Refusal
from league.models import Job, League, Mode, Participation
from league.queries.leagues import revision_of
from league.work.jobs import Progress, request_job, while_reporting
from league.work.waiting import wait_for
from ratings.queries.tables import ranking_named
from ratings.queries.tallies import Scope

JOB = "export"
# Up to these sizes it takes about a tenth of a second, and is made within the request.
SMALL_SEATS, SMALL_PLAYERS, SMALL_EVENTS = 600, 200, 500
# For a worker to begin, and then to end.
MINUTES_TO_BEGIN, MINUTES_TO_END = 2, 13


@dataclass(frozen=True)
class Export:
    subject: str
    file_format: str
    mode: int | None = None
    season: int | None = None
    rank_by: str = ""
    for_excel: bool = False

    def file(self, league: League) -> IO[bytes]:
        if self.subject == "archive":
            return archive_of(league)
        mode = league.modes.get(pk=self.mode) if self.mode else None
        if mode and self.subject == "games":
            return exporting.games_file(mode, self.file_format, for_excel=self.for_excel)
        scope = Scope(league, mode, league.seasons.get(pk=self.season) if self.season else None)
        return exporting.standings_file(scope, self.file_format, self.rank_by, for_excel=self.for_excel)


def download_games(mode: Mode, file_format: str, *, for_excel: bool = False) -> FileResponse:
    exporting.check_fits(mode, file_format)
    export = Export("games", file_format, mode.pk, for_excel=for_excel)
    return _download(mode.league, export, f"{mode.slug}-games", exporting.has_more_rows(mode, SMALL_SEATS))


def download_standings(
    scope: Scope, file_format: str, rank_by: str = "", *, for_excel: bool = False
) -> FileResponse:
    # It refuses a bad `rank_by`, with a code that a job would lose.
    ranking_named(scope.mode, rank_by)
    mode, season = (each.pk if each else None for each in (scope.mode, scope.season))
    export = Export("standings", file_format, mode, season, rank_by, for_excel)
    name = f"{scope.mode.slug if scope.mode else 'overall'}-standings"
    return _download(scope.league, export, name, scope.league.players.order_by()[SMALL_PLAYERS:].exists())


def download_archive(league: League) -> FileResponse:
    seats = Participation.objects.filter(game__league=league).order_by()
    is_large = seats[SMALL_SEATS:].exists() or league.events.order_by()[SMALL_EVENTS:].exists()
    return _download(league, Export("archive", "json"), str(league.today()), is_large)


def make_file(job: Job, progress: Progress) -> dict[str, Any]:
    with while_reporting(lambda: Export(**job.params).file(job.league), progress) as content:
        return {"file": store_file(job.league, content, lambda: progress(1)).pk}


def _download(league: League, export: Export, name: str, is_large: bool) -> FileResponse:
    return FileResponse(
        _from_a_job(league, export) if is_large else export.file(league),
        as_attachment=True,
        filename=f"{league.slug}-{name}.{export.file_format}",
        content_type=exporting.CONTENT_TYPES.get(export.file_format, "application/json"),
    )


def _from_a_job(league: League, export: Export) -> IO[bytes]:
    """A job from before the league's latest change may lack that change, so another follows it."""
    asked_at = revision_of(league)
    while True:
        job = _ended(request_job(league, JOB, asdict(export), version=str(revision_of(league))))
        if job is None or int(job.version) < asked_at:
            continue
        if job.result and (copy := _copy_of(job.result["file"])):
            return copy
        Job.objects.filter(pk=job.pk).delete()
        if job.error:
            raise Refusal(job.error)


def _ended(job: Job) -> Job | None:
    now = wait_for(job, 60 * MINUTES_TO_BEGIN)
    if now and now.is_waiting and now.attempts:
        now = wait_for(job, 60 * MINUTES_TO_END)
    if now and now.is_waiting:
        raise Conflict("The file is not ready yet. Try again in a few minutes.", code="busy")
    return now


class _Expired(Exception):
    pass


def _copy_of(file_id: int) -> IO[bytes] | None:
    def parts() -> Iterator[bytes]:
        # Its parts go only after its time is up, so within one snapshot they are all there.
        if not StoredFile.objects.filter(pk=file_id, keep_until__gt=timezone.now()).exists():
            raise _Expired
        yield from (bytes(part.data) for part in FilePart.objects.filter(file=file_id).iterator(1))

    try:
        return snapshot_file(parts)
    except _Expired:
        return None
