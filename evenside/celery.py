"""The Celery app. Messages only wake workers up: the work itself is in the database."""

from celery import Celery

from evenside.cli import prepare_environment

prepare_environment()

from django.conf import settings  # noqa: E402

SWEEP_SECONDS = 3

app = Celery("evenside", broker=settings.REDIS_URL or None)
app.conf.update(
    task_ignore_result=True,
    # Without the second, a task is lost when the worker's child process dies.
    task_acks_late=True,
    task_reject_on_worker_lost=True,
    worker_prefetch_multiplier=1,
    worker_hijack_root_logger=False,
    task_default_queue="quick",
    # A frozen Redis must not hold up a request: the sweep finds whatever was not published.
    task_publish_retry=False,
    broker_connection_timeout=1,
    broker_transport_options={"socket_timeout": 1, "socket_connect_timeout": 1, "max_retries": 0},
    broker_connection_retry_on_startup=True,
    broker_connection_max_retries=None,
    beat_schedule={
        "sweep": {"task": "league.sweep", "schedule": SWEEP_SECONDS, "options": {"expires": SWEEP_SECONDS}}
    },
)
app.autodiscover_tasks()
