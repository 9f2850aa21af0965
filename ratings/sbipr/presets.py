"""Ready-made recipes. Each is plain JSON data, as an organizer would write it."""

from collections.abc import Collection
from typing import Any

_HIT_WEIGHTS = {
    "hits_head": 0.37,
    "hits_chest": 0.17,
    "hits_stomach": 0.16,
    "hits_left_arm": 0.08,
    "hits_right_arm": 0.08,
    "hits_left_leg": 0.07,
    "hits_right_leg": 0.07,
}
_BATTLE_WEIGHTS = {
    "three_kills": 0.1,
    "four_kills": 0.15,
    "five_kills": 0.2,
    "first_kills": 0.15,
    "headshots": 0.2,
    "clutches_won": 0.1,
    "flash_assists": 0.1,
}

# The weights of Wu, Meng, Chen, Zhu and Wang (2024).
COUNTER_STRIKE: dict[str, Any] = {
    "stats": [
        "kills",
        "assists",
        "deaths",
        "rounds",
        "damage",
        "shots",
        "hits",
        *_BATTLE_WEIGHTS,
        *_HIT_WEIGHTS,
    ],
    "parts": [
        {
            "name": "op",
            "weight": 0.5,
            "features": [
                {"name": "kda", "weight": 0.4, "sum": {"kills": 1, "assists": 1}, "per": "deaths"},
                {"name": "adr", "weight": 0.4, "sum": {"damage": 1}, "per": "rounds"},
                {"name": "wr", "weight": 0.2, "sum": {"wins": 1}},
            ],
        },
        {"name": "bp", "weight": 0.35, "features": [{"name": "bp", "sum": _BATTLE_WEIGHTS}]},
        {
            "name": "whr",
            "weight": 0.15,
            "features": [
                {
                    "name": "whr",
                    "sum": {zone: round(7 * weight, 2) for zone, weight in _HIT_WEIGHTS.items()},
                    "per": "shots",
                }
            ],
        },
    ],
    "limits": [
        {"stat": "deaths", "at_most": ["rounds"]},
        {"stat": "hits", "at_most": ["shots"]},
        {"stat": "kills", "at_most": ["rounds", "opponents"]},
    ],
}

# A starting point to edit: these weights were not fitted to any data.
FOOTBALL: dict[str, Any] = {
    "stats": ["goals", "assists", "saves"],
    "parts": [
        {"name": "results", "weight": 2, "features": [{"name": "wr", "sum": {"wins": 1}}]},
        {"name": "attack", "weight": 2, "features": [{"name": "goals", "sum": {"goals": 1, "assists": 0.5}}]},
        {"name": "defence", "weight": 1, "features": [{"name": "saves", "sum": {"saves": 1}}]},
    ],
}

PRESETS = {"counter_strike": COUNTER_STRIKE, "football": FOOTBALL}

_SHOOTERS_FURTHER_STATS = frozenset(COUNTER_STRIKE["stats"]) - {"kills", "deaths", "assists"}


def is_full_shooter_line(stats: Collection[str]) -> bool:
    """Kills, deaths and two more, such as damage and rounds. Any game's scoreboard may have fewer."""
    return "kills" in stats and "deaths" in stats and len(_SHOOTERS_FURTHER_STATS.intersection(stats)) >= 2
