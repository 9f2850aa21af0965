"""A page that is rendered once for all who watch it, with gaps for the parts that are a player's own.

`{% own players %}…{% endown %}` marks such a part. Anyone else gets it as a member with no player sees it.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field
from secrets import token_hex
from typing import Any, NamedTuple

from django import template
from django.core.cache import caches
from django.template.base import FilterExpression, NodeList, Parser, Token
from django.template.context import Context

from league.models import Role
from league.right_of_way import give_way
from league.tokens import hash_token

register = template.Library()

# Nobody can guess these, so no name or note can hold them.
GAP, CSRF_GAP = token_hex(16), token_hex(16)
KEEP_SECONDS = 3600


class Kept(NamedTuple):
    revision: int
    # It changes when the part surely has. None if that is not known.
    state: int | None
    text: str


@dataclass(frozen=True)
class OwnPart:
    # Whom it may concern. None is every member.
    players: frozenset[int] | None
    for_others: str
    nodes: NodeList
    context: Context = field(repr=False)

    def concerns(self, visit: Any) -> bool:
        return (self.players is None or visit.player_id in self.players) and visit.is_member

    def keep(self, visit: Any, kept: Kept) -> None:
        caches["own_parts"].set(self._key(visit), kept, KEEP_SECONDS)

    def kept(self, visit: Any) -> Kept | None:
        """What this browser was last given for it."""
        return caches["own_parts"].get(self._key(visit))

    def _key(self, visit: Any) -> str:
        request, whose = visit.request, (visit.player_id, visit.league.created_at)
        browser = request.user.pk, request.session.session_key, visit.device and visit.device.pk
        # In a loop, a part is told from the others by whom it concerns.
        which = id(self.nodes), hash(self.players) if self.context.get("forloop") else None
        return hash_token(repr((whose, browser, request.get_full_path(), which)))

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
        give_way()
        visit = context.get("visit")
        parts = getattr(visit, "own_parts", None)
        players = _ids(self.players.resolve(context)) if self.players else None
        if visit is None or parts is None:
            part = OwnPart(players, self.nodelist.render(context), self.nodelist, context)
            if visit and visit.role == Role.PLAYER and not visit.is_refresh and part.concerns(visit):
                part.keep(visit, Kept(visit.league.revision, None, part.for_others))
            return part.for_others
        # A part inside this one is rendered with it.
        visit.own_parts = None
        for_others = self.nodelist.render(context)
        visit.own_parts = parts
        values: dict[Any, Any] = context.flatten()
        # A loop counts in place.
        values["forloop"] = dict(values.get("forloop", {}))
        parts.append(OwnPart(players, for_others, self.nodelist, context.new(values)))
        return GAP


def _ids(players: int | Iterable[int]) -> frozenset[int]:
    return frozenset([players] if isinstance(players, int) else players)


@register.tag
def own(parser: Parser, token: Token) -> template.Node:
    """Takes a player's id or several. With none, the part is every member's own."""
    _, *players = token.split_contents()
    nodes = parser.parse(["endown"])
    parser.delete_first_token()
    return _OwnNode(parser.compile_filter(players[0]) if players else None, nodes)
