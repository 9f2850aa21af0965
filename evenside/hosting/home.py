"""The data folder: the SQLite file, the secret and backups."""

import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured
from platformdirs import user_data_path


def data_folder() -> Path:
    folder = Path(os.environ.get("EVENSIDE_HOME") or user_data_path("evenside")).expanduser().absolute()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        message = f"The data folder {folder} cannot be made ({error.strerror}). Set EVENSIDE_HOME to another."
        raise ImproperlyConfigured(message) from error
    return folder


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
