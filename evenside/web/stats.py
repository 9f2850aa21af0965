"""Everyone's grade, what was left out of the stats, and a suggested grade for a newcomer."""

from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse

from evenside.web.paging import page_of
from evenside.web.visits import Visit, league_page, refusals_on
from league.models import Role
from ratings.queries import stats
from ratings.queries.constants import SBIPR
from ratings.queries.ladders import tracked_ladder
from ratings.sbipr.grades import GRADES

ROWS_A_PAGE = 50


class NewcomerForm(forms.Form):
    games = forms.IntegerField(min_value=1, help_text="How many games the totals cover.")

    def __init__(self, data: Any, names: list[str]) -> None:
        super().__init__(data)
        # A prefix, since a stat may share its name with something else in the address, such as the mode.
        self.fields |= {
            f"stat_{name}": forms.FloatField(required=False, label=name.replace("_", " ").capitalize())
            for name in names
        }

    def totals(self) -> dict[str, float]:
        return {
            name.removeprefix("stat_"): value
            for name, value in self.cleaned_data.items()
            if value is not None
        }

    def stat_fields(self) -> list[forms.BoundField]:
        return list(self)[1:]


@league_page()
def stats_page(request: HttpRequest, visit: Visit) -> HttpResponse:
    ladder = visit.mode.ladders.filter(system=SBIPR).first()
    if ladder is None:
        return visit.render("ratings/stats.html")
    page = page_of(request, stats.best_first(ladder), ROWS_A_PAGE)
    return visit.render(
        "ratings/stats.html",
        page=page,
        rows=stats.graded(visit.mode, page.rows),
        recipe=stats.published_recipe(ladder),
        report=stats.stats_report(visit.mode),
    )


@league_page(Role.PLAYER)
def suggest_grade(request: HttpRequest, visit: Visit) -> HttpResponse:
    recipe = stats.published_recipe(tracked_ladder(visit.mode, SBIPR))
    names = [name for name in recipe.weighed_stats if name == "wins" or name in visit.mode.stat_names]
    form, report = NewcomerForm(request.GET if "games" in request.GET else None, names), None
    if form.is_valid():
        with refusals_on(form):
            report = stats.grade_suggestion(visit.mode, form.totals())
    return visit.render("ratings/suggest_grade.html", form=form, report=report, grades=GRADES)
