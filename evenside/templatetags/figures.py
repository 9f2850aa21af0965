import math

from django import template

register = template.Library()

# Below this a gap is nothing on any rating scale.
SMALLEST = 0.0001


@register.filter
def significant(value: float) -> str:
    """At least two significant digits, and never an exponent."""
    if value < SMALLEST:
        return f"< {SMALLEST}" if value else "0"
    return f"{value:,.{max(1 - math.floor(math.log10(value)), 0)}f}"
