"""Who is in which tier, and naming the tiers."""

from django.db.models import OuterRef, Prefetch, Subquery, prefetch_related_objects
from django.http import HttpRequest, HttpResponse

from evenside.web.visits import Visit, league_page
from league.errors import Refusal
from league.models import Role
from league.numbers import format_number
from league.sheets.details import number_in
from ratings.models import RatingSettings, TierPlace
from ratings.queries.tiers import margin_of, tiers_in, usual_tiers
from ratings.services.tiers import MOST_TIERS, set_tiers

NAMES_A_TIER = 60


@league_page()
def tier_list(request: HttpRequest, visit: Visit) -> HttpResponse:
    rating = Subquery(visit.ladder.ratings.filter(player=OuterRef("player")).values("rating"))
    places = TierPlace.objects.select_related("player").annotate(rating=rating).order_by("-rating")
    tiers = tiers_in(visit.mode)
    prefetch_related_objects(tiers, Prefetch("places", places[:NAMES_A_TIER], "best"))
    return visit.render("tables/tiers.html", tiers=tiers, **_rules(visit))


@league_page(Role.ORGANIZER)
def tier_settings(request: HttpRequest, visit: Visit) -> HttpResponse:
    stored = [(tier.name, tier.floor) for tier in visit.mode.tiers.all()]
    rows = [
        (name, "" if at is None else format_number(at)) for name, at in stored or usual_tiers(visit.ladder)
    ]
    if request.method == "POST":
        typed = zip(request.POST.getlist("name"), request.POST.getlist("floor"), strict=False)
        rows = [] if "remove" in request.POST else [row for row in typed if "".join(row).strip()]
        try:
            set_tiers(visit.mode, visit.actor, [(name, _floor(text)) for name, text in rows])
            return visit.redirect("tiers" if rows else "settings", message="Saved.")
        except Refusal as refusal:
            visit.show_refusal(refusal)
    return visit.render(
        "tables/tier_form.html", rows=rows[: 2 * MOST_TIERS], has_tiers=bool(stored), **_rules(visit)
    )


def _floor(text: str) -> float | None:
    number = number_in(text.strip())
    if text.strip() and number is None:
        raise Refusal(f"“{text[:20]}” is not a rating.", code="bad_tiers")
    return number


def _rules(visit: Visit) -> dict[str, float]:
    games = RatingSettings.objects.get(mode=visit.mode).provisional_games
    return {"margin": margin_of(visit.ladder), "games": max(games, 1)}
