"""Who is in which tier."""

from collections.abc import Collection
from typing import Any

from django.db.models import Avg, Count, F

from league.models import Mode
from ratings.models import Ladder, TierPlace
from ratings.systems.registry import create_system
from ratings.tables.tiers import MARGIN

# As starting sigmas from the average. They cut a settled group into parts of like size.
_USUAL = {"Bronze": None, "Silver": -0.6, "Gold": -0.2, "Platinum": 0.2, "Diamond": 0.6}


def tiers_of(mode: Mode, players: Collection[int]) -> dict[int, str]:
    """By player, of those who have one."""
    places = TierPlace.objects.filter(tier__mode=mode, player__in=players)
    return dict(places.values_list("player", "tier__name"))


def tiers_in(mode: Mode) -> list[Any]:
    """Highest first. Each says how many `players` it has."""
    return list(mode.tiers.annotate(players=Count("places")).order_by(F("floor").desc(nulls_last=True)))


def margin_of(ladder: Ladder) -> float:
    return MARGIN * create_system(ladder.system, ladder.settings).shown_scale()[1]


def usual_tiers(ladder: Ladder) -> list[tuple[str, float | None]]:
    (mean, spread), decimals = shown_scale(ladder), ladder.decimals
    return [(name, at and round(mean + at * spread, decimals)) for name, at in _USUAL.items()]


def shown_scale(ladder: Ladder) -> tuple[float, float]:
    """The rating of an average player of this group, and a starting sigma."""
    usual = (
        ladder.ratings.filter(games__gt=0).aggregate(left=Avg("uncertainty"))["left"] if ladder.pk else None
    )
    return create_system(ladder.system, ladder.settings).shown_scale(usual)
