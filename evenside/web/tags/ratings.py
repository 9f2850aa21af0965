from django import template

from evenside.presenters.explanations import explain_game

register = template.Library()
register.simple_tag(explain_game)


@register.filter
def measure(name: str) -> str:
    """A part or feature of a recipe. Short names are initials, such as KDA."""
    return name.upper() if len(name) <= 3 else name.replace("_", " ").capitalize()


@register.filter
def meaning(name: str) -> str:
    """Of the presets' initials."""
    return _MEANINGS.get(name, "")


_MEANINGS = {
    "op": "kills, damage and wins",
    "bp": "standout plays",
    "whr": "weighted hit rate",
    "kda": "kills and assists per death",
    "adr": "damage per round",
    "wr": "win rate",
}
