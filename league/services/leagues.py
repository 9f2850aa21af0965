"""Leagues and their modes."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any
from zoneinfo import ZoneInfo

from django.db import transaction
from django.utils.text import slugify

from league.actors import Actor
from league.errors import Conflict, Refusal
from league.models import League, Mode, Role
from league.queries.games import has_stat
from league.results import MAX_STATS
from league.services.changes import log_event, save_changes, validate, writing
from league.services.mode_words import check_teams_differ, with_tidy_words
from league.signals import history_changed, mode_saved, standings_changed, zone_changed
from league.stats import spellings
from league.work.kept import outdate_reports

DEFAULT_MODE_NAME = "Main"
MAX_STAT_NAME_LENGTH = 40
# A stat is a column of the games file, after these.
RESERVED_STAT_NAMES = frozenset(
    {"game", "played_at", "team", "player", "rank", "score", "map", "notes", "rated"}
)


def create_league(
    actor: Actor,
    name: str,
    *,
    slug: str = "",
    mode_name: str = DEFAULT_MODE_NAME,
    mode_fields: Mapping[str, Any] | None = None,
    **fields: Any,
) -> League:
    """The league, with its default mode. Whoever makes it owns it."""
    with transaction.atomic():
        slug = slug or _free_slug(name, "league", League.objects.values_list("slug", flat=True))
        league = League(name=name.strip(), slug=slug, **fields)
        validate(league)
        league.save()
        if actor.user:
            league.memberships.create(user=actor.user, role=Role.OWNER)
        log_event(league, actor, "league.created", league)
        create_mode(league, actor, mode_name, is_default=True, **mode_fields or {})
    return league


def update_league(league: League, actor: Actor, **changes: Any) -> League:
    with writing(league):
        before, after = save_changes(league, changes)
        if after:
            log_event(league, actor, "league.changed", league, before=before, after=after)
        if "has_titles" in after:
            standings_changed.send(League, league=league, since=None)
        if "time_zone" in after:
            zone_changed.send(League, league=league, old_zone=ZoneInfo(before["time_zone"]))
    return league


def create_mode(league: League, actor: Actor, name: str, *, slug: str = "", **fields: Any) -> Mode:
    with writing(league):
        if league.modes.filter(name__iexact=name.strip()).exists():
            raise Conflict(f"There is already a mode called “{name}”.", code="name_taken", field="name")
        slug = slug or _free_slug(name, "mode", league.modes.values_list("slug", flat=True))
        mode = Mode(league=league, name=name.strip(), slug=slug, **with_tidy_words(fields))
        check_teams_differ(mode)
        check_stat_names(mode.stat_names)
        _check_spellings(mode, mode.stat_names, ())
        if mode.is_default:
            league.modes.update(is_default=False)
        validate(mode)
        mode.save()
        log_event(league, actor, "mode.created", mode)
        mode_saved.send(Mode, mode=mode)
        if mode.is_default:
            standings_changed.send(Mode, league=league, since=None)
    return mode


def update_mode(mode: Mode, actor: Actor, **changes: Any) -> Mode:
    league = mode.league
    with writing(league):
        mode.refresh_from_db()
        if mode.is_default and changes.get("is_default") is False:
            raise Refusal("Make another mode the default instead.", field="is_default")
        if changes.get("is_default"):
            league.modes.exclude(pk=mode.pk).update(is_default=False)
        if changes.get("high_score_wins", mode.high_score_wins) != mode.high_score_wins:
            check_no_scores(mode)
        if "stat_names" in changes:
            check_stat_names(changes["stat_names"])
            _check_spellings(mode, changes["stat_names"], mode.stat_names)
            _check_unused(mode, [name for name in mode.stat_names if name not in changes["stat_names"]])
        before, after = save_changes(mode, with_tidy_words(changes))
        if after.keys() & {"team_names", "team_colours"}:
            check_teams_differ(mode)
        if after:
            log_event(league, actor, "mode.changed", mode, before=before, after=after)
            mode_saved.send(Mode, mode=mode)
        if "stat_names" in after:
            # They choose the recipe by which SBIPR is tried where it is not tracked.
            outdate_reports(league)
        if after.keys() & {"is_default", "stat_names"}:
            # They decide how all modes together are ranked, and what a top scorer scores.
            standings_changed.send(Mode, league=league, since=None)
        if "high_score_wins" in after:
            history_changed.send(Mode, league=league, mode=mode, since=None)
    return mode


def stat_spellings(mode: Mode, names: Iterable[str]) -> dict[str, str]:
    """How the mode spells each of these stats, or will once it has learnt them."""
    names = list(dict.fromkeys(names))
    return spellings(_listed_stats(mode), names) if names else {}


def learn_stat_names(mode: Mode, actor: Actor, names: Iterable[str]) -> None:
    """Add to a mode the stats that it has not seen before."""
    if names := list(dict.fromkeys(names)):
        listed = _listed_stats(mode)
        if new := [name for name in names if name not in listed]:
            update_mode(mode, actor, stat_names=[*listed, *new])


def _listed_stats(mode: Mode) -> list[str]:
    """As stored: the instance may still hold names from a transaction that was taken back."""
    return Mode.objects.values_list("stat_names", flat=True).get(pk=mode.pk)


def check_stat_names(names: Sequence[str]) -> None:
    if not isinstance(names, list | tuple) or len(names) > MAX_STATS:
        raise Refusal(
            f"A mode has a list of at most {MAX_STATS} stats.", code="too_many_stats", field="stat_names"
        )
    for name in names:
        well_formed = isinstance(name, str) and re.fullmatch(r"\S(.*\S)?", name) and name.isprintable()
        if not well_formed or len(name) > MAX_STAT_NAME_LENGTH or name.lower() in RESERVED_STAT_NAMES:
            raise Refusal(f"{name!r} cannot be the name of a stat.", code="bad_stat_name", field="stat_names")
    if len(set(names)) < len(names):
        raise Refusal("A stat is listed twice.", code="bad_stat_name", field="stat_names")


def _check_spellings(mode: Mode, names: Sequence[str], listed: Sequence[str]) -> None:
    """Two spellings are listed only where an earlier release stored both."""
    for name, usual in spellings(names, names).items():
        if name != usual and name not in listed and not (mode.pk and has_stat(mode, name)):
            message = f"“{name}” and “{usual}” are one stat."
            raise Refusal(message, code="bad_stat_name", field="stat_names")


def _check_unused(mode: Mode, stat_names: Sequence[str]) -> None:
    for name in stat_names:
        if has_stat(mode, name):
            raise Conflict(
                f"Games have the stat “{name}”, so it stays.", code="stat_in_use", field="stat_names"
            )


def check_no_scores(mode: Mode) -> None:
    if mode.games.visible().filter(teams__score__isnull=False).exists():
        raise Conflict(
            "This mode has games with scores, whose winners this would contradict. "
            "First edit the scores out of them, voided ones too, or else make a new mode.",
            code="mode_has_scores",
            field="high_score_wins",
        )


def _free_slug(name: str, fallback: str, taken: Iterable[str]) -> str:
    used, stem = set(taken), slugify(name)[:44].strip("-") or fallback
    slug, number = stem, 1
    while slug in used:
        number += 1
        slug = f"{stem}-{number}"
    return slug
