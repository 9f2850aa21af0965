from django.contrib import messages
from django.db.models import Count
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
from league.services.imports import ImportReport
from league.sheets.servers import MAX_CSV_BYTES


@league_page(Role.ORGANIZER)
def import_page(request: HttpRequest, visit: Visit) -> HttpResponse:
    form = UploadForm(visit.posted(), request.FILES or None)
    if form.is_valid():
        with refusals_on(form):
            upload = uploads.add_upload(visit.mode, visit.actor, *form.content(), form.cleaned_data["kind"])
            return visit.redirect("upload", upload.pk)
    batches = visit.league.imports.filter(is_staged=False).select_related("mode")
    return visit.render(
        "league/import.html",
        form=form,
        unfinished=uploads.uploads_of(visit.league).filter(report__isnull=True),
        page=page_of(request, batches.annotate(game_count=Count("games")).order_by("-id"), 20),
        server_url=absolute(request, reverse("api:server-event-list", args=[visit.league.slug])),
    )


@league_page(Role.ORGANIZER)
def upload_page(request: HttpRequest, visit: Visit, pk: int) -> HttpResponse:
    upload = get_object_or_404(uploads.uploads_of(visit.league), pk=pk)
    form = ChoicesForm(upload, visit.posted())
    if request.method == "POST":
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
    if form.is_valid():
        with refusals_on(form):
            if form.chosen() != upload.choices or "import" not in visit.request.POST:
                uploads.change_choices(upload, visit.actor, form.chosen())
            else:
                uploads.confirm_upload(upload, visit.actor)
            return True
    return False


@league_action(Role.ORGANIZER)
def discard(request: HttpRequest, visit: Visit, pk: int) -> HttpResponse:
    uploads.discard_upload(get_object_or_404(uploads.uploads_of(visit.league), pk=pk))
    return visit.redirect("import", message="The file was discarded.")


@league_action(Role.ORGANIZER)
def undo(request: HttpRequest, visit: Visit, pk: int) -> HttpResponse:
    batch = get_object_or_404(visit.league.imports.all(), pk=pk)
    games = importing.counted(importing.undo(batch, visit.actor), "game")
    return visit.redirect("import", message=f"Took out {games} from {batch.name}.")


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
