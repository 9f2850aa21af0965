"""What a player's edit page can do beyond changing their details."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from evenside.tidying import aliases, anonymising, merging
from evenside.web.visits import Visit, league_action, league_page, refusals_on
from league.errors import Conflict
from league.models import Role
from league.queries.players import find_player

# Anyone else is found by typing their whole name.
NAMES_SUGGESTED = 2000


class MergeForm(forms.Form):
    into = forms.CharField(
        label="The player who stays", widget=forms.TextInput({"list": "others", "autocomplete": "off"})
    )


@league_action(Role.ORGANIZER)
def change_aliases(request: HttpRequest, visit: Visit, pk: int) -> HttpResponse:
    player = get_object_or_404(visit.league.players.all(), pk=pk)
    if "remove" in request.POST:
        aliases.remove_alias(player, visit.actor, request.POST["remove"])
    else:
        aliases.add_alias(player, visit.actor, request.POST.get("alias", ""))
    return visit.redirect("edit_player", pk, message="Saved.")


@league_page(Role.ORGANIZER)
def merge(request: HttpRequest, visit: Visit, pk: int) -> HttpResponse:
    """It cannot be undone, so a page says first what will happen."""
    player = get_object_or_404(visit.league.players.all(), pk=pk)
    form = MergeForm(visit.posted() or (request.GET if "into" in request.GET else None))
    kept = None
    if form.is_valid():
        with refusals_on(form):
            found = find_player(visit.league, form.cleaned_data["into"], field="into")
            if request.method == "POST":
                merging.merge_players(player, found, visit.actor)
                return visit.redirect("player", found.pk, message=f"{player.name} is now {found.name}.")
            merging.check_mergeable(player, found)
            kept = found
    others = visit.league.players.exclude(pk=pk).values_list("name", flat=True)[:NAMES_SUGGESTED]
    games = visit.league.games.confirmed().filter(participations__player=player).count()
    return visit.render("imports/merge.html", player=player, form=form, kept=kept, others=others, games=games)


@league_page(Role.ORGANIZER)
def anonymise(request: HttpRequest, visit: Visit, pk: int) -> HttpResponse:
    player = get_object_or_404(visit.league.players.all(), pk=pk)
    replace, keep = request.POST.getlist("replace"), request.POST.getlist("keep")
    if request.method == "POST":
        try:
            anonymising.anonymise_player(player, visit.actor, replace=replace, keep=keep)
            return visit.redirect("player", pk, message=f"They are now {player.name}.")
        except Conflict as conflict:
            # The page comes again with its ticks.
            messages.error(request, conflict.message)
    mentions = anonymising.mentions_of(player)
    return visit.render(
        "league/anonymise.html",
        player=player,
        doubtful=[mention for mention in mentions if not mention.is_sure],
        sure=[mention for mention in mentions if mention.is_sure],
        ticked={*replace, *keep},
    )
