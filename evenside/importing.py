"""From a file's bytes to stored games."""

from league.models import Mode
from league.services.changes import Actor
from league.services.imports import ImportReport, import_games
from league.sheets.choices import Choices
from league.sheets.reader import Sheet, read_games
from league.work.jobs import Progress


def read_for(mode: Mode, data: bytes) -> Sheet:
    return read_games(data, Choices(high_score_wins=mode.high_score_wins, today=mode.league.today()))


def store(
    mode: Mode, actor: Actor, sheet: Sheet, name: str, progress: Progress = lambda share: None
) -> ImportReport:
    return import_games(mode, actor, sheet.games, name=name, stat_names=sheet.stat_names, progress=progress)


def summary(report: ImportReport) -> str:
    text = f"Imported {report.added:,} games and {report.new_players:,} new players."
    return f"{text} {report.already_there:,} games were there already." if report.already_there else text
