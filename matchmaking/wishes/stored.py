"""The algorithms' wishes as JSON, so that a lobby keeps its own after they are changed or dropped."""

from collections.abc import Collection, Iterable, Mapping
from typing import Any

from league.models import Mode
from matchmaking.algorithms.wishes import Apart, GroupWish, Pin, Roles, Spread, Together, Wish

GROUP_KINDS: Mapping[str, type[Together | Apart | Spread]] = {
    "together": Together,
    "apart": Apart,
    "spread": Spread,
}


def dump_wishes(wishes: Iterable[Wish], present: Collection[int]) -> list[dict[str, Any]]:
    return [{"must": wish.must, **_dumped(wish, present)} for wish in wishes]


def load_wishes(mode: Mode, stored: Iterable[Mapping[str, Any]]) -> list[Wish]:
    return [_loaded(mode, entry) for entry in stored]


def _dumped(wish: Wish, present: Collection[int]) -> dict[str, Any]:
    if isinstance(wish, Pin):
        return {"kind": "pin", "players": [wish.player], "team": wish.team + 1}
    if isinstance(wish, Roles):
        players = [player for player in present if player in wish.choices or player in wish.flexible]
        return {
            "kind": "roles",
            "quotas": list(map(list, wish.quotas.items())),
            "players": players,
            "choices": [[list(wish.choices.get(each, ())), each in wish.flexible] for each in players],
        }
    assert isinstance(wish, GroupWish)
    kind = next(name for name, kind in GROUP_KINDS.items() if isinstance(wish, kind))
    return {"kind": kind, "players": wish.among(present)}


def _loaded(mode: Mode, entry: Mapping[str, Any]) -> Wish:
    kind, players, must = entry["kind"], entry["players"], entry["must"]
    if kind == "pin":
        return Pin(players[0], entry["team"] - 1, mode.team_name(entry["team"], entry["team"]), must=must)
    if kind == "roles":
        choices = dict(zip(players, entry["choices"], strict=True))
        return Roles(
            dict(entry["quotas"]),
            {player: roles for player, (roles, _) in choices.items()},
            {player for player, (_, flexible) in choices.items() if flexible},
            must=must,
        )
    return GROUP_KINDS[kind](tuple(players), must=must)
