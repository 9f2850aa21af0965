"""Any file of games as tables, whichever program wrote it."""

from dataclasses import replace

from league.sheets.choices import Choices
from league.sheets.layouts.headings import is_heading
from league.sheets.limits import MAX_BYTES, check_size
from league.sheets.pgn import is_pgn, read_pgn
from league.sheets.table import Table, read_tables

_PGN_ROLES = {0: "date", 3: "scores"}


def tables_of(data: bytes, choices: Choices) -> tuple[list[Table], Choices]:
    """The file's tables, and the choices with whatever its format settles."""
    check_size(len(data), MAX_BYTES, "bytes")
    if is_pgn(data):
        return [read_pgn(data)], replace(choices, roles=_PGN_ROLES, team_cells="whole")
    return read_tables(data, has_header=choices.has_header, is_heading=is_heading), choices
