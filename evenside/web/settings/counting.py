"""What a mode counts for each player."""

from django import forms
from django.http import HttpRequest, HttpResponse

from evenside.web.visits import Visit, league_page
from league.errors import Refusal
from league.models import Role
from league.names import name_key
from league.queries.games import stats_in_use
from league.services import stats
from league.services.leagues import MAX_STAT_NAME_LENGTH
from ratings.sbipr.notation import read_name

SUGGESTIONS = ("goals", "assists", "saves", "kills", "deaths", "aces")


class NewStatForm(forms.Form):
    name = forms.CharField(label="Something else", max_length=MAX_STAT_NAME_LENGTH)


@league_page(Role.ORGANIZER)
def stat_settings(request: HttpRequest, visit: Visit) -> HttpResponse:
    mode, posted = visit.mode, request.POST
    if "remove" in posted:
        stats.stop_counting(mode, visit.actor, posted["remove"])
        return visit.redirect("stat_settings")
    if "move" in posted:
        stats.move_stat(mode, visit.actor, posted["move"], before=posted.get("before", ""))
        return visit.redirect("stat_settings")
    form, counted = NewStatForm(visit.posted()), set(map(name_key, mode.stat_names))
    if form.is_valid():
        name = form.cleaned_data["name"]
        try:
            # Spelt as a sheet's heading and a grade's recipe would be, so that all three mean one stat.
            stats.count_stat(mode, visit.actor, name if name_key(name) in counted else read_name(name))
            return visit.redirect("stat_settings")
        except Refusal as refusal:
            form.add_error("name", refusal.message)
    return visit.render(
        "ratings/counting.html",
        form=form,
        rows=list(zip(mode.stat_names, ["", *mode.stat_names], strict=False)),
        in_use=stats_in_use(mode),
        suggestions=[name for name in SUGGESTIONS if name not in counted],
    )
