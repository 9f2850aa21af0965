"""Chores: Celery tasks that can also say, from the database, which of their subjects are waiting."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache
from typing import Literal

from celery import shared_task
from django.utils.module_loading import autodiscover_modules

# Each lane has its own workers, so that a long replay or import never holds up a queue's timers.
Lane = Literal["quick", "ratings", "slow", "sending"]
# Celery's. Sending is mostly waiting for other sites, so whoever sweeps does it, in many threads.
LANES: tuple[Lane, ...] = ("quick", "ratings", "slow")

Work = Callable[[int], None]


@dataclass(frozen=True)
class Chore:
    name: str
    lane: Lane
    run: Work
    due: Callable[[], Iterable[int]]
    is_long: Callable[[int], bool]

    def lane_for(self, subject_id: int) -> Lane:
        return "slow" if self.is_long(subject_id) else self.lane


def queue_of(lane: Lane) -> Lane:
    """Celery's own beat has no threads to send in."""
    return lane if lane in LANES else "quick"


_chores: dict[str, Chore] = {}


def chore(
    name: str,
    *,
    lane: Lane,
    due: Callable[[], Iterable[int]],
    is_long: Callable[[int], bool] = lambda subject_id: False,
) -> Callable[[Work], Work]:
    """Register a task of one id. `due` is asked every second, so it must be a cheap query.

    A chore that is usually brief names with `is_long` the subjects that belong in the slow lane for now.
    """

    def register(run: Work) -> Work:
        _chores[name] = Chore(name, lane, run, due, is_long)
        shared_task(name=name, queue=queue_of(lane))(run)
        return run

    return register


@cache
def all_chores() -> dict[str, Chore]:
    autodiscover_modules("tasks")
    return _chores


def due_work() -> list[tuple[str, int]]:
    return [(chore.name, subject_id) for chore in all_chores().values() for subject_id in chore.due()]
