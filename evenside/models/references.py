"""Players' ids within stored JSON, which no foreign key follows."""

from collections.abc import Callable, Container, Iterator
from typing import Any

from django.apps import apps
from django.db import models

from league.models import League

# In stored JSON, the numbers in a list under one of these names are players' ids, however deeply it nests.
PLAYER_KEYS = frozenset({"players", "teams", "available", "lineup", "leaders", "preferences"})

# The models whose JSON holds such lists: the way to their league, and the fields.
JSON_WITH_PLAYERS = {
    "league.Event": ("league", ("before", "after")),
    "matchmaking.Lobby": ("league", ("proposals", "own_wishes", "broken_wishes", "doubt")),
    "matchmaking.CourtPlan": ("night__league", ("upcoming",)),
    "matchmaking.Draft": ("lobby__league", ("previous",)),
    "matchmaking.Report": ("lobby__league", ("lineup", "stopped", "stats")),
    "matchmaking.Vote": ("report__lobby__league", ("claim",)),
    "matchmaking.Round": ("league", ("order",)),
    "ratings.Opinion": ("mode__league", ("tiers", "scores", "counted")),
}
_ROWS_A_QUERY = 1000


def with_players_changed(value: Any, key: str, change: Callable[[int], int]) -> Any:
    """A copy of JSON data that was found under this name."""
    if isinstance(value, dict):
        return {name: with_players_changed(inner, name, change) for name, inner in value.items()}
    if isinstance(value, list):
        return [
            change(inner)
            if key in PLAYER_KEYS and type(inner) is int
            else with_players_changed(inner, key, change)
            for inner in value
        ]
    return value


def players_in_json(value: Any) -> set[int]:
    found = set()

    def note(player: int) -> int:
        found.add(player)
        return player

    with_players_changed(value, "", note)
    return found


def change_players_in_json(league: League, change: Callable[[int], int]) -> None:
    for label, (to_league, fields) in JSON_WITH_PLAYERS.items():
        rows = apps.get_model(label)._base_manager.filter(**{to_league: league})
        rewrite(rows, fields, lambda value, field: with_players_changed(value, field, change))


def rewrite(
    rows: models.QuerySet[Any],
    fields: tuple[str, ...],
    change: Callable[[Any, str], Any],
    skip: Container[int] = (),
) -> None:
    """Pass each value, with its field's name, through a function, and store those that it changes."""
    for pk, *values in in_id_order(rows, fields, skip):
        changed = {field: change(value, field) for field, value in zip(fields, values, strict=True)}
        if list(changed.values()) != values:
            rows.model._base_manager.filter(pk=pk).update(**changed)


def in_id_order(
    rows: models.QuerySet[Any], fields: tuple[str, ...], skip: Container[int] = ()
) -> Iterator[tuple[Any, ...]]:
    """Each row's id and these fields, in bounded memory and with no cursor left open."""
    ids = [pk for pk in rows.order_by("pk").values_list("pk", flat=True) if pk not in skip]
    for start in range(0, len(ids), _ROWS_A_QUERY):
        chunk = rows.model._base_manager.filter(pk__in=ids[start : start + _ROWS_A_QUERY])
        yield from chunk.order_by("pk").values_list("pk", *fields)
