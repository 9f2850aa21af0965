"""Every rating system by name. A line here puts one in the settings, API, comparisons and tests."""

from collections.abc import Mapping
from pkgutil import resolve_name
from typing import Any

from league.errors import Refusal, listed
from ratings.systems.base import RatingSystem
from ratings.systems.settings import parse_settings

# Paths rather than classes, so that a command which rates nothing does not load numpy.
SYSTEMS: dict[str, str] = {
    "joint": "ratings.systems.joint.system:Joint",
    "trueskill": "ratings.systems.trueskill:TrueSkill",
    "bayes": "ratings.systems.bayes:Bayes",
    "sbipr": "ratings.systems.sbipr:Sbipr",
    "elo": "ratings.systems.elo:Elo",
    "glicko2": "ratings.systems.glicko2:Glicko2",
    "openskill": "ratings.systems.openskill:OpenSkill",
}
DEFAULT_SYSTEM = "joint"


def system_class(name: str) -> type[RatingSystem[Any]]:
    if name not in SYSTEMS:
        message = f"There is no rating system “{name}”. Choose {listed(SYSTEMS, 'or')}."
        raise Refusal(message, code="unknown_system", field="system")
    return resolve_name(SYSTEMS[name])


def create_system(name: str, settings: Mapping[str, Any] | None = None) -> RatingSystem[Any]:
    """A system that has seen no games."""
    cls = system_class(name)
    return cls(parse_settings(cls.settings_class, settings or {}))
