"""Modes that start out as another one is set up."""

from typing import Any

from league.actors import Actor
from league.models import League, Mode
from league.names import clean_name, name_key
from league.services.changes import writing
from league.services.leagues import create_mode
from league.signals import mode_modelled
from ratings.models import TableRules

# Not its stats, nor which score wins: those belong to one game, where these are the group's habits.
_SHARED_FIELDS = ("scoring", "team_size", "venue", "team_names", "team_colours")


def add_title(league: League, actor: Actor, name: str, *, high_score_wins: bool = True) -> Mode:
    """The league's mode of that name, or a new one that is set up like the default mode."""
    name = clean_name(name)
    with writing(league):
        modes = list(league.modes.all())
        for mode in modes:
            if name_key(mode.name) == name_key(name):
                return mode
        default = next(mode for mode in modes if mode.is_default)
        return add_mode_like(default, actor, name, high_score_wins=high_score_wins)


def add_mode_like(model: Mode, actor: Actor, name: str, **fields: Any) -> Mode:
    with writing(model.league):
        shared = {field: getattr(model, field) for field in _SHARED_FIELDS}
        mode = create_mode(model.league, actor, name, **shared | fields)
        if rules := model.table_rules.filter(season=None).values(*TableRules.CHOSEN_FIELDS).first():
            mode.table_rules.create(**rules)
        mode_modelled.send(Mode, mode=mode, model=model)
    return mode
