from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.urls import path

from evenside import importing
from evenside.web.forms import UploadForm
from evenside.web.visits import Visit, league_page, refusals_on
from league.models import Role


@league_page(Role.ORGANIZER)
def upload(request: HttpRequest, visit: Visit) -> HttpResponse:
    form = UploadForm(visit.posted(), request.FILES or None)
    if form.is_valid():
        with refusals_on(form):
            file = form.cleaned_data["file"]
            sheet = importing.read_for(visit.mode, file.read())
            report = importing.store(visit.mode, visit.actor, sheet, file.name)
            for notice in sheet.notices:
                messages.info(request, notice)
            return visit.redirect("leaderboard", message=importing.summary(report))
    return visit.render("league/import.html", form=form)


urlpatterns = [path("import/", upload, name="import")]
