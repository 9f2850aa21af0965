"""A deadline counts only if Evenside was running when it passed: nobody can answer a server that is down."""

from datetime import datetime, timedelta

from django.utils import timezone

STARTED_AT = timezone.now()
# The sweep looks every second or so. If it is this late, the machine slept or the database was away.
LATEST = timedelta(seconds=20)
# What is given in place of a deadline that was missed: time to notice that the site is back.
GRACE = timedelta(minutes=10)


def watched_since() -> datetime:
    """An earlier deadline that is still open passed unwatched, and is to be set again."""
    return max(STARTED_AT, timezone.now() - LATEST)
