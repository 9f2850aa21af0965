"""Seasons, and the honours of those that have ended."""

from datetime import timedelta
from typing import Any

from django.db.models import Max
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from evenside.presenters.chat import chat_text
from evenside.presenters.honours import season_lines
from evenside.web.forms import FieldsOfModel
from evenside.web.paging import page_of
from evenside.web.visits import Visit, league_action, league_page, refusals_on
from league.forms import DayInput
from league.models import League, Role, Season
from league.services import seasons
from matchmaking.cups.queries import champions
from matchmaking.honours.crowning import uncrowned
from matchmaking.honours.queries import honours_of, rolls

SEASONS_A_PAGE, CUPS_SHOWN = 10, 12
USUAL_LENGTH = timedelta(weeks=13)


class SeasonForm(FieldsOfModel):
    class Meta:
        model = Season
        fields = ["name", "starts_on", "ends_on", "rank_by", "widening"]
        widgets = {"starts_on": DayInput, "ends_on": DayInput}
        help_texts = {"rank_by": "", "starts_on": "Games that were played since this day count too."}


@league_page()
def season_list(request: HttpRequest, visit: Visit) -> HttpResponse:
    page = page_of(request, visit.league.seasons.all(), SEASONS_A_PAGE)
    found = rolls(honours_of(visit.league).filter(season__in=page.rows))
    due, entries = uncrowned(visit.league.seasons.all()), []
    for season in page.rows:
        own = [roll for roll in found if roll.season == season]
        link = visit.link_to_share(visit.url("table", season=season.pk, mode="")) if own else ""
        text = "\n".join(
            [f"{chat_text(visit.league.name)}, {chat_text(season.name)}", *season_lines(own, chat_text), link]
        )
        entries.append({"season": season, "rolls": own, "text": text, "is_due": season in due})
    cups_won = champions(visit.league)[:CUPS_SHOWN] if page.number == 1 else ()
    return visit.render("tables/seasons.html", page=page, entries=entries, cups_won=cups_won)


@league_page(Role.ORGANIZER)
def edit_season(request: HttpRequest, visit: Visit, pk: int | None = None) -> HttpResponse:
    season = get_object_or_404(visit.league.seasons.all(), pk=pk) if pk else None
    form = SeasonForm(visit.posted(), instance=season, initial=None if season else _next_season(visit.league))
    ranking: Any = form.fields["rank_by"]
    ranking.choices = [("", "The table's own rule"), *ranking.choices[1:]]
    if form.is_valid():
        with refusals_on(form):
            if season:
                seasons.update_season(season, visit.actor, **form.changes)
            # A second tap finds the season that the first one made.
            elif not visit.league.seasons.filter(**form.cleaned_data).exists():
                seasons.create_season(visit.league, visit.actor, **form.cleaned_data)
            return visit.redirect("seasons", message="Saved.")
    return visit.render("settings/season.html", form=form, season=season, title=season or "New season")


@league_action(Role.ORGANIZER)
def end_season(request: HttpRequest, visit: Visit, pk: int) -> HttpResponse:
    seasons.end_season(get_object_or_404(visit.league.seasons.all(), pk=pk), visit.actor)
    return visit.redirect("seasons")


@league_action(Role.ORGANIZER)
def delete_season(request: HttpRequest, visit: Visit, pk: int) -> HttpResponse:
    seasons.delete_season(get_object_or_404(visit.league.seasons.all(), pk=pk), visit.actor)
    return visit.redirect("seasons", message="The season is gone. Its games stay.")


def _next_season(league: League) -> dict[str, Any]:
    """It follows the last one, or begins today."""
    last_day = league.seasons.aggregate(last=Max("ends_on"))["last"]
    is_near = last_day and abs(last_day - league.today()) < 4 * USUAL_LENGTH
    start = last_day + timedelta(days=1) if is_near else league.today()
    name = f"Season {league.seasons.count() + 1}"
    return {"name": name, "starts_on": start, "ends_on": start + USUAL_LENGTH - timedelta(days=1)}
