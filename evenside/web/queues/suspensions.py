from datetime import timedelta

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils import timezone

from evenside.web.visits import Visit, league_page, refusals_on
from league.models import Role
from matchmaking.queues.suspensions import suspend, until_when

HOURS = {1: "An hour", 24: "A day", 72: "Three days", 168: "A week", 720: "30 days"}


class SuspensionForm(forms.Form):
    hours = forms.TypedChoiceField(label="For", choices=HOURS, coerce=int, initial=24)
    suspended_until = forms.DateTimeField(
        label="Or until", required=False, widget=forms.DateTimeInput({"type": "datetime-local"})
    )
    suspension_reason = forms.CharField(
        label="Reason", required=False, max_length=200, help_text="Only they and the organizers see it."
    )

    def clean_suspended_until(self) -> object:
        if (until := self.cleaned_data["suspended_until"]) and until <= timezone.now():
            raise forms.ValidationError("That time has passed.")
        return until


@league_page(Role.ORGANIZER)
def suspend_player(request: HttpRequest, visit: Visit, pk: int) -> HttpResponse:
    player = get_object_or_404(visit.league.players.all(), pk=pk)
    if "lift" in request.POST:
        suspend(player, visit.actor, None)
        return visit.redirect("player", pk, message=f"{player.name} may queue again.")
    initial = {"suspension_reason": player.suspension_reason} if player.is_suspended else {}
    form = SuspensionForm(visit.posted(), initial=initial)
    if form.is_valid():
        with refusals_on(form):
            typed = form.cleaned_data
            until = typed["suspended_until"] or timezone.now() + timedelta(hours=typed["hours"])
            suspend(visit.league.players.get(pk=pk), visit.actor, until, typed["suspension_reason"])
            player.refresh_from_db()
            return visit.redirect("player", pk, message=f"{player.name} cannot queue {until_when(player)}.")
    return visit.render("queues/suspend.html", player=player, form=form)
