"""Writing a file from the database as it stood at one moment."""

from collections.abc import Callable, Iterable
from contextlib import ExitStack, nullcontext
from tempfile import TemporaryFile
from typing import IO

from django.db import connection

from evenside.hosting.database import snapshot


def snapshot_file(parts: Callable[[], Iterable[bytes]]) -> IO[bytes]:
    """A temporary file of what `parts` reads, for the caller to close.

    It is written out first, so that a failure is an error and never a file that is quietly cut short, and so
    that a slow reader keeps no transaction open.
    """
    with ExitStack() as on_failure:
        file = on_failure.enter_context(TemporaryFile())
        with nullcontext() if connection.in_atomic_block else snapshot():
            file.writelines(parts())
        file.seek(0)
        on_failure.pop_all()
    return file
