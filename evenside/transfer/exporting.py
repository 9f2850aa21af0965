"""Games and standings as spreadsheets."""

from collections.abc import Iterable, Iterator, Sequence
from typing import IO

from django.http import FileResponse

from evenside.presenters.downloads import BYTE_ORDER_MARK
from evenside.transfer.archive.writing import archive_of
from evenside.transfer.snapshots import snapshot_file
from league.errors import Refusal
from league.models import Game, League, Mode, Participation, Season
from league.queries.games import all_results
from league.sheets.writer import DETAILS, Cell, game_rows, write_csv, write_xlsx
from ratings.queries.leaderboard import leaderboard

CONTENT_TYPES = {
    "csv": "text/csv; charset=utf-8",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}
# A workbook is slow to write, and someone is waiting for it.
MAX_WORKBOOK_ROWS = 150_000
STANDINGS_HEADER = ("place", "player", "rating", "mean", "uncertainty", "games", "wins", "draws", "losses")

Sheet = tuple[Sequence[str], Iterable[Sequence[Cell]]]


def games_sheet(mode: Mode, file_format: str) -> Sheet:
    games = mode.games.confirmed()
    rows = Participation.objects.filter(game__in=games)
    if file_format == "xlsx" and rows.count() > MAX_WORKBOOK_ROWS:
        message = f"A workbook has at most {MAX_WORKBOOK_ROWS:,} rows. Export these games as CSV."
        raise Refusal(message, code="too_large_for_xlsx")
    # An earlier release could store stats without listing them on the mode.
    lines = rows.filter(stats__isnull=False).order_by().values_list("stats", flat=True).iterator()
    unlisted = {stat for line in lines for stat in line or ()} - set(mode.stat_names)
    plain = Game()
    details = [name for name in DETAILS if games.exclude(**{name: getattr(plain, name)}).exists()]
    return game_rows(all_results(mode), [*mode.stat_names, *sorted(unlisted)], details)


def standings_sheet(mode: Mode, season: Season | None = None) -> Sheet:
    rows = leaderboard(mode, season=season).rows
    return STANDINGS_HEADER, (
        [place, row.name, *(getattr(row, column) for column in STANDINGS_HEADER[2:])]
        for place, row in enumerate(rows, 1)
    )


def sheet_file(
    mode: Mode, subject: str, file_format: str, season: Season | None = None, *, for_excel: bool = False
) -> IO[bytes]:
    """A temporary file with the games or standings as they stood at one moment, for the caller to close."""

    def parts() -> Iterator[bytes]:
        mode.refresh_from_db(fields=["stat_names"])
        sheet = games_sheet(mode, file_format) if subject == "games" else standings_sheet(mode, season)
        if file_format == "xlsx":
            yield write_xlsx(*sheet, title=subject.capitalize())
            return
        if for_excel:
            yield BYTE_ORDER_MARK.encode()
        yield from map(str.encode, write_csv(*sheet))

    return snapshot_file(parts)


def download(
    mode: Mode, subject: str, file_format: str, season: Season | None = None, *, for_excel: bool = False
) -> FileResponse:
    file = sheet_file(mode, subject, file_format, season, for_excel=for_excel)
    name = f"{mode.league.slug}-{mode.slug}-{subject}.{file_format}"
    return _attachment(file, name, CONTENT_TYPES[file_format])


def download_archive(league: League) -> FileResponse:
    return _attachment(archive_of(league), f"{league.slug}-{league.today()}.json", "application/json")


def _attachment(file: IO[bytes], name: str, content_type: str) -> FileResponse:
    return FileResponse(file, as_attachment=True, filename=name, content_type=content_type)
