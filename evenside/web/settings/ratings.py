from django import forms
from django.http import HttpRequest, HttpResponse
from django.urls import path

from evenside.web.visits import Visit, league_page, refusals_on
from league.models import Role
from league.services.changes import writing
from ratings.services import configuration
from ratings.systems.registry import SYSTEMS, system_class


def _systems() -> list[tuple[str, str]]:
    return [(name, system_class(name).title) for name in SYSTEMS]


class RatingsForm(forms.Form):
    official_system = forms.ChoiceField(choices=_systems, help_text="It makes the teams and gives the odds.")
    tracked = forms.MultipleChoiceField(
        choices=_systems, required=False, widget=forms.CheckboxSelectMultiple, label="Also keep ratings by"
    )


@league_page(Role.ORGANIZER)
def rating_settings(request: HttpRequest, visit: Visit) -> HttpResponse:
    mode = visit.mode
    tracked = [ladder.system for ladder in mode.ladders.filter(is_official=False)]
    form = RatingsForm(
        visit.posted(), initial={"official_system": mode.rating_settings.official_system, "tracked": tracked}
    )
    if form.is_valid():
        with refusals_on(form), writing(visit.league):
            official, wanted = form.cleaned_data["official_system"], form.cleaned_data["tracked"]
            for system in wanted:
                configuration.track_system(mode, visit.actor, system)
            configuration.update_rating_settings(mode, visit.actor, official_system=official)
            for system in set(tracked) - {official, *wanted}:
                configuration.untrack_system(mode, visit.actor, system)
            return visit.redirect("settings", message="Saved.")
    return visit.render("settings/form.html", form=form, title=f"Ratings of {mode}")


urlpatterns = [path("settings/ratings/", rating_settings, name="rating_settings")]
