"""The data folder: the SQLite file, the secret and backups."""

import os
import secrets
import stat
import tempfile
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured
from platformdirs import user_data_path

OURS = ("evenside.sqlite3*", "secret", "lock", "backups", "backups/*")


def data_folder() -> Path:
    folder = Path(os.environ.get("EVENSIDE_HOME") or user_data_path("evenside")).expanduser().absolute()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        message = f"The data folder {folder} cannot be made ({error.strerror}). Set EVENSIDE_HOME to another."
        raise ImproperlyConfigured(message) from error
    # The folder itself may be one that the operator shares, so only what is ours in it is closed.
    make_private(path for pattern in OURS for path in folder.glob(pattern))
    return folder


def database_files(database: Path) -> list[Path]:
    """An SQLite file, then the logs that may lie beside it."""
    return [Path(f"{database}{ending}") for ending in ("", "-wal", "-shm", "-journal")]


def make_private(paths: Iterable[Path]) -> None:
    """Those that exist and are ours to change. `doctor` tells of a database that stays open to others."""
    for path in paths:
        with suppress(OSError):
            if is_open_to_others(path):
                path.chmod(path.stat().st_mode & stat.S_IRWXU)


def is_open_to_others(path: Path) -> bool:
    # Windows has no such modes, and keeps a user's data folder private by other means.
    return os.name == "posix" and bool(path.stat().st_mode & (stat.S_IRWXG | stat.S_IRWXO))


def create_private(path: Path) -> None:
    """Before SQLite would, with a mode that lets anyone read. If it cannot be made, SQLite says so next."""
    with suppress(OSError):
        path.touch(mode=0o600, exist_ok=False)


def stored_secret(folder: Path) -> str:
    try:
        return _read_or_make(folder / "secret")
    except OSError as error:
        message = f"The secret in {folder} cannot be used ({error.strerror}). Set EVENSIDE_SECRET."
        raise ImproperlyConfigured(message) from error


def _read_or_make(path: Path) -> str:
    if not path.exists():
        # Linked into place whole, so that processes starting together agree on one secret.
        with tempfile.NamedTemporaryFile("w", dir=path.parent) as draft, suppress(FileExistsError):
            draft.write(secrets.token_urlsafe(50))
            draft.flush()
            os.link(draft.name, path)
    return path.read_text().strip()
