"""Games and standings as spreadsheets."""

from collections.abc import Iterable, Sequence
from tempfile import TemporaryFile
from typing import IO

from django.http import FileResponse

from evenside.transfer.archive.writing import archive_of
from league.errors import Refusal
from league.models import League, Mode, Participation, Season
from league.queries.games import all_results
from league.sheets.writer import Cell, game_rows, write_csv, write_xlsx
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
    rows = Participation.objects.filter(game__in=mode.games.confirmed())
    if file_format == "xlsx" and rows.count() > MAX_WORKBOOK_ROWS:
        message = f"A workbook has at most {MAX_WORKBOOK_ROWS:,} rows. Export these games as CSV."
        raise Refusal(message, code="too_large_for_xlsx")
    # An earlier release could store stats without listing them on the mode.
    lines = rows.filter(stats__isnull=False).order_by().values_list("stats", flat=True).iterator()
    unlisted = {stat for line in lines for stat in line or ()} - set(mode.stat_names)
    return game_rows(all_results(mode), [*mode.stat_names, *sorted(unlisted)])


def standings_sheet(mode: Mode, season: Season | None = None) -> Sheet:
    rows = leaderboard(mode, season=season).rows
    return STANDINGS_HEADER, (
        [place, row.name, *(getattr(row, column) for column in STANDINGS_HEADER[2:])]
        for place, row in enumerate(rows, 1)
    )


def encoded(sheet: Sheet, file_format: str, title: str = "Sheet") -> Iterable[bytes]:
    return [write_xlsx(*sheet, title=title)] if file_format == "xlsx" else map(str.encode, write_csv(*sheet))


def download(mode: Mode, subject: str, file_format: str, season: Season | None = None) -> FileResponse:
    """Written out first, so that a failure is an error and never a file that is quietly cut short."""
    sheet = games_sheet(mode, file_format) if subject == "games" else standings_sheet(mode, season)
    file = TemporaryFile()  # noqa: SIM115
    file.writelines(encoded(sheet, file_format, subject.capitalize()))
    file.seek(0)
    name = f"{mode.league.slug}-{mode.slug}-{subject}.{file_format}"
    return _attachment(file, name, CONTENT_TYPES[file_format])


def download_archive(league: League) -> FileResponse:
    return _attachment(archive_of(league), f"{league.slug}-{league.today()}.json", "application/json")


def _attachment(file: IO[bytes], name: str, content_type: str) -> FileResponse:
    return FileResponse(file, as_attachment=True, filename=name, content_type=content_type)
