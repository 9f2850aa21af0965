"""Setting queues up."""

from dataclasses import asdict, fields
from typing import Any

from league.actors import Actor
from league.errors import Conflict, Refusal
from league.models import Mode
from league.names import clean_name, name_key
from league.services.changes import log_event, save_changes, validate, writing
from matchmaking.algorithms.queues.rules import MAX_TEAM_SIZE, QueueRules
from matchmaking.contests.maps import checked_pool
from matchmaking.models import Queue, Ticket
from matchmaking.queues.dropping import drop, wake_queue
from matchmaking.queues.queries import waiting_in
from matchmaking.queues.tickets import reload_queue
from ratings.queries.profiles import SBIPR
from ratings.systems.settings import parse_settings

RULE_NAMES = tuple(field.name for field in fields(QueueRules))
# Most leagues are small, and there the skill policy only makes people wait.
NEW_QUEUE_RULES = {"policy": "fill"}
# A page shows them all.
MOST_QUEUES = 20


def first_rules(mode: Mode) -> dict[str, Any]:
    return NEW_QUEUE_RULES | ({"team_size": min(mode.team_size, MAX_TEAM_SIZE)} if mode.team_size else {})


def create_queue(mode: Mode, actor: Actor, name: str, **values: Any) -> Queue:
    """`values` are fields of `Queue` and of `QueueRules`, side by side."""
    league = mode.league
    with writing(league):
        if league.queues.count() >= MOST_QUEUES:
            raise Conflict(f"A league has at most {MOST_QUEUES} queues.", code="too_many_queues")
        queue = Queue(league=league, mode=mode, settings=first_rules(mode))
        for field, value in _as_fields(queue, {"name": name, **values}).items():
            setattr(queue, field, value)
        validate(queue)
        queue.save()
        log_event(league, actor, "queue.created", queue, after=_logged({"mode": mode.slug, **values}))
    return queue


def update_queue(queue: Queue, actor: Actor, **values: Any) -> Queue:
    """Closing a queue, or changing the shape of its games, ends every ticket in it."""
    with writing(queue.league):
        reload_queue(queue)
        old = queue.rules
        before, after = save_changes(queue, _as_fields(queue, values))
        before.pop("settings", None)
        after.pop("settings", None)
        for name in RULE_NAMES:
            if getattr(old, name) != getattr(queue.rules, name):
                before[name], after[name] = getattr(old, name), getattr(queue.rules, name)
        if after:
            log_event(
                queue.league, actor, "queue.changed", queue, before=_logged(before), after=_logged(after)
            )
        if not queue.is_open or after.keys() & {"team_size", "team_count"}:
            drop(waiting_in(queue), actor, Ticket.Outcome.CLOSED)
        wake_queue(queue)
    return queue


def delete_queue(queue: Queue, actor: Actor) -> None:
    """Its lobbies and games stay. Its record of waiting times does not."""
    with writing(queue.league):
        reload_queue(queue)
        drop(waiting_in(queue), actor, Ticket.Outcome.CLOSED)
        log_event(queue.league, actor, "queue.removed", queue)
        queue.delete()


def _as_fields(queue: Queue, values: dict[str, Any]) -> dict[str, Any]:
    rules = queue.settings | {name: value for name, value in values.items() if name in RULE_NAMES}
    own = {name: value for name, value in values.items() if name not in RULE_NAMES}
    if "name" in own:
        own["name"] = clean_name(own["name"])
        others = queue.league.queues.exclude(pk=queue.pk).values_list("name", flat=True)
        if name_key(own["name"]) in map(name_key, others):
            raise Conflict("This league already has a queue of that name.", code="name_taken", field="name")
    if "maps" in own:
        own["maps"] = checked_pool(own["maps"])
    parsed = parse_settings(QueueRules, rules)
    _check_best_of(own.get("best_of", queue.best_of), own.get("maps", queue.maps), parsed)
    if values.get("within_grades") and not queue.mode.ladders.filter(system=SBIPR).exists():
        message = f"Grades come from SBIPR. Have {queue.mode.name} track it, in the rating settings, first."
        raise Refusal(message, code="no_grades", field="within_grades")
    return own | {"settings": asdict(parsed)}


def _check_best_of(games: int, maps: list[str], rules: QueueRules) -> None:
    if games > 1 and rules.team_count > 2:
        raise Refusal("Only two teams can play the best of several.", code="bad_setting", field="best_of")
    if 0 < len(maps) < games:
        raise Refusal(
            f"The best of {games} needs at least {games} maps, or none.", code="bad_maps", field="maps"
        )


def _logged(values: dict[str, Any]) -> dict[str, Any]:
    """Every member reads the log, and the server is for a lobby's own players."""
    return values | ({"server": "(private)"} if values.get("server") else {})
