"""What each rating system can be set to, and what a mode has set it to."""

import dataclasses
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any

from league.errors import Refusal, listed
from league.models import Mode
from ratings.models import Ladder, RatingSettings
from ratings.sbipr.presets import PRESETS
from ratings.sbipr.recipe import fitting_preset
from ratings.systems.registry import SYSTEMS, system_class

SBIPR = "sbipr"
# Every system has this preset: its constants as they come.
DEFAULTS = "defaults"


@dataclass(frozen=True)
class Constant:
    name: str
    label: str
    default: Any
    low: float | None
    high: float | None


@dataclass(frozen=True)
class SystemStatus:
    """One system in one mode, tracked or not."""

    system: str
    title: str
    summary: str
    presets: list[str]
    constants: list[Constant]
    # Every constant, with the default where the mode has not set it.
    settings: dict[str, Any]
    tracked: bool
    official: bool
    updating: bool
    progress: float | None


def constants_of(system: str) -> list[Constant]:
    fields = dataclasses.fields(system_class(system).settings_class)
    return [Constant(field.name, default=field.default, **field.metadata) for field in fields]


def with_defaults(system: str, settings: Mapping[str, Any]) -> dict[str, Any]:
    return {constant.name: constant.default for constant in constants_of(system)} | dict(settings)


def preset_settings(system: str, preset: str) -> dict[str, Any]:
    presets = {DEFAULTS: {}, **system_class(system).presets}
    if preset not in presets:
        message = f"{system_class(system).title} has no preset “{preset}”. Choose {listed(presets, 'or')}."
        raise Refusal(message, code="unknown_preset", field="preset")
    return dict(presets[preset])


def first_settings(system: str, stat_names: Collection[str]) -> dict[str, Any]:
    """For a system that nobody has set up: its defaults, and for SBIPR the recipe that suits these stats."""
    preset = fitting_preset(stat_names) if system == SBIPR else None
    return {"recipe": PRESETS[preset]} if preset else {}


def settings_in(mode: Mode) -> dict[str, dict[str, Any]]:
    """By system: the constants that it has in this mode, or would have if the mode began to track it."""
    stored = RatingSettings.objects.values_list("shelved_constants", flat=True).get(mode=mode)
    stored |= dict(mode.ladders.values_list("system", "settings"))
    return {
        system: with_defaults(
            system, stored[system] if system in stored else first_settings(system, mode.stat_names)
        )
        for system in SYSTEMS
    }


def system_statuses(mode: Mode) -> dict[str, SystemStatus]:
    ladders = {ladder.system: ladder for ladder in mode.ladders.all()}
    behind = set(mode.ladders.filter(pending__isnull=False).values_list("system", flat=True))

    def status(system: str, settings: dict[str, Any]) -> SystemStatus:
        about, ladder = system_class(system), ladders.get(system, Ladder())
        return SystemStatus(
            system,
            about.title,
            about.summary,
            [DEFAULTS, *about.presets],
            constants_of(system),
            settings,
            tracked=system in ladders,
            official=ladder.is_official,
            updating=system in behind,
            progress=ladder.progress,
        )

    return {system: status(system, settings) for system, settings in settings_in(mode).items()}


def system_status(mode: Mode, system: str) -> SystemStatus:
    system_class(system)
    return system_statuses(mode)[system]
