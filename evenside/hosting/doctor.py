"""What `evenside doctor` looks at. It changes nothing in the database."""

import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import Literal, NamedTuple

from django.conf import settings
from django.core import checks
from django.db import DatabaseError, connection
from django.utils import timezone

from evenside import __version__
from evenside.hosting.database import missing_migrations
from evenside.hosting.home import is_open_to_others
from league.errors import Refusal
from league.models import Event, User
from league.timing import CLOCK_SKEW
from league.work.chores import LANES
from ratings.queries.backlog import LAGGING_SECONDS, backlog
from ratings.services.catch_up import leagues_behind

# Room for a backup of a large league.
LOW_DISK_BYTES = 500_000_000
BROKER_PATIENCE_SECONDS = 2
EVENTS_COMPARED = 1000


class Finding(NamedTuple):
    level: Literal["ok", "note", "problem"]
    text: str


def diagnose() -> Iterator[Finding]:
    yield Finding("ok", f"Evenside {__version__}, with its data folder at {settings.HOME}.")
    free = shutil.disk_usage(settings.HOME).free
    yield Finding("problem" if free < LOW_DISK_BYTES else "ok", f"The disk has {free / 1e9:,.1f} GB free.")
    try:
        yield from _database()
    except Refusal as refusal:
        yield Finding("problem", refusal.message)
    except DatabaseError as error:
        yield Finding("problem", f"The database cannot be used: {' '.join(str(error).split())}")
    yield from _broker()
    yield from _site()


def _database() -> Iterator[Finding]:
    version = ".".join(map(str, connection.get_database_version()))
    missing = missing_migrations()
    yield Finding("ok", f"{connection.display_name} {version} answers.")
    if connection.vendor == "sqlite":
        with connection.cursor() as cursor:
            (verdict,) = cursor.execute("PRAGMA quick_check(1)").fetchone()
        if verdict != "ok":
            yield Finding("problem", f"The database file is damaged ({verdict}). Restore a backup.")
        if is_open_to_others(Path(connection.settings_dict["NAME"])):
            yield Finding(
                "problem", "Other users can open the database file, and its mode cannot be changed."
            )
    elif not shutil.which("pg_dump"):
        yield Finding("note", "`evenside backup` needs pg_dump, which is not on the PATH.")
    if missing:
        yield Finding("note", f"{len(missing)} migrations are waiting. `evenside serve` applies them.")
        return
    if not User.objects.filter(is_superuser=True).exists():
        yield Finding("note", "The site has no owner yet. `evenside serve` prints the link that makes one.")
    yield from _clock()
    yield from _lag()


def _clock() -> Iterator[Finding]:
    latest = Event.objects.order_by("-id").values_list("at", flat=True)[:EVENTS_COMPARED]
    ahead = max(latest, default=timezone.now()) - timezone.now()
    if ahead > CLOCK_SKEW:
        yield Finding(
            "problem",
            f"The log is {ahead.total_seconds() / 60:,.0f} minutes ahead of this machine's clock, which has "
            "gone back or was wrong. Until it catches up, new games are ordered before the latest ones.",
        )


def _lag() -> Iterator[Finding]:
    behind, runner = backlog(), "worker" if settings.REDIS_URL else "serve"
    text = f"Ratings are {behind.rating_lag_seconds:,.0f} s behind."
    if not behind.leagues_behind:
        yield Finding("ok", "All ratings are up to date.")
    elif behind.rating_lag_seconds <= LAGGING_SECONDS:
        yield Finding("ok", text)
    elif leagues_behind():
        yield Finding("problem", f"{text} Nothing is working on them. Is `evenside {runner}` running?")
    else:
        yield Finding("note", f"{text} A long replay is under way.")
    if behind.job_lag_seconds > LAGGING_SECONDS:
        text = f"A job has waited {behind.job_lag_seconds:,.0f} s for its lane."
        yield Finding("problem", f"{text} Other leagues' jobs fill it, or `evenside {runner}` has stopped.")


def _broker() -> Iterator[Finding]:
    if not settings.REDIS_URL:
        yield Finding("ok", "REDIS_URL is not set, so `evenside serve` does the background work.")
        return
    from kombu.exceptions import OperationalError
    from redis import RedisError

    from evenside.celery import app

    try:
        workers = app.control.inspect(timeout=BROKER_PATIENCE_SECONDS).active_queues() or {}
    except (OperationalError, RedisError) as error:
        yield Finding("problem", f"Redis does not answer at REDIS_URL. {error}")
        if "CERTIFICATE_VERIFY_FAILED" in str(error):
            yield Finding("note", "To trust a private authority, end REDIS_URL with ?ssl_ca_certs=FILE.")
        return
    yield Finding("ok", "Redis answers.")
    served = [queue["name"] for queues in workers.values() for queue in queues]
    for lane in LANES:
        if lane in served:
            yield Finding("ok", f"Workers on the {lane} lane: {served.count(lane)}.")
        else:
            yield Finding("problem", f"No worker takes the {lane} lane. Start `evenside worker`.")


def _site() -> Iterator[Finding]:
    if settings.USES_HTTPS:
        yield Finding("ok", f"The site is at {settings.SITE_URL}; proxies before it: {settings.PROXIES}.")
    else:
        yield Finding("note", "The site uses plain HTTP. Before it faces the internet, see EVENSIDE_URL.")
    if settings.DEBUG and not settings.USES_HTTPS:
        yield Finding("problem", "EVENSIDE_DEBUG is on, which shows visitors the settings.")
    for message in checks.run_checks(include_deployment_checks=settings.USES_HTTPS):
        if message.is_serious(checks.WARNING) and not message.is_silenced():
            yield Finding("problem", f"{message.msg} ({message.id})")
