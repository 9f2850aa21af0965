"""What every write shares: the league's lock, validation, and the activity log."""

import math
import threading
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, ExitStack, contextmanager
from contextvars import ContextVar
from time import sleep
from typing import Any

from django.core.exceptions import NON_FIELD_ERRORS, ValidationError
from django.db import connection, models, transaction

from league.actors import Actor
from league.bulk import insert_rows
from league.errors import LeagueGone, Refusal
from league.models import Event, ImportBatch, League, Player
from league.right_of_way import never_give_way

# Long enough for a writer that waits for SQLite to look again.
MAKE_WAY_SECONDS = 0.01
# After this a thread asks SQLite itself, which has a timeout of its own.
LONGEST_IN_LINE = 5

_next_to_write = threading.Lock()
_locked_league = ContextVar[int | None]("locked_league", default=None)
_before_first_write = ContextVar[Callable[[], None] | None]("before_first_write", default=None)


@contextmanager
def writing(league: League, *, hidden: bool = False) -> Iterator[None]:
    """One transaction, in which nobody else writes to this league. Read what you check inside it.

    A `hidden` league takes no write but those that restore or delete it.
    """
    never_give_way()
    if begin := _before_first_write.get():
        _before_first_write.set(None)
        begin()
    with _transaction_in_line():
        # An update locks the row on every database, where select_for_update does nothing on SQLite.
        row = League.with_hidden.filter(pk=league.pk, is_hidden=hidden)
        if _locked_league.get() != league.pk and not row.update(revision=models.F("revision") + 1):
            raise LeagueGone
        with _set(_locked_league, league.pk):
            yield


@contextmanager
def _transaction_in_line() -> Iterator[None]:
    """Threads that wait for SQLite keep asking it, which slows the one that writes. Here they sleep."""
    is_outermost = connection.vendor == "sqlite" and not connection.in_atomic_block
    with ExitStack() as turn:
        if has_turn := is_outermost and _next_to_write.acquire(timeout=LONGEST_IN_LINE):
            turn.callback(_next_to_write.release)
        with transaction.atomic():
            if has_turn:
                # Before whatever else follows the commit, which may write too.
                transaction.on_commit(turn.close)
            yield


@contextmanager
def writing_part(league: League, *, hidden: bool = False) -> Iterator[None]:
    """One of the many short transactions of a long write. Between them, whoever waits has their turn.

    It does not set off `before_first_write`, so no receipt covers it and it must be safe to repeat.
    """
    with before_first_write(None), writing(league, hidden=hidden):
        yield
    make_way()


def make_way() -> None:
    if connection.vendor == "sqlite" and not connection.in_atomic_block:
        sleep(MAKE_WAY_SECONDS)


def before_first_write(begin: Callable[[], None] | None) -> AbstractContextManager[None]:
    """Lets a door put a transaction of its own around a service's, but not around the search before it."""
    return _set(_before_first_write, begin)


@contextmanager
def _set(variable: ContextVar[Any], value: object) -> Iterator[None]:
    earlier = variable.set(value)
    try:
        yield
    finally:
        variable.reset(earlier)


def log_event(
    league: League, actor: Actor, action: str, subject: models.Model | None = None, **details: Any
) -> Event:
    event = new_event(league, actor, action, subject, **details)
    event.save(force_insert=True)
    return event


def log_events(league: League, actor: Actor, action: str, subjects: Iterable[Player]) -> None:
    """The same of each, in one statement."""
    alike, own = new_event(league, actor, action), ["subject_id", "subject_name"]
    fields = (field for field in Event._meta.concrete_fields if field.name not in ("id", *own))
    shared = {field.name: field.pre_save(alike, True) for field in fields}
    insert_rows(Event, own, ((each.pk, each.name) for each in subjects), shared=shared)


def new_event(
    league: League,
    actor: Actor,
    action: str,
    subject: models.Model | None = None,
    *,
    before: Mapping[str, Any] | None = None,
    after: Mapping[str, Any] | None = None,
    organizers_only: bool = False,
) -> Event:
    """Not yet saved."""
    return Event(
        league=league,
        user=actor.user,
        player=actor.player,
        actor=actor.name,
        action=action,
        subject_id=subject.pk if subject else None,
        subject_name=getattr(subject, "name", ""),
        before=before or {},
        after=after or {},
        organizers_only=organizers_only,
    )


@contextmanager
def as_part_of(batch: ImportBatch) -> Iterator[None]:
    """Marks what is logged inside as this import's doing. Use it while `writing`."""
    events = batch.league.events
    last = events.aggregate(last=models.Max("pk"))["last"] or 0
    yield
    events.filter(pk__gt=last).update(batch=batch)


def validate(instance: models.Model, *, constraints: bool = True) -> None:
    """Refuse what the model's own fields and constraints would not accept."""
    for field in instance._meta.concrete_fields:
        _check_storable(field, getattr(instance, field.attname))
    relations = [] if constraints else [field.name for field in instance._meta.fields if field.is_relation]
    try:
        instance.full_clean(exclude=relations, validate_unique=constraints, validate_constraints=constraints)
    except ValidationError as error:
        name, messages = next(iter(error.message_dict.items()))
        if name == NON_FIELD_ERRORS:
            raise Refusal(messages[0]) from error
        label = str(instance._meta.get_field(name).verbose_name)  # type: ignore[union-attr]
        raise Refusal(f"{label[0].upper()}{label[1:]}: {messages[0]}", field=name) from error


def save_changes(instance: models.Model, changes: Mapping[str, Any]) -> tuple[dict[str, Any], dict[str, Any]]:
    """Validate and store the values that differ from the database's. Returns those, before and after."""
    instance.refresh_from_db()
    before = {name: getattr(instance, name) for name in changes if getattr(instance, name) != changes[name]}
    for name in before:
        setattr(instance, name, changes[name])
    validate(instance)
    instance.save(update_fields=list(before))
    return _loggable(before), _loggable({name: getattr(instance, name) for name in before})


def _check_storable(field: "models.Field[Any, Any]", value: object) -> None:
    """What Django's validators let through, though a database would fail on it."""
    if isinstance(value, float) and not math.isfinite(value):
        raise Refusal(f"The {field.verbose_name} must be a number.", code="bad_number", field=field.name)
    if isinstance(value, str) and "\0" in value:
        raise Refusal(f"The {field.verbose_name} holds a null character.", field=field.name)
    if isinstance(value, str) and field.max_length and len(value) > field.max_length:
        message = f"The {field.verbose_name} can have at most {field.max_length:,} characters."
        raise Refusal(message, code="too_long", field=field.name)


def _loggable(values: dict[str, Any]) -> dict[str, Any]:
    return {name: str(value) if isinstance(value, models.Model) else value for name, value in values.items()}
