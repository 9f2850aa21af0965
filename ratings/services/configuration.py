"""Choosing a mode's rating systems and their constants."""

from collections.abc import Mapping
from typing import Any

from league.errors import Conflict, Refusal
from league.models import Mode
from league.services.changes import Actor, log_event, save_changes, writing
from ratings.models import Ladder, RatingSettings
from ratings.services.pending import mark_outdated
from ratings.systems.registry import create_system


def set_up_mode(*, mode: Mode, **_: Any) -> None:
    settings, created = RatingSettings.objects.get_or_create(mode=mode)
    if created:
        mode.ladders.create(system=settings.official_system, is_official=True, is_ready=True)


def track_system(mode: Mode, actor: Actor, system: str, settings: Mapping[str, Any] | None = None) -> Ladder:
    """Follow the mode with this system too, or change its constants. None keeps those it has."""
    create_system(system, settings)
    with writing(mode.league):
        ladder, created = mode.ladders.get_or_create(system=system)
        before = ladder.settings
        if settings is not None:
            ladder.settings = dict(settings)
            ladder.save(update_fields=["settings"])
        if created or ladder.settings != before:
            action = "rating_system.added" if created else "rating_system.changed"
            log_event(mode.league, actor, action, ladder, before=before, after=ladder.settings)
            mark_outdated(mode.league, [ladder])
    return ladder


def untrack_system(mode: Mode, actor: Actor, system: str) -> None:
    with writing(mode.league):
        ladder = mode.ladders.filter(system=system).first()
        if ladder is None:
            return
        if ladder.is_official or RatingSettings.objects.get(mode=mode).official_system == system:
            raise Conflict("Make another system official first.", code="system_is_official", field="system")
        log_event(mode.league, actor, "rating_system.removed", ladder)
        ladder.delete()


def update_rating_settings(mode: Mode, actor: Actor, **changes: Any) -> RatingSettings:
    """A new official system takes over when its ratings are ready; until then the old ones stay up."""
    league = mode.league
    with writing(league):
        settings = RatingSettings.objects.get(mode=mode)
        if changes.get("parent"):
            _check_parent(mode, changes["parent"])
        before, after = save_changes(settings, changes)
        if after:
            log_event(league, actor, "ratings_of.changed", mode, before=before, after=after)
        if "official_system" in after:
            promote_if_wanted(track_system(mode, actor, settings.official_system))
        if "parent" in after:
            mark_outdated(league, mode.ladders.all())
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
    mark_outdated(ladder.mode.league, Ladder.objects.filter(mode__rating_settings__parent=ladder.mode))


def _check_parent(mode: Mode, parent: Mode) -> None:
    if parent.league_id != mode.league_id:
        raise Refusal("A parent mode must be in the same league.", code="unknown_mode", field="parent")
    parents = dict(RatingSettings.objects.filter(mode__league=mode.league).values_list("mode", "parent"))
    ancestor: int | None = parent.pk
    while ancestor:
        if ancestor == mode.pk:
            raise Refusal("A mode cannot take its ratings from itself.", code="parent_cycle", field="parent")
        ancestor = parents.get(ancestor)
