"""A file's way from upload through preview to import. A large one is read and stored as a job."""

from collections.abc import Mapping
from dataclasses import asdict
from datetime import timedelta
from functools import partial
from io import BytesIO
from secrets import token_hex
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone

from evenside.models.imports import Upload
from evenside.transfer import importing, previews
from evenside.transfer.archive.reading import read_archive
from evenside.transfer.archive.restoring import check_empty, restore_into
from evenside.transfer.files import store_file
from league.actors import Actor
from league.errors import Conflict, Refusal
from league.models import Job, League, Mode
from league.services.changes import writing
from league.services.import_plans import Plan
from league.services.imports import ImportReport
from league.services.players import batch_name
from league.services.roster import add_roster
from league.sheets.choices import OPTIONS, Choices
from league.sheets.limits import MAX_BYTES, check_size
from league.sheets.reader import Inspection, inspect_games
from league.sheets.roster import Roster, read_roster
from league.sheets.workbook import is_workbook
from league.work.jobs import Progress, part_of, request_job, while_reporting

KEEP_UPLOADS_FOR = timedelta(days=1)
# Each may be as large as the limit on files.
MOST_UPLOADS = 10
# Up to these sizes the work takes about a tenth of a second, and is done within the request.
SMALL_FILE_BYTES, SMALL_WORKBOOK_BYTES, SMALL_LEAGUE_GAMES = 16_000, 8000, 300
# Up to this it takes seconds, and need not wait behind reports.
PROMPT_FILE_BYTES = 250_000
JOB, PROMPT_JOB = "upload", "small_upload"
# The others describe one file, not a layout.
_OF_ONE_FILE = {"repeats", "doubtful_rows", "odd_names", "unreadable"}
REMEMBERED = {"roles", "has_header", "winning_score", "players_in", "result_in", *OPTIONS} - _OF_ONE_FILE
# After one of these refusals of an import, its preview is no longer true.
_MOVED_ON = ("preview_outdated", "open_question", "bad_sheet", "edited_meanwhile", "mode_has_scores")


def uploads_of(league: League) -> QuerySet[Upload]:
    return league.uploads.select_related("job", "mode")


def expired_uploads() -> QuerySet[Upload]:
    return Upload.objects.filter(created_at__lt=timezone.now() - KEEP_UPLOADS_FOR)


def add_upload(mode: Mode, actor: Actor, name: str, data: bytes, kind: str = Upload.Kind.GAMES) -> Upload:
    """Keep the file and work out its preview. Nothing in the league changes."""
    check_size(len(data), MAX_BYTES, "bytes")
    league, name = mode.league, batch_name(name) or "Pasted cells"
    if importing.is_archive(data):
        kind = Upload.Kind.ARCHIVE
    upload = Upload(league=league, mode=mode, kind=kind, name=name, size=len(data))
    upload.data = data
    # Both come before `writing`, after which a door may keep the lock until it has answered.
    if is_small := _is_small(upload):
        _work_out_preview(upload)
    upload.file = store_file(league, BytesIO(data))
    with writing(league):
        oldest = uploads_of(league).filter(report__isnull=True).exclude(job__status=Job.Status.WAITING)
        uploads_of(league).filter(
            pk__in=list(oldest.values_list("pk", flat=True)[MOST_UPLOADS - 1 :])
        ).delete()
        upload.save()
        league.files.filter(upload=upload).update(keep_until=timezone.now())
        if not is_small:
            _request(upload, "preview", actor)
    _reload(upload)
    return upload


def change_choices(upload: Upload, actor: Actor, chosen: Mapping[str, Any]) -> Upload:
    """Replace its choices, and read it again."""
    choices = importing.choices_for(upload.mode, chosen)
    with writing(upload.league):
        _check_idle(upload)
        upload.choices, upload.preview, upload.job = _as_chosen(choices, chosen), None, None
        upload.save(update_fields=["choices", "preview", "job"])
    _start(upload, "preview", actor)
    return upload


def confirm_upload(upload: Upload, actor: Actor, seen: str = "") -> Upload:
    """Import it as previewed. `seen` says which preview was shown. Confirming again changes nothing."""
    _reload(upload)
    if upload.status in ("storing", "imported"):
        return upload
    if seen and seen != upload.seen:
        raise _outdated()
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
    if step == "preview":
        _keep_preview(upload, progress)
        return
    try:
        _import(upload, actor, progress)
    except Refusal as refusal:
        if refusal.code in _MOVED_ON:
            _keep_preview(upload, progress)
        raise


def _keep_preview(upload: Upload, progress: Progress) -> None:
    _work_out_preview(upload, progress)
    _update(upload, **{name: getattr(upload, name) for name in ("preview", "choices", "fingerprint", "kind")})


def _work_out_preview(upload: Upload, progress: Progress = lambda share: None) -> None:
    try:
        preview = _preview(upload, progress)
    except Refusal as refusal:
        problems = refusal.message.splitlines()
        preview = {"is_ready": False, "problems": problems, "problem_count": len(problems)}
    upload.preview = preview | {"seen": previews.digest_of([upload.choices, preview])}


def _start(upload: Upload, step: str, actor: Actor) -> None:
    # A restored league replaces the one that the request is about.
    if _is_small(upload) and (step, upload.kind) != ("import", Upload.Kind.ARCHIVE):
        run_step(upload, step, actor)
    else:
        seen = upload.seen
        with writing(upload.league):
            # The job reads the choices later, and nobody can change them once it is there.
            _reload(upload)
            if step == "import" and upload.seen != seen:
                raise _outdated()
            if not upload.is_busy:
                _request(upload, step, actor)
    _reload(upload)


def _is_small(upload: Upload) -> bool:
    return (
        upload.size <= SMALL_FILE_BYTES
        and (upload.size <= SMALL_WORKBOOK_BYTES or not is_workbook(upload.data))
        and not upload.mode.games.order_by()[SMALL_LEAGUE_GAMES:].exists()
    )


def _request(upload: Upload, step: str, actor: Actor) -> None:
    params = {"upload": upload.pk, "step": step, "actor": actor.name, "user": actor.user and actor.user.pk}
    kind = PROMPT_JOB if upload.size <= PROMPT_FILE_BYTES else JOB
    _update(upload, job=request_job(upload.league, kind, params, version=token_hex(8)))


def _roster(upload: Upload) -> Roster:
    """An alias stands for itself here, since the preview asks whether it is someone new."""
    names = dict(upload.league.aliases.values_list("key", "name"))
    return read_roster(upload.data, names | dict(upload.league.players.values_list("key", "name")))


def _preview(upload: Upload, progress: Progress) -> dict[str, Any]:
    data = upload.data
    if upload.kind == Upload.Kind.ROSTER:
        choices = importing.choices_for(upload.mode, upload.choices)
        return previews.preview_roster(upload.league, _roster(upload), choices)
    if upload.kind == Upload.Kind.ARCHIVE and not importing.is_archive(data) and _has_games(upload, progress):
        upload.kind = Upload.Kind.GAMES
    if upload.kind == Upload.Kind.ARCHIVE:
        archive = while_reporting(lambda: read_archive(data), progress)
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
            preview = previews.preview_games(upload.mode, inspection, choices, progress)
            preview["notices"].insert(
                0, "Your choices for the last file with these headings were used again."
            )
            return preview
    return previews.preview_games(upload.mode, inspection, choices, progress)


def _has_games(upload: Upload, progress: Progress) -> bool:
    try:
        return bool(_examine(upload, progress)[1].sheet.games)
    except Refusal:
        return False


def _examine(upload: Upload, progress: Progress) -> tuple[Choices, Inspection]:
    data, choices = upload.data, importing.choices_for(upload.mode, upload.choices)
    inspection = while_reporting(lambda: inspect_games(data, choices), progress)
    return choices, importing.checked_against(upload.mode, inspection, choices)


def _import(upload: Upload, actor: Actor, progress: Progress) -> None:
    league = upload.league

    def finish(report: ImportReport) -> None:
        # In the import's own transaction, so that two clicks at once import once.
        if not league.uploads.filter(pk=upload.pk, report__isnull=True).update(
            report=asdict(report), file=None
        ):
            raise Conflict("This file has been imported or discarded meanwhile.", code="not_ready")

    def check(outcome: Mapping[str, Any]) -> None:
        """The league may have changed since the preview. Only having less to add is no surprise."""
        shown = upload.preview or {}
        if outcome["basis"] != shown.get("basis") or outcome["to_add"] > shown["to_add"]:
            raise _outdated()

    if upload.kind == Upload.Kind.GAMES:
        choices, inspection = _examine(upload, part_of(progress, 0, 2))

        def check_plan(plan: Plan) -> None:
            check(previews.outcome_of(upload.mode, inspection, choices, plan))

        def finish_games(report: ImportReport) -> None:
            finish(report)
            _remember_choices(upload)

        storing = part_of(progress, 1, 2)
        importing.store(
            upload.mode, actor, inspection, choices, upload.name, storing, finish_games, check_plan
        )
    elif upload.kind == Upload.Kind.ROSTER:
        roster, choices = _roster(upload), importing.choices_for(upload.mode, upload.choices)
        add_roster(
            league,
            actor,
            roster.entries,
            name=upload.name,
            new_people=choices.new_people,
            on_lock=lambda: check(previews.preview_roster(league, roster, choices)),
            on_stored=lambda added, known: finish(ImportReport(0, known, added)),
        )
    else:
        archive = while_reporting(partial(read_archive, upload.data), progress)
        report = ImportReport(archive.games, 0, archive.players)
        restore_into(league, actor, archive, progress, on_shown=lambda: finish(report))


def _remember_choices(upload: Upload) -> None:
    habits = upload.league.remembered_choices
    remembered = {name: value for name, value in upload.choices.items() if name in REMEMBERED}
    # Without headings, two files of one shape need have nothing else in common.
    if remembered and any(column["heading"] for column in (upload.preview or {}).get("columns", ())):
        habits.update_or_create(fingerprint=upload.fingerprint, defaults={"choices": remembered})
    else:
        habits.filter(fingerprint=upload.fingerprint).delete()


def _outdated() -> Conflict:
    message = "Nothing was imported, because the preview has changed. Look at it again, then import."
    return Conflict(message, code="preview_outdated")


def _as_chosen(choices: Choices, chosen: Mapping[str, Any]) -> dict[str, Any]:
    """Which score wins is kept even if it is as usual, since it may be the answer to a question."""
    usual = Choices().to_json() | {"high_score_wins": None}
    given = {name: value for name, value in choices.to_json().items() if name in chosen}
    return {name: value for name, value in given.items() if value != usual[name]}


def _update(upload: Upload, **values: Any) -> None:
    Upload.objects.filter(pk=upload.pk).update(**values)


def _reload(upload: Upload) -> None:
    try:
        upload.refresh_from_db(fields=["league", "mode", "kind", "choices", "preview", "report", "job"])
    except Upload.DoesNotExist:
        raise Conflict("This file has been discarded. Upload it again.", code="upload_gone") from None


def _check_idle(upload: Upload) -> None:
    _reload(upload)
    if upload.report is not None:
        raise Conflict("This file has been imported already.", code="already_imported")
    if upload.is_busy:
        raise Conflict("This file is still being worked on. Try again when that ends.", code="busy")
