"""Waking up whoever does background work.

Pending work is always in the database, so a wake-up may arrive twice, late or never.
"""

import logging
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pkgutil import resolve_name

from django.conf import settings
from django.db import transaction

logger = logging.getLogger(__name__)

Dispatcher = Callable[[str, int], object]

# After a failed publish, leave the broker alone for this long rather than slow every request down.
BROKER_REST_SECONDS = 3

_dispatcher: Dispatcher | None = None
_broker_failed_at = float("-inf")


def wake(chore_name: str, subject_id: int, *, unless: Callable[[], bool] = lambda: False) -> None:
    """Have a chore run for one subject once the current transaction commits. `unless` is asked then."""

    def after_commit() -> None:
        if not unless():
            dispatch(chore_name, subject_id)

    # Robust: the change is stored, and the caller must hear so whatever happens to the wake-up.
    transaction.on_commit(after_commit, robust=True)


def dispatch(chore_name: str, subject_id: int) -> None:
    default: Dispatcher = publish if settings.REDIS_URL else run_now
    (_dispatcher or default)(chore_name, subject_id)


def use_dispatcher(dispatcher: Dispatcher | None) -> Dispatcher | None:
    """Returns the one that was in use."""
    global _dispatcher
    previous, _dispatcher = _dispatcher, dispatcher
    return previous


@contextmanager
def without_waking() -> Iterator[None]:
    """For a command that does the work itself afterwards. It affects the whole process."""
    previous = use_dispatcher(lambda chore_name, subject_id: None)
    try:
        yield
    finally:
        use_dispatcher(previous)


def run_now(chore_name: str, subject_id: int) -> None:
    from league.work.chores import all_chores

    all_chores()[chore_name].run(subject_id)


def publish(chore_name: str, subject_id: int) -> bool:
    """Whether the broker took the message."""
    from league.work.chores import all_chores, queue_of

    global _broker_failed_at
    if time.monotonic() - _broker_failed_at < BROKER_REST_SECONDS:
        return False
    lane = queue_of(all_chores()[chore_name].lane_for(subject_id))
    try:
        resolve_name(settings.BROKER_APP).send_task(chore_name, [subject_id], queue=lane, ignore_result=True)
    except Exception as error:
        _broker_failed_at = time.monotonic()
        logger.warning(
            "The broker did not take %s (%s); a worker will find it.", chore_name, type(error).__name__
        )
        return False
    return True
