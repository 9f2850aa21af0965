"""An end to a whole request. A timeout starts anew with each byte, so a slow drip would hold a thread."""

import socket
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from threading import Timer

from requests.adapters import HTTPAdapter
from urllib3 import HTTPConnectionPool, HTTPSConnectionPool
from urllib3.connection import HTTPConnection, HTTPSConnection

_opened: ContextVar[list[socket.socket]] = ContextVar("opened")


class _Noted(HTTPConnection):
    def connect(self) -> None:
        super().connect()
        _opened.get().append(self.sock)


class _NotedTLS(_Noted, HTTPSConnection):
    pass


class _Pool(HTTPConnectionPool):
    ConnectionCls = _Noted


class _TLSPool(HTTPSConnectionPool):
    ConnectionCls = _NotedTLS


@contextmanager
def hanging_up(adapter: HTTPAdapter, seconds: float) -> Iterator[HTTPAdapter]:
    """It is closed afterwards."""
    adapter.poolmanager.pool_classes_by_scheme = {"http": _Pool, "https": _TLSPool}
    _opened.set([])
    timer = Timer(seconds, _hang_up, [_opened.get()])
    timer.daemon = True
    timer.start()
    try:
        yield adapter
    finally:
        timer.cancel()
        adapter.close()


def _hang_up(sockets: list[socket.socket]) -> None:
    for each in sockets:
        with suppress(OSError):
            each.shutdown(socket.SHUT_RDWR)
