"""Writing a command's `--output` without risk to the file that is there."""

import errno
import os
import shutil
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO

from league.errors import Refusal

_STANDARD_OUTPUTS = (Path("/dev/stdout"), Path("/dev/stderr"))


def write_file(name: str, source: IO[bytes]) -> None:
    """The file appears whole or not at all. A link stays a link, to the new file."""
    path = Path(name)
    try:
        if _is_stream(path):
            with path.open("ab") as stream:
                shutil.copyfileobj(source, stream)
        else:
            _replace(Path(os.path.realpath(path)), source)
    except OSError as error:
        raise Refusal(f"{name} cannot be written: {error.strerror}.") from error


def _is_stream(path: Path) -> bool:
    """A device, a pipe, or a file that the shell has opened for us: a new file would not stand in for it."""
    try:
        status = path.stat()
    except FileNotFoundError:
        return False
    is_ours = any(output.exists() and os.path.samestat(status, output.stat()) for output in _STANDARD_OUTPUTS)
    return is_ours or not path.resolve().is_file()


def _replace(path: Path, source: IO[bytes]) -> None:
    if path.exists() and not os.access(path, os.W_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
    # Beside it, since a rename is one step only within a disk. Nobody else can look into this folder.
    with TemporaryDirectory(dir=path.parent, prefix=".export-") as folder:
        draft = Path(folder) / "draft"
        with draft.open("wb") as file:
            shutil.copyfileobj(source, file)
            file.flush()
            os.fsync(file.fileno())
        if path.exists():
            _copy_access(path, draft)
        draft.replace(path)


def _copy_access(old: Path, new: Path) -> None:
    if os.name == "posix":
        # Anyone may choose a group that they are in, but only root may give a file away.
        with suppress(PermissionError):
            os.chown(new, -1, old.stat().st_gid)
            os.chown(new, old.stat().st_uid, -1)
    shutil.copymode(old, new)
