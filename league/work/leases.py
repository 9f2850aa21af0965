"""One worker at a time for a piece of work, on any database and across machines."""

import secrets
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta

from django.conf import settings
from django.db import DatabaseError, InterfaceError, transaction
from django.utils import timezone

from league.models import Lease

LEASE_TIME = timedelta(seconds=settings.LEASE_SECONDS)
# A failure keeps the lease a little, so that work which always fails does not spin.
REST_AFTER_FAILURE = timedelta(seconds=3)
# A living holder renews well within its time.
RENEW_SECONDS = settings.LEASE_SECONDS / 8


class LeaseLost(Exception):
    """Another worker took over after this one went quiet for too long."""


class HeldLease:
    def __init__(self, name: str, holder: str) -> None:
        self.row = Lease.objects.filter(name=name, holder=holder)
        self._renewed_at = time.monotonic()

    def renew(self) -> None:
        """Call this first in each writing transaction: a worker that was replaced then writes nothing."""
        if not self.row.update(expires_at=timezone.now() + LEASE_TIME):
            raise LeaseLost
        self._renewed_at = time.monotonic()

    def keep_alive(self) -> None:
        """Cheap enough to call at every step of a long computation."""
        if time.monotonic() - self._renewed_at > RENEW_SECONDS:
            self.renew()


@contextmanager
def hold(kind: str, subject_id: int) -> Iterator[HeldLease | None]:
    """Gives None when someone else holds the lease."""
    # Only reading at first, so that asking for a held lease never waits behind its holder's transaction.
    lease = None if is_held(kind, subject_id) else _acquire(f"{kind}:{subject_id}")
    if lease is None:
        yield None
        return
    try:
        yield lease
    except LeaseLost:
        pass
    except BaseException:
        with suppress(DatabaseError, InterfaceError):
            lease.row.update(expires_at=timezone.now() + REST_AFTER_FAILURE)
        raise
    else:
        lease.row.delete()


def unclaimed(kind: str, subject_ids: Iterable[int]) -> list[int]:
    """Those that nobody is working on."""
    waiting = {f"{kind}:{subject_id}": subject_id for subject_id in subject_ids}
    if not waiting:
        return []
    held = set(Lease.objects.filter(expires_at__gt=timezone.now()).values_list("name", flat=True))
    return [subject_id for name, subject_id in waiting.items() if name not in held]


def is_held(kind: str, subject_id: int) -> bool:
    return Lease.objects.filter(name=f"{kind}:{subject_id}", expires_at__gt=timezone.now()).exists()


def _acquire(name: str) -> HeldLease | None:
    now, holder = timezone.now(), secrets.token_hex(16)
    with transaction.atomic():
        Lease.objects.bulk_create([Lease(name=name, expires_at=now)], ignore_conflicts=True)
        free = Lease.objects.filter(name=name, expires_at__lte=now)
        taken = free.update(holder=holder, expires_at=now + LEASE_TIME)
    return HeldLease(name, holder) if taken else None
