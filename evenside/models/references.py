"""Everything that points at a player, found through Django's metadata so that a new model is not missed."""

from collections.abc import Callable, Iterator
from typing import Any

from django.apps import apps
from django.db import models

from league.models import Alias, Event, League, Participation, Player

# In stored JSON, the numbers in a list under one of these names are players' ids, however deeply it nests.
PLAYER_KEYS = frozenset({"players", "teams", "available", "lineup", "leaders", "preferences"})

# The models whose JSON holds such lists: the way to their league, and the fields.
JSON_WITH_PLAYERS = {
    "league.Event": ("league", ("before", "after")),
    "matchmaking.Lobby": ("league", ("proposals", "own_wishes", "broken_wishes")),
    "matchmaking.Draft": ("lobby__league", ("teams", "available")),
    "matchmaking.Report": ("lobby__league", ("lineup",)),
    "matchmaking.Round": ("league", ("order",)),
}
_ROWS_A_QUERY = 1000


def keys_to_players() -> list["models.ForeignKey[Any, Any]"]:
    """Without the ratings' own, which a replay writes again."""
    return [
        field
        for model in apps.get_models(include_auto_created=True)
        for field in model._meta.concrete_fields
        if isinstance(field, models.ForeignKey)
        and field.related_model is Player
        and model._meta.app_label != "ratings"
    ]


def players_in_use(players: models.QuerySet[Player]) -> set[int]:
    """Those whom something other than a game, an alias or the activity log refers to."""
    used: set[int] = set()
    for key in keys_to_players():
        if key.model not in (Participation, Alias, Event):
            rows = key.model._base_manager.filter(**{f"{key.name}__in": players})
            used.update(rows.values_list(key.name, flat=True))
    return used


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


def change_players_in_json(league: League, change: Callable[[int], int]) -> None:
    for label, (to_league, fields) in JSON_WITH_PLAYERS.items():
        rows = apps.get_model(label)._base_manager.filter(**{to_league: league})
        rewrite(rows, fields, lambda value, field: with_players_changed(value, field, change))


def rewrite(rows: models.QuerySet[Any], fields: tuple[str, ...], change: Callable[[Any, str], Any]) -> None:
    """Pass each value, with its field's name, through a function, and store those that it changes."""
    for pk, *values in in_id_order(rows, fields):
        changed = {field: change(value, field) for field, value in zip(fields, values, strict=True)}
        if list(changed.values()) != values:
            rows.model._base_manager.filter(pk=pk).update(**changed)


def in_id_order(rows: models.QuerySet[Any], fields: tuple[str, ...]) -> Iterator[tuple[Any, ...]]:
    """Each row's id and these fields, in bounded memory and with no cursor left open."""
    ids = list(rows.order_by("pk").values_list("pk", flat=True))
    for start in range(0, len(ids), _ROWS_A_QUERY):
        chunk = rows.model._base_manager.filter(pk__in=ids[start : start + _ROWS_A_QUERY])
        yield from chunk.order_by("pk").values_list("pk", *fields)
