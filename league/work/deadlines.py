"""A deadline counts only if Evenside was running when it passed: nobody can answer a server that is down."""

import time
from contextlib import suppress
from datetime import datetime, timedelta

from django.conf import settings
from django.core.cache import cache
from django.db import DatabaseError, InterfaceError, close_old_connections
from django.utils import timezone

STARTED_AT = timezone.now()
# The sweep looks every second or so. If it is this late, the machine slept or the database was away.
LATEST = timedelta(seconds=20)
# What is given in place of a deadline that was missed: time to notice that the site is back.
GRACE = timedelta(minutes=10)
SERVING_SINCE, BEAT_SECONDS = "serving-since", 2


def watched_since() -> datetime:
    """An earlier deadline that is still open passed unwatched, and is to be set again."""
    now = timezone.now()
    serving = cache.get(SERVING_SINCE, now) if settings.REDIS_URL else STARTED_AT
    # A start that lies ahead was before the clock went back.
    return max(moment for moment in (STARTED_AT, serving, now - LATEST) if moment <= now)


def show_signs_of_life() -> None:
    """For a thread of each web process. With a broker, the workers can outlive them all."""
    while True:
        with suppress(DatabaseError, InterfaceError):
            close_old_connections()
            if not cache.add(SERVING_SINCE, timezone.now(), 3 * BEAT_SECONDS):
                cache.touch(SERVING_SINCE, 3 * BEAT_SECONDS)
        time.sleep(BEAT_SECONDS)
