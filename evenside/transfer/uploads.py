"""A file's way from upload through preview to import. A large one is read and stored as a job."""

from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import asdict
from datetime import timedelta
from secrets import token_hex
from typing import Any, TypeVar

from django.db.models import QuerySet
from django.utils import timezone

from evenside.models.imports import Upload
from evenside.transfer import importing
from evenside.transfer.archive.reading import read_archive
from evenside.transfer.archive.restoring import check_empty, restore_into
from league.actors import Actor
from league.errors import Conflict, Refusal
from league.models import Job, League, Mode
from league.services.changes import writing
from league.services.imports import ImportReport
from league.services.players import add_roster
from league.sheets.choices import OPTIONS, Choices
from league.sheets.limits import MAX_BYTES, check_size
from league.sheets.reader import Inspection, inspect_games
from league.sheets.roster import read_roster
from league.sheets.workbook import is_workbook
from league.work.jobs import Progress, part_of, request_job

T = TypeVar("T")

KEEP_UPLOADS_FOR = timedelta(days=1)
# Each may be as large as the limit on files.
MOST_UPLOADS = 10
# Up to these sizes the work takes about a second, and is done within the request.
SMALL_FILE_BYTES = 200_000
SMALL_WORKBOOK_BYTES = 40_000
SMALL_LEAGUE_GAMES = 5000
# The others describe one file, not a layout.
REMEMBERED = {"roles", "has_header", "winning_score", *OPTIONS} - {"repeats"}


def uploads_of(league: League) -> QuerySet[Upload]:
    return league.uploads.defer("data").select_related("job", "mode")


def expired_uploads() -> QuerySet[Upload]:
    return Upload.objects.filter(created_at__lt=timezone.now() - KEEP_UPLOADS_FOR).defer("data")


def add_upload(mode: Mode, actor: Actor, name: str, data: bytes, kind: str = Upload.Kind.GAMES) -> Upload:
    """Keep the file and work out its preview. Nothing in the league changes."""
    check_size(len(data), MAX_BYTES, "bytes")
    league, name = mode.league, "".join(filter(str.isprintable, name))[:200] or "Pasted cells"
    with writing(league):
        oldest = uploads_of(league).filter(report__isnull=True).exclude(job__status=Job.Status.WAITING)
        uploads_of(league).filter(
            pk__in=list(oldest.values_list("pk", flat=True)[MOST_UPLOADS - 1 :])
        ).delete()
        upload = league.uploads.create(mode=mode, kind=kind, name=name, data=data, size=len(data))
    _start(upload, "preview", actor)
    return upload


def change_choices(upload: Upload, actor: Actor, chosen: Mapping[str, Any]) -> Upload:
    """Replace its choices, and read it again."""
    choices = importing.choices_for(upload.mode, chosen)
    with writing(upload.league):
        _check_idle(upload)
        upload.choices, upload.preview, upload.job = _as_chosen(choices), None, None
        upload.save(update_fields=["choices", "preview", "job"])
    _start(upload, "preview", actor)
    return upload


def confirm_upload(upload: Upload, actor: Actor) -> Upload:
    """Import it as previewed. Confirming again changes nothing."""
    _reload(upload)
    if upload.status in ("storing", "imported"):
        return upload
    if upload.status != "ready":
        raise Conflict("This file cannot be imported yet. Its preview says why.", code="not_ready")
    _start(upload, "import", actor)
    return upload


def discard_upload(upload: Upload) -> None:
    with writing(upload.league):
        _reload(upload)
        if upload.status == "storing":
            raise Conflict("This file is being imported. You can undo that when it ends.", code="busy")
        upload.delete()


def run_step(upload: Upload, step: str, actor: Actor, progress: Progress = lambda share: None) -> None:
    """It may be run twice."""
    if upload.report is not None:
        return
    if step == "import":
        _import(upload, actor, progress)
        return
    try:
        preview = _preview(upload, progress)
    except Refusal as refusal:
        problems = refusal.message.splitlines()
        preview = {"is_ready": False, "problems": problems, "problem_count": len(problems)}
    _update(upload, preview=preview, choices=upload.choices, fingerprint=upload.fingerprint)


def _start(upload: Upload, step: str, actor: Actor) -> None:
    small = (
        SMALL_WORKBOOK_BYTES if upload.size <= SMALL_FILE_BYTES and _is_zipped(upload) else SMALL_FILE_BYTES
    )
    if upload.size <= small and not upload.mode.games.order_by()[SMALL_LEAGUE_GAMES:].exists():
        run_step(upload, step, actor)
    else:
        params = {
            "upload": upload.pk,
            "step": step,
            "actor": actor.name,
            "user": actor.user and actor.user.pk,
        }
        _update(upload, job=request_job(upload.league, "upload", params, version=token_hex(8)))
    _reload(upload)


def _is_zipped(upload: Upload) -> bool:
    return is_workbook(bytes(upload.data))


def _preview(upload: Upload, progress: Progress) -> dict[str, Any]:
    data = bytes(upload.data)
    if upload.kind == Upload.Kind.ROSTER:
        return importing.preview_roster(upload.league, read_roster(data))
    if upload.kind == Upload.Kind.ARCHIVE:
        archive = _while_reporting(lambda: read_archive(data), progress)
        check_empty(upload.league)
        return {
            "is_ready": True,
            "to_add": archive.games,
            "new_player_count": archive.players,
            "notices": archive.notices,
        }
    choices, inspection = _examine(upload, progress)
    if not upload.fingerprint:
        upload.fingerprint = inspection.fingerprint
        if remembered := upload.league.remembered_choices.filter(fingerprint=upload.fingerprint).first():
            upload.choices = remembered.choices
            choices, inspection = _examine(upload, progress)
            preview = importing.preview_games(upload.mode, inspection, choices, progress)
            preview["notices"].insert(
                0, "Your choices for the last file with these headings were used again."
            )
            return preview
    return importing.preview_games(upload.mode, inspection, choices, progress)


def _examine(upload: Upload, progress: Progress) -> tuple[Choices, Inspection]:
    data, choices = bytes(upload.data), importing.choices_for(upload.mode, upload.choices)
    inspection = _while_reporting(lambda: inspect_games(data, choices), progress)
    return choices, importing.checked_against(upload.mode, inspection, choices)


def _import(upload: Upload, actor: Actor, progress: Progress) -> None:
    league = upload.league

    def finish(report: ImportReport) -> None:
        # In the import's own transaction, so that two clicks at once import once.
        if not league.uploads.filter(pk=upload.pk, report__isnull=True).update(
            report=asdict(report), data=b""
        ):
            raise Conflict("This file has been imported or discarded meanwhile.", code="not_ready")
        if remembered := {name: value for name, value in upload.choices.items() if name in REMEMBERED}:
            league.remembered_choices.update_or_create(
                fingerprint=upload.fingerprint, defaults={"choices": remembered}
            )
        else:
            league.remembered_choices.filter(fingerprint=upload.fingerprint).delete()

    if upload.kind == Upload.Kind.GAMES:
        choices, inspection = _examine(upload, part_of(progress, 0, 2))
        importing.store(upload.mode, actor, inspection, choices, upload.name, part_of(progress, 1, 2), finish)
    elif upload.kind == Upload.Kind.ROSTER:
        with writing(league):
            added, known = add_roster(league, actor, read_roster(bytes(upload.data)).entries)
            finish(ImportReport(0, known, added))
    else:
        data = bytes(upload.data)
        archive = _while_reporting(lambda: read_archive(data), progress)
        with writing(league):
            restore_into(league, actor, archive, progress)
            finish(ImportReport(archive.games, 0, archive.players))


def _while_reporting(read: Callable[[], T], progress: Progress) -> T:
    """A reader cannot say how far it has come, and a job that stays silent is taken for dead."""
    with ThreadPoolExecutor(1) as pool:
        reading = pool.submit(read)
        while wait([reading], timeout=1).not_done:
            progress(0)
        return reading.result()


def _as_chosen(choices: Choices) -> dict[str, Any]:
    usual = Choices(high_score_wins=choices.high_score_wins).to_json()
    return {name: value for name, value in choices.to_json().items() if value != usual[name]}


def _update(upload: Upload, **values: Any) -> None:
    Upload.objects.filter(pk=upload.pk).update(**values)


def _reload(upload: Upload) -> None:
    try:
        upload.refresh_from_db(fields=["choices", "preview", "report", "job"])
    except Upload.DoesNotExist:
        raise Conflict("This file has been discarded. Upload it again.", code="upload_gone") from None


def _check_idle(upload: Upload) -> None:
    _reload(upload)
    if upload.report is not None:
        raise Conflict("This file has been imported already.", code="already_imported")
    if upload.is_busy:
        raise Conflict("This file is still being worked on. Try again when that ends.", code="busy")
