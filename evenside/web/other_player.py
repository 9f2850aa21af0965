"""Choosing whom a player's page compares them with."""

from collections.abc import Sequence
from dataclasses import dataclass

from evenside.web.visits import Visit
from league.models import Player
from league.names import is_found, name_key, search_pattern
from ratings.queries.leaderboard import Row

# A longer list is slow to scroll on a phone, so a larger league is searched by name instead.
MAX_LISTED = 100
MAX_MATCHES = 12


@dataclass(frozen=True)
class Picker:
    chosen: Player | None
    # Everyone else, or nobody in a league that is searched.
    listed: list[Row]
    has_others: bool
    search: str
    matches: list[Row]
    more_matches: int
    is_unknown: bool


def pick_other(visit: Visit, player: Player, rows: Sequence[Row]) -> Picker:
    """`vs` is an id, and `q` part of a name. With neither, it is the visitor's own player."""
    query = visit.request.GET
    others = [row for row in rows if row.id != player.pk]
    search, wanted = query.get("q", "").strip(), query.get("vs", "")
    matches = _matching(others, name_key(search)) if search else []
    if len(matches) == 1:
        wanted = str(matches[0].id)
    elif visit.player and "vs" not in query and not search:
        wanted = str(visit.player.pk)
    row = next((row for row in others if str(row.id) == wanted), None)
    return Picker(
        chosen=visit.league.players.filter(pk=row.id).first() if row else None,
        listed=sorted(others, key=lambda row: name_key(row.name)) if len(others) <= MAX_LISTED else [],
        has_others=bool(others),
        search=search,
        matches=matches[:MAX_MATCHES],
        more_matches=len(matches[MAX_MATCHES:]),
        is_unknown=row is None and wanted not in ("", str(player.pk)),
    )


def _matching(rows: Sequence[Row], key: str) -> list[Row]:
    """The very name first, so that Jo can be found among the Johns, and then those who play most."""
    pattern = search_pattern(key)
    found = [row for row in rows if is_found(row.name, pattern)]
    return sorted(found, key=lambda row: (name_key(row.name) != key, -row.games))
