from datetime import date
from typing import Any

from league.actors import Actor
from league.errors import Conflict, Refusal
from league.models import League, Season
from league.services.changes import log_event, save_changes, validate, writing
from league.signals import history_changed, season_reopened
from league.timing import EARLIEST_DAY, before_day


def create_season(league: League, actor: Actor, **fields: Any) -> Season:
    with writing(league):
        season = Season(league=league, **fields)
        validate(season)
        _check_dates(season)
        season.save()
        log_event(league, actor, "season.created", season, after=fields)
        _replay_from(league, season.starts_on)
    return season


def update_season(season: Season, actor: Actor, **changes: Any) -> Season:
    league = season.league
    with writing(league):
        season.refresh_from_db()
        had_ended = season.has_ended
        if changes.get("ends_on", season.ends_on) != season.ends_on:
            changes |= {"is_closed": False, "keeps_last_ratings": False}
        before, after = save_changes(season, changes)
        _check_dates(season)
        if after:
            log_event(league, actor, "season.changed", season, before=before, after=after)
        if had_ended and not season.has_ended:
            season_reopened.send(Season, season=season)
        if after.keys() - {"name"}:
            _replay_from(league, min(season.starts_on, before.get("starts_on", season.starts_on)))
    return season


def end_season(season: Season, actor: Actor) -> Season:
    """Today becomes its last day, so games that are still to be recorded today count in it."""
    league = season.league
    with writing(league):
        season.refresh_from_db()
        if season.has_ended:
            return season
        if not season.is_running:
            raise Conflict(f"{season.name} has not started yet.", code="season_not_started")
        before, after = save_changes(season, {"ends_on": league.today(), "is_closed": True})
        log_event(league, actor, "season.ended", season, before=before, after=after)
        _replay_from(league, season.ends_on)
    return season


def delete_season(season: Season, actor: Actor) -> None:
    """Its games stay."""
    league = season.league
    with writing(league):
        dates = {"starts_on": season.starts_on, "ends_on": season.ends_on}
        log_event(league, actor, "season.deleted", season, before=dates)
        season.delete()
        _replay_from(league, season.starts_on)


def _check_dates(season: Season) -> None:
    if season.starts_on < EARLIEST_DAY:
        raise Refusal(
            f"A season cannot start before {EARLIEST_DAY.year}.", code="bad_date", field="starts_on"
        )
    if season.ends_on < season.starts_on:
        raise Refusal("A season cannot end before it starts.", code="bad_date", field="ends_on")
    others = season.league.seasons.exclude(pk=season.pk)
    if other := others.filter(starts_on__lte=season.ends_on, ends_on__gte=season.starts_on).first():
        message = f"These dates overlap {other.name} ({other.starts_on} to {other.ends_on})."
        raise Conflict(message, code="seasons_overlap", field="starts_on")


def _replay_from(league: League, day: date) -> None:
    history_changed.send(Season, league=league, mode=None, since=(before_day(day), 0))
