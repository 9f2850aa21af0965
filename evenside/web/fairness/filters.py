"""The season and dates that the pages share, and the report that they select."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from django import forms
from django.http import HttpResponse

from evenside.web.visits import Visit, refusals_on
from league.forms import DayInput
from league.work.kept import KeptReport
from matchmaking.fairness import tables
from matchmaking.fairness.reports import history_report
from matchmaking.fairness.scope import Scope, find_scope


class Tab(NamedTuple):
    # The route's.
    name: str
    title: str
    url: str
    # What a page that lies one step deeper answers.
    question: str = ""


class ScopeForm(forms.Form):
    season = forms.TypedChoiceField(required=False, coerce=int, empty_value=None)
    since = forms.DateField(label="From", required=False, widget=DayInput)
    until = forms.DateField(label="To", required=False, widget=DayInput)


class Selection:
    """`report` is None, and `data` empty, where the filters were refused."""

    def __init__(self, visit: Visit, kind: str) -> None:
        self.visit, self.scope = visit, Scope(visit.mode)
        self.report: KeptReport | None = None
        self.seasons = dict(visit.league.seasons.values_list("pk", "name"))
        self.form = form = ScopeForm(visit.request.GET)
        form.fields["season"].choices = [("", "All time"), *self.seasons.items()]  # type: ignore[attr-defined]
        if form.is_valid():
            with refusals_on(form):
                self.scope = find_scope(visit.mode, **form.cleaned_data)
                self.report = history_report(kind, self.scope, is_member=visit.is_member)
        self.query = {name: value for name, value in form.cleaned_data.items() if value and self.report}
        self.data: Any = self.report.result if self.report else None

    @property
    def words(self) -> str:
        """Such as "Spring, from 1 Mar 2025"; empty for the whole history."""
        parts = [self.seasons[self.query["season"]]] if "season" in self.query else []
        for word, name in (("from", "since"), ("to", "until")):
            if day := self.query.get(name):
                parts.append(f"{word} {day.day} {day:%b %Y}")
        return " ".join(parts)

    def url(self, name: str, *args: object, **query: object) -> str:
        return self.visit.url(name, *args, **self.query, **query)

    def render(self, template: str, **context: Any) -> HttpResponse:
        tabs = sub_navigation(self.visit, self.query)
        return self.visit.render(template, selection=self, report=self.report, tabs=tabs, **context)


def sub_navigation(visit: Visit, query: dict[str, Any]) -> dict[str, list[Tab]]:
    return {
        "front": [
            Tab("fairness", "Verdict", visit.url("fairness", **query)),
            Tab("players_fairness", "Players", visit.url("players_fairness", **query)),
        ],
        "deeper": [
            Tab("network", "Network", visit.url("network", **query), "Who meets whom?"),
            Tab("simulator", "Simulator", visit.url("simulator"), "What would other ratings or teams do?"),
        ],
    }


def wanted_table(visit: Visit, data: Any, names: Sequence[str]) -> str | None:
    """The table that `?csv=` asks for. Until there is a report, the page answers with its progress."""
    name = visit.request.GET.get("csv")
    return tables.chosen(name, names) if name and data else None
