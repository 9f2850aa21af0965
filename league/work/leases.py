"""One worker at a time for a piece of work, on any database and across machines."""

import secrets
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta

from django.conf import settings
from django.db import DatabaseError, InterfaceError, transaction
from django.db.models import Q
from django.utils import timezone

from league.models import Lease

LEASE_TIME = timedelta(seconds=settings.LEASE_SECONDS)
# A failure keeps the lease a little, so that work which always fails does not spin.
REST_AFTER_FAILURE = timedelta(seconds=3)
# At most, between the machines of one site.
CLOCKS_DIFFER_BY = timedelta(seconds=10)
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
    lease = None if is_held(kind, subject_id) else _acquire(lease_name(kind, subject_id))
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
    waiting = {lease_name(kind, subject_id): subject_id for subject_id in subject_ids}
    held = held_names() if waiting else set()
    return [subject_id for name, subject_id in waiting.items() if name not in held]


def lease_name(kind: str, subject_id: int) -> str:
    return f"{kind}:{subject_id}"


def held_names() -> set[str]:
    return set(Lease.objects.filter(_is_running()).values_list("name", flat=True))


def is_held(kind: str, subject_id: int) -> bool:
    return Lease.objects.filter(_is_running(), name=lease_name(kind, subject_id)).exists()


def _is_running() -> Q:
    """One that ends later than any can was taken before the clock went back, and not renewed since."""
    now = timezone.now()
    return Q(expires_at__gt=now, expires_at__lte=now + LEASE_TIME + CLOCKS_DIFFER_BY)


def _acquire(name: str) -> HeldLease | None:
    holder = secrets.token_hex(16)
    with transaction.atomic():
        Lease.objects.bulk_create([Lease(name=name, expires_at=timezone.now())], ignore_conflicts=True)
        free = Lease.objects.filter(~_is_running(), name=name)
        taken = free.update(holder=holder, expires_at=timezone.now() + LEASE_TIME)
    return HeldLease(name, holder) if taken else None
