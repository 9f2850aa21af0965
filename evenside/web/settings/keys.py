from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.cache import never_cache

from evenside.web.forms import KeyForm
from evenside.web.secrets import redirect_to_secret, render_with_secret
from evenside.web.visits import Visit, league_action, league_page, refusals_on
from league.models import Role
from league.services import keys


@never_cache
@league_page(Role.ORGANIZER)
def key_list(request: HttpRequest, visit: Visit) -> HttpResponse:
    form = KeyForm(visit.posted())
    if form.is_valid():
        with refusals_on(form):
            return redirect_to_secret(
                visit,
                "keys",
                lambda: keys.create_api_key(visit.league, visit.actor, **form.cleaned_data)[1],
                "Copy this key now. It will not be shown again.",
            )
    return render_with_secret(visit, "settings/keys.html", form=form, keys=visit.league.api_keys.all())


@league_action(Role.ORGANIZER)
def revoke_key(request: HttpRequest, visit: Visit, pk: int) -> HttpResponse:
    key = get_object_or_404(visit.league.api_keys.all(), pk=pk)
    keys.revoke_api_key(key, visit.actor)
    return visit.redirect("keys", message=f"Revoked {key.name}.")
