"""A page that is rendered once for all who watch it, with gaps for the parts that are a player's own.

`{% own players %}…{% endown %}` marks such a part. Anyone else gets it as a member with no player sees it.
"""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from secrets import token_hex
from typing import Any

from django import template
from django.template.base import FilterExpression, NodeList, Parser, Token
from django.template.context import Context

register = template.Library()

# Nobody can guess these, so no name or note can hold them.
GAP, CSRF_GAP = token_hex(16), token_hex(16)


@dataclass(frozen=True)
class OwnPart:
    # Whom it may concern. None is every member.
    players: Collection[int] | None
    for_others: str
    nodes: NodeList
    context: Context = field(repr=False)

    def concerns(self, player_id: int | None) -> bool:
        return self.players is None or player_id in self.players

    def render(self, visit: Any) -> str:
        """Whatever in its context has `seen_by` is shown as this visitor sees it."""
        values: dict[Any, Any] = self.context.flatten()
        seen = {
            name: each.seen_by(visit.actor) for name, each in values.items() if hasattr(type(each), "seen_by")
        }
        return self.nodes.render(self.context.new(values | seen | {"visit": visit, "request": visit.request}))


class _OwnNode(template.Node):
    def __init__(self, players: FilterExpression | None, nodes: NodeList) -> None:
        self.players, self.nodelist = players, nodes

    def render(self, context: Context) -> str:
        visit = context.get("visit")
        parts = getattr(visit, "own_parts", None)
        if visit is None or parts is None:
            return self.nodelist.render(context)
        # A part inside this one is rendered with it.
        visit.own_parts = None
        for_others = self.nodelist.render(context)
        visit.own_parts = parts
        values: dict[Any, Any] = context.flatten()
        # A loop counts in place.
        values["forloop"] = dict(values.get("forloop", {}))
        players = _ids(self.players.resolve(context)) if self.players else None
        parts.append(OwnPart(players, for_others, self.nodelist, context.new(values)))
        return GAP


def _ids(players: int | Iterable[int]) -> Collection[int]:
    return {players} if isinstance(players, int) else set(players)


@register.tag
def own(parser: Parser, token: Token) -> template.Node:
    """Takes a player's id or several. With none, the part is every member's own."""
    _, *players = token.split_contents()
    nodes = parser.parse(["endown"])
    parser.delete_first_token()
    return _OwnNode(parser.compile_filter(players[0]) if players else None, nodes)
