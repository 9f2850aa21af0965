"""What a group plays, and the settings that follow from it."""

from collections.abc import Mapping
from copy import deepcopy
from dataclasses import dataclass, field
from typing import Any

from django.db import transaction

from league.actors import Actor
from league.errors import Refusal, listed
from league.models import League, Mode
from league.models.leagues import Colour
from league.names import name_key
from league.services.changes import writing
from league.services.leagues import DEFAULT_MODE_NAME, create_league, create_mode
from matchmaking.models import ReportRules
from ratings.models import TableRules

TieBreak = TableRules.TieBreak


@dataclass(frozen=True, kw_only=True)
class Preset:
    title: str
    summary: str
    # The team size of each mode that a new league gets, the default one first. None lets everyone play.
    sizes: Mapping[str, int | None]
    # Fields of `Mode`, `TableRules` and `ReportRules`.
    mode: Mapping[str, Any] = field(default_factory=dict)
    table: Mapping[str, Any] = field(default_factory=dict)
    reports: Mapping[str, Any] = field(default_factory=dict)
    has_titles: bool = False


_DOUBLES_AND_SINGLES = {"Doubles": 2, "Singles": 1}
# Everyone is at the table when the result goes in, and can still dispute it afterwards.
_FIRST_REPORT_COUNTS = {"confirmed_by": ReportRules.Confirmer.NOBODY}

PRESETS = {
    "football": Preset(
        title="Football",
        summary="Bibs against Shirts, with scorers",
        sizes={"Football": None},
        mode={
            "venue": "pitch",
            "stat_names": ["goals", "assists"],
            "team_names": ["Bibs", "Shirts"],
            "team_colours": [Colour.YELLOW, Colour.BLUE],
        },
        table={"tie_breaks": [TieBreak.DIFFERENCE, TieBreak.SCORED]},
    ),
    "padel": Preset(
        title="Padel or pickleball",
        summary="Doubles and singles, in sets",
        sizes=_DOUBLES_AND_SINGLES,
        mode={"venue": "court", "scoring": Mode.Scoring.SETS},
        table={"tie_breaks": [TieBreak.DIFFERENCE, TieBreak.SET_DIFFERENCE]},
    ),
    "table": Preset(
        title="Table football or table tennis",
        summary="Quick games, in pairs or alone",
        sizes=_DOUBLES_AND_SINGLES,
        mode={"venue": "table", "team_colours": [Colour.RED, Colour.BLUE]},
        table={"tie_breaks": [TieBreak.DIFFERENCE, TieBreak.SCORED]},
        reports=_FIRST_REPORT_COUNTS,
    ),
    "video_game": Preset(
        title="An in-house video game",
        summary="Up to five a side, with maps and kills",
        sizes={DEFAULT_MODE_NAME: 5},
        mode={"stat_names": ["kills", "deaths", "assists"]},
        table={"tie_breaks": [TieBreak.DIFFERENCE, TieBreak.WON]},
    ),
    "board_games": Preset(
        title="Board games",
        summary="Many titles, with points by place",
        # The organizer names the first title.
        sizes={"": 1},
        mode={"venue": "table", "scoring": Mode.Scoring.PLACES},
        # The titles' scores do not compare, so they break no tie.
        table={"place_points": [3, 2, 1], "tie_breaks": [TieBreak.WON, TieBreak.POINTS_PER_GAME]},
        reports=_FIRST_REPORT_COUNTS,
        has_titles=True,
    ),
    "other": Preset(
        title="Something else",
        summary="Any teams, with or without a score",
        sizes={DEFAULT_MODE_NAME: None},
        table={"tie_breaks": [TieBreak.DIFFERENCE]},
    ),
}


def find_preset(code: str) -> Preset:
    if code not in PRESETS:
        message = f"There is no preset “{code[:40]}”. Choose {listed(PRESETS, 'or')}."
        raise Refusal(message, code="unknown_preset", field="preset")
    return PRESETS[code]


def start_league(actor: Actor, name: str, preset: Preset, *, title: str = "", **fields: Any) -> League:
    """`title` is the first one of a league that has titles."""
    first, *others = [title.strip()] if preset.has_titles else preset.sizes
    if not first:
        raise Refusal("Name a game that you play. You can add others later.", code="required", field="title")
    with transaction.atomic():
        league = create_league(
            actor,
            name,
            mode_name=first,
            mode_fields=_mode_fields(preset, first),
            has_titles=preset.has_titles,
            **fields,
        )
        _give_rules(league.modes.get(), preset)
        for other in others:
            add_mode(league, actor, other, preset)
    return league


def add_mode(league: League, actor: Actor, name: str, preset: Preset, **fields: Any) -> Mode:
    """The fields that are given take the place of the preset's."""
    with writing(league):
        mode = create_mode(league, actor, name, **_mode_fields(preset, name) | fields)
        _give_rules(mode, preset)
    return mode


def _mode_fields(preset: Preset, name: str) -> dict[str, Any]:
    """A mode called Singles gets the size of the preset's own."""
    sizes = {name_key(each): size for each, size in preset.sizes.items()}
    return {"team_size": sizes.get(name_key(name), next(iter(sizes.values()))), **deepcopy(preset.mode)}


def _give_rules(mode: Mode, preset: Preset) -> None:
    """They are what the mode starts with, and so no change for the activity log."""
    mode.table_rules.create(**preset.table)
    if preset.reports:
        ReportRules.objects.create(mode=mode, **preset.reports)
