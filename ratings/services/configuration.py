"""Choosing a mode's rating systems and their constants."""

from collections.abc import Collection, Iterable, Mapping
from typing import Any

from league.actors import EVENSIDE, Actor
from league.errors import Conflict, Refusal
from league.models import Mode
from league.queries.games import has_stat
from league.services.changes import log_event, save_changes, writing
from league.services.leagues import update_mode
from league.signals import standings_changed
from league.work.kept import outdate_reports
from ratings.models import Ladder, RatingSettings
from ratings.queries.constants import SBIPR, first_settings, with_defaults
from ratings.sbipr.presets import is_full_shooter_line
from ratings.sbipr.recipe import parse_recipe
from ratings.services.pending import mark_outdated
from ratings.services.tiers import follow_tiers
from ratings.systems.registry import create_system, system_class

# The log has this of a mode whose organizer removed SBIPR, which then never comes back by itself.
GRADES_STOPPED = "grades.stopped"


def set_up_mode(*, mode: Mode, **_: Any) -> None:
    """A mode gets the default system."""
    settings, created = RatingSettings.objects.get_or_create(mode=mode)
    if created:
        mode.ladders.create(system=settings.official_system, is_official=True, is_ready=True)


def grade_shooters(*, mode: Mode, names: Collection[str], lines: Iterable[Collection[str]], **_: Any) -> None:
    """SBIPR was made for a shooter's full line of stats, so only that starts it unasked."""
    if (
        is_full_shooter_line(names)
        and not mode.ladders.filter(system=SBIPR).exists()
        and not mode.league.events.filter(action=GRADES_STOPPED, subject_id=mode.pk).exists()
        and any(map(is_full_shooter_line, lines))
    ):
        track_system(mode, EVENSIDE, SBIPR)


def track_system(mode: Mode, actor: Actor, system: str, settings: Mapping[str, Any] | None = None) -> Ladder:
    """Follow the mode with this system too, or replace its constants. None keeps those it has."""
    create_system(system, settings)
    with writing(mode.league):
        shelved = _shelve(mode, system, {})
        ladder, created = mode.ladders.get_or_create(
            system=system, defaults={"settings": shelved or first_settings(system, mode.stat_names)}
        )
        old = with_defaults(system, ladder.settings)
        if settings is not None:
            ladder.settings = dict(settings)
            ladder.save(update_fields=["settings"])
        new = with_defaults(system, ladder.settings)
        changed = [name for name in new if new[name] != old[name]]
        if created or changed:
            before, after = ({name: _in_brief(each[name]) for name in changed} for each in (old, new))
            action = "rating_system.added" if created else "rating_system.changed"
            log_event(mode.league, actor, action, ladder, before={} if created else before, after=after)
            mark_outdated(mode.league, [ladder])
        if system == SBIPR and (settings or shelved) and new["recipe"]:
            _offer_stats(mode, actor, old["recipe"], new["recipe"])
    return ladder


def untrack_system(mode: Mode, actor: Actor, system: str) -> None:
    """Its ratings go, and its constants are kept for when it is tracked again."""
    system_class(system)
    with writing(mode.league):
        ladder = mode.ladders.filter(system=system).first()
        if ladder is None:
            return
        if ladder.is_official or RatingSettings.objects.get(mode=mode).official_system == system:
            raise Conflict("Make another system official first.", code="system_is_official", field="system")
        log_event(mode.league, actor, "rating_system.removed", ladder)
        if system == SBIPR:
            log_event(mode.league, actor, GRADES_STOPPED, mode)
        _shelve(mode, system, ladder.settings)
        ladder.delete()
        outdate_reports(mode.league)


def update_rating_settings(
    mode: Mode, actor: Actor, *, tracked: Collection[str] | None = None, **changes: Any
) -> RatingSettings:
    """A new official system takes over when its ratings are ready; until then the old ones stay up.

    So `tracked`, the systems to keep, need name neither the chosen system nor the one that is still official.
    """
    league = mode.league
    with writing(league):
        settings = RatingSettings.objects.get(mode=mode)
        if changes.get("parent"):
            _check_parent(mode, changes["parent"])
        before, after = save_changes(settings, changes)
        if after:
            log_event(league, actor, "ratings.changed", mode, before=before, after=after)
            outdate_reports(league)
        if "official_system" in after:
            promote_if_wanted(track_system(mode, actor, settings.official_system))
        if "provisional_games" in after:
            follow_tiers(mode, by_games=False)
        if "parent" in after:
            mark_outdated(league, mode.ladders.all())
        if tracked is not None:
            for system in tracked:
                track_system(mode, actor, system)
            spare = mode.ladders.filter(is_official=False).exclude(
                system__in=[*tracked, settings.official_system]
            )
            for ladder in spare:
                untrack_system(mode, actor, ladder.system)
    return settings


def promote_if_wanted(ladder: Ladder) -> None:
    """Make a ready ladder the official one if the organizer chose its system. Call it while `writing`."""
    wanted = Ladder.objects.filter(
        pk=ladder.pk, is_ready=True, is_official=False, mode__rating_settings__official_system=ladder.system
    )
    if not wanted.exists():
        return
    ladder.mode.ladders.update(is_official=False)
    wanted.update(is_official=True)
    standings_changed.send(Ladder, league=ladder.mode.league, since=None)
    follow_tiers(ladder.mode, by_games=False)
    outdate_reports(ladder.mode.league)
    mark_outdated(ladder.mode.league, Ladder.objects.filter(mode__rating_settings__parent=ladder.mode))


def _shelve(mode: Mode, system: str, constants: dict[str, Any]) -> dict[str, Any]:
    """Put these constants in place of those that are kept for the system, and return the earlier ones."""
    settings = RatingSettings.objects.get(mode=mode)
    earlier = settings.shelved_constants.pop(system, {})
    if constants:
        settings.shelved_constants[system] = constants
    if constants != earlier:
        settings.save(update_fields=["shelved_constants"])
    return earlier


def _check_parent(mode: Mode, parent: Mode) -> None:
    if parent.league_id != mode.league_id:
        raise Refusal("A parent mode must be in the same league.", code="unknown_mode", field="parent")
    parents = dict(RatingSettings.objects.filter(mode__league=mode.league).values_list("mode", "parent"))
    ancestor: int | None = parent.pk
    while ancestor:
        if ancestor == mode.pk:
            raise Refusal("A mode cannot take its ratings from itself.", code="parent_cycle", field="parent")
        ancestor = parents.get(ancestor)


def _offer_stats(mode: Mode, actor: Actor, old_recipe: Any, new_recipe: Any) -> None:
    """Give the mode the new recipe's stats. Those of the old one go, unless a game has them."""
    mode.refresh_from_db(fields=["stat_names"])
    wanted = parse_recipe(new_recipe).stats
    dropped = set(parse_recipe(old_recipe).stats) - set(wanted) if old_recipe else set()
    kept = [name for name in mode.stat_names if name not in dropped or has_stat(mode, name)]
    update_mode(mode, actor, stat_names=list(dict.fromkeys([*kept, *wanted])))


def _in_brief(value: Any) -> Any:
    """For the activity log, in which a whole recipe would fill the screen."""
    if isinstance(value, Mapping):
        return [f"{part.name} × {part.weight:g}" for part in parse_recipe(value).parts]
    return round(value, 4) if isinstance(value, float) else value
