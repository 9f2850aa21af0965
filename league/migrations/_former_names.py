"""The names that players had before, from the activity log, for databases and archives alike.

Like the migration that uses it, this must not change once it is released.
"""

from collections.abc import Iterable, Mapping
from typing import Any

from league.names import name_key

Row = Mapping[str, Any]


def former_names(players: Iterable[Row], aliases: Iterable[Row], events: Iterable[Row]) -> list[Row]:
    """New aliases for one league. A name that two players have had goes to the later one."""
    names = {player["id"]: player["name"] for player in players}
    taken = {name_key(name) for name in (*names.values(), *(alias["name"] for alias in aliases))}
    found: dict[str, Row] = {}
    for event in sorted(events, key=lambda event: event["id"]):
        if event["action"] == "player.changed" and event["subject_id"] in names and "name" in event["before"]:
            name = event["before"]["name"]
            found[name_key(name)] = {"player": event["subject_id"], "name": name}
    return [alias for key, alias in found.items() if key not in taken]
