"""Games and standings as spreadsheets."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import IO

from django.db.models import Q

from evenside.presenters.downloads import BYTE_ORDER_MARK
from evenside.transfer.snapshots import snapshot_file
from league.errors import Refusal
from league.models import Game, Mode, Participation
from league.queries.games import all_results
from league.sheets.writer import DETAILS, Cell, game_rows, write_csv, write_xlsx
from ratings.queries.leaderboard import leaderboard
from ratings.queries.tables import table_of
from ratings.queries.tallies import Scope
from ratings.tables.rows import TableRow
from ratings.tables.tallies import Totals

CONTENT_TYPES = {
    "csv": "text/csv; charset=utf-8",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}
# A workbook is slow to write, and someone is waiting for it.
MAX_WORKBOOK_ROWS = 150_000
STANDINGS_HEADER = (
    "place",
    "player",
    "rating",
    "mean",
    "uncertainty",
    "games",
    "wins",
    "draws",
    "losses",
    "points",
    "scored",
    "conceded",
    "form",
)

# The games that use each of the games file's details.
_USES = {
    "sets": Q(teams__sets__isnull=False),
    "forfeit": Q(is_forfeit=True),
    "rated": Q(rated=False),
    "map": ~Q(map=""),
    "notes": ~Q(notes=""),
}

Sheet = tuple[Sequence[str], Iterable[Sequence[Cell]]]


def has_more_rows(mode: Mode, than: int) -> bool:
    return (
        Participation.objects.filter(game__mode=mode, game__status=Game.Status.CONFIRMED)
        .order_by()[than:]
        .exists()
    )


def check_fits(mode: Mode, file_format: str) -> None:
    if file_format == "xlsx" and has_more_rows(mode, MAX_WORKBOOK_ROWS):
        message = f"A workbook has at most {MAX_WORKBOOK_ROWS:,} rows. Export these games as CSV."
        raise Refusal(message, code="too_large_for_xlsx")


def games_sheet(mode: Mode, file_format: str) -> Sheet:
    check_fits(mode, file_format)
    games = mode.games.confirmed()
    rows = Participation.objects.filter(game__in=games)
    # An earlier release could store stats without listing them on the mode.
    lines = rows.filter(stats__isnull=False).order_by().values_list("stats", flat=True).iterator()
    unlisted = {stat for line in lines for stat in line or ()} - set(mode.stat_names)
    details = [name for name in DETAILS if games.filter(_USES[name]).exists()]
    return game_rows(all_results(mode), [*mode.stat_names, *sorted(unlisted)], details)


def standings_sheet(scope: Scope, rank_by: str = "") -> Sheet:
    """The table, and after it in all time those who have not played."""
    table = table_of(scope, rank_by)
    board = leaderboard(scope.mode, season=scope.season).rows if scope.mode else []
    ratings = {row.id: row for row in board}
    unplayed = [
        TableRow(row.id, row.name, row.is_guest, None, Totals())
        for row in board
        if row.id not in table.by_player
    ]
    of_sets = ["set_difference"] if table.has_set_differences else []

    def cells(row: TableRow) -> list[Cell]:
        data, rated = row.as_data(table.stats), ratings.get(row.id)
        skill = [rated.rating, rated.mean, rated.uncertainty] if rated else [None] * 3
        form = "".join(word[0].upper() for word in data["form"])
        totals = (data[name] for name in ("played", "won", "drawn", "lost", "points", "scored", "conceded"))
        return [row.place, row.name, *skill, *totals, form, *map(data.get, of_sets), *data["stats"].values()]

    header = [*STANDINGS_HEADER, *of_sets]
    stats = [f"own_{stat}" if stat.lower() in header else stat for stat in table.stats]
    return [*header, *stats], map(cells, [*table.rows, *unplayed])


def games_file(mode: Mode, file_format: str, *, for_excel: bool = False) -> IO[bytes]:
    def sheet() -> Sheet:
        mode.refresh_from_db(fields=["stat_names"])
        return games_sheet(mode, file_format)

    return _sheet_file(sheet, "Games", file_format, for_excel)


def standings_file(
    scope: Scope, file_format: str, rank_by: str = "", *, for_excel: bool = False
) -> IO[bytes]:
    return _sheet_file(lambda: standings_sheet(scope, rank_by), "Standings", file_format, for_excel)


def _sheet_file(read: Callable[[], Sheet], title: str, file_format: str, for_excel: bool) -> IO[bytes]:
    """A temporary file with the sheet as it stood at one moment, for the caller to close."""

    def parts() -> Iterator[bytes]:
        sheet = read()
        if file_format == "xlsx":
            yield write_xlsx(*sheet, title=title)
            return
        if for_excel:
            yield BYTE_ORDER_MARK.encode()
        yield from map(str.encode, write_csv(*sheet))

    return snapshot_file(parts)
