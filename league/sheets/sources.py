"""Any file of games as tables, whichever program wrote it."""

from dataclasses import replace

from league.sheets.bg_stats import read_bg_stats
from league.sheets.choices import Choices
from league.sheets.layouts.headings import is_heading
from league.sheets.limits import MAX_BYTES, check_size
from league.sheets.pgn import is_pgn, read_pgn
from league.sheets.problems import Problem, SheetRefusal
from league.sheets.table import Table, read_tables
from league.sheets.text import is_json
from league.sheets.writer import is_games_csv

_PGN_ROLES = {0: "date", 3: "scores"}


def tables_of(data: bytes, choices: Choices) -> tuple[list[Table], Choices]:
    """The file's tables, and the choices with whatever its format settles."""
    check_size(len(data), MAX_BYTES, "bytes")
    if is_json(data):
        return [_with_games(read_bg_stats(data, high_score_wins=choices.high_score_wins))], choices
    if is_pgn(data) and not is_games_csv(data):
        return [_with_games(read_pgn(data))], replace(choices, roles=_PGN_ROLES, team_cells="whole")
    return read_tables(data, has_header=choices.has_header, is_heading=is_heading), choices


def _with_games(table: Table) -> Table:
    if not table.lines:
        sentences = ["The file has no game that can be imported.", *map(str, table.skipped)]
        raise SheetRefusal([Problem(" ".join(sentences), "no_games")])
    return table
