"""The site for any WSGI server."""

import ctypes
import gc
import logging
import platform
import threading
from collections.abc import Iterable
from functools import cache
from importlib import import_module
from typing import Any

from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.db import OperationalError, connections

from evenside.cli import prepare_environment
from evenside.turns import Turns

prepare_environment()
_site = get_wsgi_application()

from evenside.hosting.database import prepare_database  # noqa: E402
from league.work.threads import ThreadRunner  # noqa: E402

try:
    prepare_database()
except OperationalError as error:
    # gunicorn stops altogether when one of its processes cannot start, even during a short outage.
    logging.getLogger(__name__).error("The database could not be checked: %s", error)
# The server may fork after this, and a connection cannot be shared.
connections.close_all()
# Now, rather than in somebody's first request.
import_module(settings.ROOT_URLCONF)
if settings.REDIS_URL:
    import_module("evenside.celery").app.amqp  # noqa: B018
# With the loaded code out of its sight, the collector's full passes are brief, and come often enough to keep
# the garbage of large pages from piling up.
gc.freeze()
gc.collect()
if platform.libc_ver()[0] == "glibc":
    # Each thread would otherwise keep its own heap, as large as its largest page ever was.
    M_ARENA_MAX = -8
    ctypes.CDLL(None).mallopt(M_ARENA_MAX, 1)

_starting = threading.Lock()
_turns = Turns()


@cache
def _start_threads() -> None:
    ThreadRunner().start()


def start_background_work() -> None:
    """Without a broker each serving process does it. Not on import, since threads do not survive a fork."""
    if not settings.REDIS_URL:
        with _starting:
            _start_threads()


def application(environ: dict[str, Any], start_response: Any) -> Iterable[bytes]:
    start_background_work()
    with _turns.take():
        return _site(environ, start_response)
