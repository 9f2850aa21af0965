"""Finding players by whatever people and bots call them."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

from django.apps import apps
from django.db import models

from league.errors import Refusal
from league.models import Alias, Event, HeldPlayer, League, Participation, Player
from league.names import clean_name, name_key, nearest_name

_REFERENCE = re.compile(r"(id|discord|steam):([0-9]{1,20})")
_REFERENCE_FIELDS = {"id": "pk", "discord": "discord_id", "steam": "steam_id"}
# Well within every database's limit on the parameters of one query.
_BATCH = 900


def is_reference(text: str) -> bool:
    return bool(_REFERENCE.fullmatch(text.strip()))


def lookup_players(league: League, references: Iterable[str]) -> dict[str, Player]:
    """Those that are known. A reference is a name, an alias, `id:12`, `discord:123` or `steam:123`."""
    names, numbers = [], defaultdict[str, dict[str, str]](dict)
    for reference in references:
        if match := _REFERENCE.fullmatch(reference.strip()):
            numbers[_REFERENCE_FIELDS[match[1]]][reference] = match[2]
        else:
            names.append(reference)
    found = players_named(league, names)
    for field, wanted in numbers.items():
        storable = [number for number in wanted.values() if field != "pk" or int(number) < 2**63]
        players = league.players.filter(**{f"{field}__in": storable})
        by_number = {str(getattr(player, field)): player for player in players}
        found |= {reference: by_number[number] for reference, number in wanted.items() if number in by_number}
    return found


def players_named(league: League, names: Iterable[str]) -> dict[str, Player]:
    """Those that are known by name or alias. A former name stands for nobody here."""
    keys = {name: name_key(clean_name(name)) for name in names}
    wanted = list(set(keys.values()))
    by_key: dict[str, Player] = {}
    for start in range(0, len(wanted), _BATCH):
        batch = wanted[start : start + _BATCH]
        by_key |= {player.key: player for player in league.players.filter(key__in=batch).order_by()}
        if missing := [key for key in batch if key not in by_key]:
            aliases = league.aliases.filter(key__in=missing, is_former=False).select_related("player")
            by_key |= {alias.key: alias.player for alias in aliases}
    return {name: by_key[key] for name, key in keys.items() if key in by_key}


def find_players(league: League, references: Sequence[str], *, field: str = "players") -> list[Player]:
    """One player for each reference, or a refusal that suggests the nearest name."""
    found = lookup_players(league, references)
    for reference in references:
        if reference not in found:
            raise unknown_player(league, reference, field)
    return [found[reference] for reference in references]


def find_player(league: League, reference: str, *, field: str = "player") -> Player:
    return find_players(league, [reference], field=field)[0]


def unknown_player(league: League, reference: str, field: str) -> Refusal:
    nearest = nearest_name(reference, league.players.values_list("name", flat=True))
    hint = f" Did you mean {nearest}?" if nearest else ""
    message = f"There is no player “{reference.strip()}” in {league.name}.{hint}"
    return Refusal(message, code="unknown_player", field=field)


def player_names(league: League, ids: Iterable[int]) -> dict[int, str]:
    return dict(league.players.filter(pk__in=set(ids)).values_list("pk", "name"))


def keys_to_players() -> list["models.ForeignKey[Any, Any]"]:
    """From Django's metadata, so that a new model is not missed. Derived rows are made again instead."""
    return [
        field
        for model in apps.get_models(include_auto_created=True)
        for field in model._meta.concrete_fields
        if isinstance(field, models.ForeignKey)
        and field.related_model is Player
        and not getattr(model, "is_derived", False)
    ]


def players_in_use(players: models.QuerySet[Player]) -> set[int]:
    """Those whom something other than a game, an alias, an import or the activity log refers to."""
    used: set[int] = set()
    for key in keys_to_players():
        if key.model not in (Participation, Alias, Event, HeldPlayer):
            rows = key.model._base_manager.filter(**{f"{key.name}__in": players})
            used.update(rows.values_list(key.name, flat=True))
    return used
