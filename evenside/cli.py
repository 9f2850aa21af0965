"""The `evenside` command, and `manage.py`."""

import os
import sys


def prepare_environment() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "evenside.settings")
    # Our matrices are small: a pool of BLAS threads only fights the server's own for the cores.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


def main() -> None:
    prepare_environment()
    from django.core.exceptions import ImproperlyConfigured
    from django.core.management import execute_from_command_line
    from django.db import DatabaseError

    try:
        execute_from_command_line(["evenside", *sys.argv[1:]])
    except ImproperlyConfigured as error:
        sys.exit(str(error))
    except DatabaseError as error:
        # SQLite's word for a damaged file. Its subclasses are bugs, and keep their traceback.
        if type(error) is not DatabaseError:
            raise
        sys.exit(f"The database cannot be read ({error}). `evenside restore` puts a backup in its place.")
