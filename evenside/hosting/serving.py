"""The two web servers: waitress in this process, which runs anywhere, and gunicorn in several."""

import logging
import signal
import socket
import sys

import waitress
from django.core.handlers.wsgi import WSGIHandler

from evenside.hosting.startup import start_background_work
from league.errors import Refusal
from league.sheets.limits import MAX_BYTES

# Each holds about 5 MB. Most may sleep until a job ends: see `league.work.waiting`.
THREADS = 12
# Waitress stops accepting at 100, and browsers keep idle connections open. Windows can watch only 512.
CONNECTIONS = 500
# A browser opens six for a page and then polls on one, so a hundred phones that come at once use them all.
IDLE_SECONDS = 15
# While a request's own thread sends, waitress's main loop spins. Leaving the sending to it doubles the reads.
# The option is deprecated, which is why requirements.txt stops short of waitress 4.
SEND_BYTES = 2**16


def listen(host: str, port: int) -> socket.socket:
    if not 0 <= port <= 65_535:
        raise Refusal("A port is a number up to 65535.")
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family, backlog=1024)
    except OSError as error:
        raise Refusal(f"Cannot listen on {host}:{port} ({error.strerror}). Try another --port.") from error


def serve_in_threads(application: WSGIHandler, listener: socket.socket) -> None:
    server = waitress.create_server(
        application,
        sockets=[listener],
        threads=THREADS,
        connection_limit=CONNECTIONS,
        channel_timeout=IDLE_SECONDS,
        cleanup_interval=2,
        send_bytes=SEND_BYTES,
        asyncore_use_poll=True,
        ident="",
        max_request_body_size=2 * MAX_BYTES,
        # Django reads these headers itself, and only where the settings say that a proxy sets them.
        clear_untrusted_proxy_headers=False,
    )
    start_background_work()
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    server.run()


def serve_in_processes(application: WSGIHandler, listener: socket.socket, processes: int) -> None:
    from gunicorn.app.base import BaseApplication

    def use_our_log(arbiter: object) -> None:
        # Gunicorn's own handler would print paths with one-time links in them.
        log = logging.getLogger("gunicorn.error")
        log.handlers, log.propagate = [], True
        log.setLevel(logging.NOTSET)

    options = {
        # Gunicorn takes the descriptor over and closes it.
        "bind": f"fd://{listener.detach()}",
        "workers": processes,
        "threads": THREADS,
        # Longer than a live page's pause, so that it stays with the process that has kept its own parts.
        "keepalive": IDLE_SECONDS,
        "on_starting": use_our_log,
        "post_worker_init": lambda worker: start_background_work(),
        # A control socket in the user's home, which later releases open by default, has no use here.
        "control_socket_disable": True,
    }

    class Gunicorn(BaseApplication):
        def load_config(self) -> None:
            for name in options.keys() & self.cfg.settings.keys():
                self.cfg.set(name, options[name])

        def load(self) -> object:
            return application

    Gunicorn().run()
