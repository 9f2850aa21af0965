"""What the commands share: results on standard output, progress and refusals on standard error."""

import errno
import io
import sys
from argparse import ArgumentParser
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

from django.core.management import BaseCommand, CommandError
from django.db import OperationalError

from evenside.hosting.database import prepare_database
from evenside.management.output import write_file
from league.errors import Refusal
from league.models import Mode
from league.queries.leagues import find_league, find_mode
from league.sheets.limits import MAX_BYTES, check_size
from league.work.jobs import Progress

_BYTES_A_READ = 2**20
_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


class FileCommand(BaseCommand):
    """A command that needs no database."""

    # The checks import every page and route, which is most of a short command's time.
    requires_system_checks: list[str] = []
    suppressed_base_arguments = {
        "--settings",
        "--pythonpath",
        "--verbosity",
        "--no-color",
        "--force-color",
        "--version",
    }

    def execute(self, *args: Any, **options: Any) -> Any:
        # Files are UTF-8 with plain line ends, whatever the terminal's own encoding.
        if hasattr(sys.stdout, "reconfigure") and not sys.stdout.isatty():
            sys.stdout.reconfigure(encoding="utf-8", newline="\n")
        self.stderr.style_func = None
        try:
            self.prepare()
            result = super().execute(*args, **options)
            # Left until the program exits, a failure to write would not be ours to report.
            self.stdout.flush()
            return result
        except Refusal as refusal:
            raise CommandError(refusal.organizer_message) from refusal
        except OperationalError as error:
            raise CommandError(f"The database could not be used: {error}") from error
        except BrokenPipeError:
            # The reader, such as `head`, has had enough.
            sys.stdout = None
            return None
        except OSError as error:
            if error.errno not in _NO_ROOM:
                raise
            # Or what is left in its buffer would fail again at the exit.
            sys.stdout = None
            raise CommandError(f"The output cannot be written: {error.strerror}.") from error

    def prepare(self) -> None:
        pass

    def read_file(self, name: str, most_bytes: int = MAX_BYTES) -> bytes:
        """The name "-" is standard input."""
        data = io.BytesIO()
        try:
            if name != "-":
                check_size(Path(name).stat().st_size, most_bytes, "bytes")
            with sys.stdin.buffer if name == "-" else Path(name).open("rb") as file:
                # In pieces, because `read` reserves as much memory as it is asked for.
                while piece := file.read(_BYTES_A_READ):
                    data.write(piece)
                    check_size(data.tell(), most_bytes, "bytes")
        except OSError as error:
            raise Refusal(f"{name} cannot be read: {error.strerror}.") from error
        return data.getvalue()

    def write_output(self, source: IO[bytes], name: str | None) -> None:
        """To the file named, or else as text to standard output."""
        if name:
            write_file(name, source)
        else:
            self.write_lines(line.decode() for line in source)

    def write_lines(self, lines: Iterable[str]) -> None:
        for line in lines:
            self.stdout.write(line, ending="")

    def write_table(
        self, header: Sequence[str], rows: Iterable[Sequence[str]], *, text_columns: int = 1
    ) -> None:
        """The first columns are text, and the rest numbers."""
        from rich.console import Console
        from rich.table import Table

        table = Table(box=None)
        for index, title in enumerate(header):
            table.add_column(title, justify="left" if index < text_columns else "right", overflow="fold")
        for row in rows:
            table.add_row(*row)
        Console(file=self.stdout._out, markup=False, emoji=False, highlight=False).print(table)

    @contextmanager
    def progress(self, description: str) -> Iterator[Progress]:
        from rich.console import Console
        from rich.progress import Progress as Bar

        with Bar(console=Console(file=self.stderr._out), redirect_stdout=False) as bar:
            task = bar.add_task(description, total=1)
            yield lambda share: bar.update(task, completed=share)
            bar.update(task, completed=1)


class DatabaseCommand(FileCommand):
    def prepare(self) -> None:
        prepare_database()


class LeagueCommand(DatabaseCommand):
    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--league", required=True, metavar="SLUG", help="The league's short name.")
        parser.add_argument("--mode", help="Left out, the league's default mode.")

    def find_mode(self, options: dict[str, Any]) -> Mode:
        return find_mode(find_league(options["league"]), options["mode"])


def add_format_option(parser: ArgumentParser) -> None:
    parser.add_argument("--format", choices=["table", "json"], default="table")
