"""The Celery app. Messages only wake workers up: the work itself is in the database."""

from celery import Celery, signals

from evenside.cli import prepare_environment

prepare_environment()

from django.conf import settings  # noqa: E402
from django.db import close_old_connections  # noqa: E402

from league.work.chores import LANES  # noqa: E402

BEAT_SECONDS = 2

app = Celery("evenside", broker=settings.REDIS_URL or None)
app.conf.update(
    task_ignore_result=True,
    # Together these keep a busy process from taking messages that another could start on.
    task_acks_late=True,
    worker_prefetch_multiplier=1,
    worker_hijack_root_logger=False,
    task_default_queue="quick",
    task_queues={lane: {"exchange": lane, "routing_key": lane} for lane in LANES},
    # Celery would reconnect to the database for every task, which costs more than most tasks do.
    CELERY_DB_REUSE_MAX=1000,
    # A frozen Redis must not hold up a request: the sweep finds whatever was not published.
    task_publish_retry=False,
    broker_connection_timeout=1,
    broker_transport_options={
        "socket_timeout": 1,
        "socket_connect_timeout": 1,
        "max_retries": 0,
        # An acknowledgement that a frozen Redis misses would occupy its process's slot for good. Without
        # them a message can be lost with its worker, and the sweep then sends another.
        "ack_emulation": False,
    },
    broker_connection_retry_on_startup=True,
    broker_connection_max_retries=None,
    worker_cancel_long_running_tasks_on_connection_loss=False,
    # For those who run Celery's own commands. `evenside worker` sweeps by itself.
    beat_schedule={
        "sweep": {"task": "league.sweep", "schedule": BEAT_SECONDS, "options": {"expires": BEAT_SECONDS}}
    },
)
app.autodiscover_tasks()


@signals.task_prerun.connect
def drop_broken_connections(**_: object) -> None:
    close_old_connections()
