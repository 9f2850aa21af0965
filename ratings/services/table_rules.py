"""Choosing how a mode's table is counted and ranked."""

from typing import Any

from league.actors import Actor
from league.errors import Refusal, listed
from league.models import Mode, Season
from league.results import MAX_TEAMS
from league.services.changes import log_event, save_changes, writing
from league.signals import standings_changed
from league.work.kept import outdate_reports
from ratings.models import Subtotal, TableRules
from ratings.models.tables import MAX_POINTS


def set_table_rules(
    mode: Mode, actor: Actor, *, for_past_seasons: bool = False, **changes: Any
) -> TableRules:
    """Seasons that have ended keep the rules that they had, and so their champions, unless told otherwise."""
    league = mode.league
    if "tie_breaks" in changes:
        changes["tie_breaks"] = _checked_tie_breaks(changes["tie_breaks"])
    if "place_points" in changes:
        changes["place_points"] = _checked_place_points(changes["place_points"])
    with writing(league):
        rules, _ = TableRules.objects.get_or_create(mode=mode, season=None)
        old = {name: getattr(rules, name) for name in TableRules.CHOSEN_FIELDS}
        before, after = save_changes(rules, changes)
        if not rules.win_points >= rules.draw_points >= rules.loss_points:
            raise Refusal("A win is worth at least a draw, and a draw at least a loss.", field="draw_points")
        if not (after or for_past_seasons):
            return rules
        keeping = [] if for_past_seasons else [season for season in league.seasons.all() if season.has_ended]
        mode.table_rules.exclude(season=None).exclude(season__in=keeping).delete()
        for season in keeping:
            mode.table_rules.get_or_create(season=season, defaults=old)
        after |= {"for_past_seasons": True} if for_past_seasons else {}
        log_event(league, actor, "table.changed", mode, before=before, after=after)
        Subtotal.objects.filter(league=league).delete()
        outdate_reports(league)
        standings_changed.send(Mode, league=league, since=None)
    return rules


def release_rules(*, season: Season, **_: Any) -> None:
    """A season that is running again follows its modes' rules."""
    TableRules.objects.filter(season=season).delete()


def check_stored_rules(mode: Mode) -> None:
    for rules in mode.table_rules.all():
        _checked_tie_breaks(rules.tie_breaks)
        _checked_place_points(rules.place_points)


def _checked_tie_breaks(names: Any) -> list[str]:
    known = TableRules.TieBreak.values
    if any(name not in known for name in names):
        raise Refusal(f"The tie-breaks on offer are {listed(known)}.", field="tie_breaks")
    return [str(name) for name in dict.fromkeys(names)]


def _checked_place_points(points: Any) -> list[float]:
    points = list(points)
    if len(points) > MAX_TEAMS or not all(0 <= each <= MAX_POINTS for each in points):
        message = f"Give points from 0 to {MAX_POINTS:,}, for at most {MAX_TEAMS} places."
        raise Refusal(message, field="place_points")
    if points != sorted(points, reverse=True):
        message = "Start with first place. No place is worth more than the one above it."
        raise Refusal(message, field="place_points")
    return points
