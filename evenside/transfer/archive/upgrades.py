"""Bringing an older archive's tables up to the present version, one step at a time."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from django.utils import timezone

from league.migrations._former_names import former_names
from matchmaking.migrations._turns import ACTIONS, Tables, to_turns


@dataclass(frozen=True)
class Rows:
    fields: list[str]
    rows: list[list[Any]]


def _to_version_2(tables: Tables) -> None:
    to_turns(tables)
    for event in tables["events"]:
        event["action"] = ACTIONS.get(event["action"], event["action"])


def _to_version_3(tables: Tables) -> None:
    aliases = [alias | {"is_former": False} for alias in tables["aliases"]]
    former = former_names(tables["players"], aliases, tables["events"])
    first_id = max((alias["id"] for alias in aliases), default=0) + 1
    tables["aliases"] = aliases + [
        {"id": pk, "is_former": True, **alias} for pk, alias in enumerate(former, first_id)
    ]


def _to_version_5(tables: Tables) -> None:
    for season in tables["seasons"]:
        # Days are ISO text here, which sorts as they do.
        has_ended = str(season.get("ends_on")) < timezone.now().date().isoformat()
        season |= {"rank_by": "rating", "keeps_last_ratings": has_ended}


# By the version that each starts from.
STEPS: Mapping[int, Callable[[Tables], None]] = {1: _to_version_2, 2: _to_version_3, 4: _to_version_5}
# No step looks at these, which are most of an archive.
_UNCHANGED = ("games", "teams", "participations")


def upgraded_league(league: dict[str, Any], version: int) -> dict[str, Any]:
    """Before version 4 only organizers recorded games, and it is for them to change that."""
    league = league | {"has_titles": False} if version < 5 else league
    return league | {"players_record": False} if version < 4 else league


def upgraded(tables: dict[str, Rows], version: int) -> dict[str, Rows]:
    if not (steps := [step for start, step in STEPS.items() if start >= version]):
        return tables
    named: Tables = defaultdict(list, round_lobbies=[])
    for name in tables.keys() - set(_UNCHANGED):
        named[name] = [dict(zip(tables[name].fields, row, strict=True)) for row in tables[name].rows]
    for step in steps:
        step(named)
    changed = {name: _packed(rows) for name, rows in named.items()}
    return {name: tables[name] for name in _UNCHANGED if name in tables} | changed


def _packed(rows: list[dict[str, Any]]) -> Rows:
    fields = list(dict.fromkeys(["id", *(field for row in rows for field in row)]))
    return Rows(fields, [[row.get(field) for field in fields] for row in rows])
