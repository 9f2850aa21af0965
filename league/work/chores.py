"""Chores: Celery tasks that can also say, from the database, which of their subjects are waiting."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from typing import Literal

from celery import shared_task
from django.utils.module_loading import autodiscover_modules

from league.errors import LeagueGone

# Each lane has its own workers, so that a long replay or report never holds up a queue's timers, a new
# rating, or the few seconds' work that somebody stands waiting for, which is `prompt`.
Lane = Literal["quick", "ratings", "prompt", "slow", "sending"]
# Celery's. Sending is mostly waiting for other sites, so whoever sweeps does it, in many threads.
LANES: tuple[Lane, ...] = ("quick", "ratings", "prompt", "slow")

Work = Callable[[int], None]
# A chore's name, and the id of its subject.
Errand = tuple[str, int]


@dataclass(frozen=True)
class Chore:
    name: str
    lane: Lane | Callable[[int], Lane]
    work: Work
    due: Callable[[], Iterable[int]]

    def lane_for(self, subject_id: int) -> Lane:
        return self.lane(subject_id) if callable(self.lane) else self.lane

    def run(self, subject_id: int) -> None:
        with suppress(LeagueGone):
            self.work(subject_id)


def queue_of(lane: Lane) -> Lane:
    """Celery's own beat has no threads to send in."""
    return lane if lane in LANES else "quick"


_chores: dict[str, Chore] = {}


def chore(
    name: str, *, lane: Lane | Callable[[int], Lane], due: Callable[[], Iterable[int]]
) -> Callable[[Work], Work]:
    """Register a task of one id. `due` is asked every second, so it must be a cheap query.

    Where the size of the work depends on its subject, `lane` is a function of the id.
    """

    def register(work: Work) -> Work:
        _chores[name] = Chore(name, lane, work, due)

        @shared_task(name=name)
        def task(subject_id: int) -> None:
            _chores[name].run(subject_id)

        return work

    return register


@cache
def all_chores() -> dict[str, Chore]:
    autodiscover_modules("tasks")
    return _chores


def due_work() -> list[Errand]:
    return [(chore.name, subject_id) for chore in all_chores().values() for subject_id in chore.due()]
