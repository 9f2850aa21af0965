from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse

from evenside.hosting.addresses import absolute
from evenside.models.imports import Upload
from evenside.transfer import game_servers, importing, uploads
from evenside.web.import_forms import ChoicesForm, StatsForm, UploadForm
from evenside.web.paging import page_of
from evenside.web.visits import Visit, league_action, league_page, refusals_on
from league.models import Role
from league.queries.imports import past_imports
from league.services.imports import ImportReport
from league.sheets.servers import MAX_CSV_BYTES


@league_page(Role.ORGANIZER)
def import_page(request: HttpRequest, visit: Visit) -> HttpResponse:
    form = UploadForm(visit.posted(), request.FILES or None)
    if form.is_valid():
        with refusals_on(form):
            upload = uploads.add_upload(visit.mode, visit.actor, *form.content(), form.cleaned_data["kind"])
            return visit.redirect("upload", upload.pk)
    return visit.render(
        "league/import.html",
        form=form,
        unfinished=uploads.uploads_of(visit.league).filter(report__isnull=True),
        page=page_of(request, past_imports(visit.league), 20),
        server_url=absolute(request, reverse("api:server-event-list", args=[visit.league.slug])),
    )


@league_page(Role.ORGANIZER)
def upload_page(request: HttpRequest, visit: Visit, pk: int) -> HttpResponse:
    upload = get_object_or_404(uploads.uploads_of(visit.league), pk=pk)
    form = ChoicesForm(upload, visit.posted())
    if request.method == "POST":
        if upload.status == "reading":
            messages.warning(request, "That was not applied: the file is being read with other choices.")
        if upload.is_busy or upload.report or _apply(visit, upload, form):
            return visit.redirect("upload", pk)
    elif request.headers.get("HX-Trigger") == "live" and not upload.is_busy:
        return HttpResponse(status=204, headers={"HX-Refresh": "true"})
    report = upload.report and ImportReport(**upload.report)
    summary = report and importing.summary(report, of_games=upload.kind != Upload.Kind.ROSTER)
    return visit.render(
        "imports/upload.html", upload=upload, preview=upload.preview, form=form, summary=summary
    )


def _apply(visit: Visit, upload: Upload, form: ChoicesForm) -> bool:
    """What is imported is what was previewed, so a changed choice leads to a new preview first."""
    if not form.is_valid():
        return False
    seen, is_import = form.cleaned_data["seen"], "import" in visit.request.POST
    chosen = form.chosen()
    if chosen == upload.choices and not form.offered and not form.resolved:
        # On a slow line Import follows one's own ticks. They are all that the new preview has to say.
        seen = ""
    if is_import and (chosen == upload.choices or seen not in ("", upload.seen)):
        # A refusal leads back to the preview as it now is, and not to this form's older ticks.
        uploads.confirm_upload(upload, visit.actor, seen)
        return True
    with refusals_on(form):
        uploads.change_choices(upload, visit.actor, chosen)
        if is_import:
            message = (
                "Nothing was imported yet, because you changed a choice. Check the new preview, then import."
            )
            messages.warning(visit.request, message)
        return True
    return False


@league_action(Role.ORGANIZER)
def discard(request: HttpRequest, visit: Visit, pk: int) -> HttpResponse:
    uploads.discard_upload(get_object_or_404(uploads.uploads_of(visit.league), pk=pk))
    return visit.redirect("import", message="The file was discarded.")


@league_action(Role.ORGANIZER)
def undo(request: HttpRequest, visit: Visit, pk: int) -> HttpResponse:
    if visit.league.events.filter(action="import.undone", subject_id=pk).exists():
        return visit.redirect("import", message="This import has been undone already.")
    batch = get_object_or_404(visit.league.imports.all(), pk=pk)
    return visit.redirect("import", message=importing.undo_summary(batch, importing.undo(batch, visit.actor)))


@league_page(Role.ORGANIZER)
def attach_stats(request: HttpRequest, visit: Visit, pk: int) -> HttpResponse:
    game = get_object_or_404(visit.league.games.visible(), pk=pk)
    form = StatsForm(visit.posted(), request.FILES or None)
    if form.is_valid():
        with refusals_on(form):
            data = form.cleaned_data["file"].read(MAX_CSV_BYTES + 1)
            for notice in game_servers.attach_stats(game, visit.actor, data):
                messages.info(request, notice)
            return visit.redirect("game", pk, message="The stats were added.")
    return visit.render("imports/attach_stats.html", game=game, form=form)
