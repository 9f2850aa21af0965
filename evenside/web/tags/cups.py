"""Cups, wherever a page mentions them."""

from typing import Any

from django import template
from django.template.context import Context

register = template.Library()


@register.inclusion_tag("cups/asking.html", takes_context=True)
def cups_asking(context: Context) -> dict[str, Any]:
    """For organizers, wherever they may just have corrected a result."""
    visit = context["visit"]
    return {"visit": visit, "cups": visit.league.cups.filter(has_question=True) if visit.is_organizer else ()}
