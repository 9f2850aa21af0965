"""Planning a night, changing the plan and calling it off."""

from datetime import datetime
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from evenside.web.forms import FieldsOfModel
from evenside.web.nights import find_night
from evenside.web.visits import Visit, league_action, league_page, refusals_on
from league.forms import DayInput
from league.models import Role
from matchmaking.models import Night
from matchmaking.sign_ups import plans


class PlanForm(FieldsOfModel):
    day = forms.DateField(widget=DayInput)
    time = forms.TimeField(widget=forms.TimeInput({"type": "time"}, "%H:%M"))
    weekly = forms.BooleanField(required=False, label="Every week")
    and_later = forms.BooleanField(required=False, label="Make the later weeks like this one")

    class Meta:
        model = Night
        fields = plans.DETAILS
        labels = {"place": "Where", "capacity": "Places"}
        help_texts = {"capacity": "Later answers go on a wait list. Empty, there is room for everyone."}
        widgets = {"note": forms.Textarea({"rows": 2})}

    def __init__(self, visit: Visit, night: Night | None = None) -> None:
        usual = night or visit.mode.nights.exclude(starts_at=None).first()
        initial: dict[str, Any] = {}
        if usual:
            start = timezone.localtime(usual.time)
            initial = {"time": start.time().replace(second=0, microsecond=0), "day": night and start.date()}
        super().__init__(visit.posted(), instance=usual, initial=initial)
        self.fields["time"].help_text = f"In {visit.league.get_time_zone_display()}."
        del self.fields["weekly" if night else "and_later"]
        if night and not night.series_id:
            del self.fields["and_later"]
        for field in self.fields.values():
            # So that only what this organizer changed is stored, and not what another has changed meanwhile.
            field.show_hidden_initial = True
        self.order_fields(["day", "time", "weekly", *plans.DETAILS])

    @property
    def starts_at(self) -> datetime:
        typed = self.cleaned_data
        return datetime.combine(typed["day"], typed["time"], timezone.get_current_timezone())


@league_page(Role.ORGANIZER)
def plan_night(request: HttpRequest, visit: Visit) -> HttpResponse:
    form = PlanForm(visit)
    if form.is_valid():
        with refusals_on(form):
            chosen = {name: form.cleaned_data[name] for name in (*plans.DETAILS, "weekly")}
            night = plans.plan_night(visit.mode, visit.actor, form.starts_at, unless_planned=True, **chosen)
            return visit.redirect("sign_ups", night.pk)
    return visit.render("sign_ups/plan.html", form=form)


@league_page(Role.ORGANIZER)
def change_plan(request: HttpRequest, visit: Visit, pk: int) -> HttpResponse:
    night = find_night(visit, pk)
    form = PlanForm(visit, night)
    if form.is_valid():
        with refusals_on(form):
            changes = form.changes
            if changes.pop("day", None) is not None or "time" in changes:
                changes["starts_at"] = form.starts_at
            changes.pop("time", None)
            plans.change_plan(night, visit.actor, **changes)
            return visit.redirect("sign_ups", pk, message="Saved.")
    return visit.render("sign_ups/plan.html", form=form, night=night)


@league_action(Role.ORGANIZER)
def call_off(request: HttpRequest, visit: Visit, pk: int) -> HttpResponse:
    night = find_night(visit, pk)
    if "back_on" in request.POST:
        plans.put_back_on(night, visit.actor)
    else:
        plans.call_off(night, visit.actor, and_later="and_later" in request.POST)
    return visit.redirect("sign_ups", pk)
