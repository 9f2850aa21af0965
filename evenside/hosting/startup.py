"""What a process does before it serves, whichever server runs it."""

import logging
import threading
from functools import cache
from importlib import import_module

from django.conf import settings
from django.core.signals import request_started
from django.db import OperationalError, connections

from evenside.hosting.database import prepare_database
from league.work.deadlines import show_signs_of_life
from league.work.helpers import Helpers
from league.work.threads import ThreadRunner

_starting = threading.Lock()


def prepare_to_serve() -> None:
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
    # Not now, since threads do not survive a fork.
    request_started.connect(start_background_work)


def start_background_work(**_: object) -> None:
    """Without a broker each serving process does it all."""
    with _starting:
        _start_threads()


@cache
def _start_threads() -> None:
    if settings.REDIS_URL:
        threading.Thread(target=show_signs_of_life, name="signs of life", daemon=True).start()
    else:
        ThreadRunner(Helpers(ready=1)).start()
