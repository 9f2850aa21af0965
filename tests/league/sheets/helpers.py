import io
from pathlib import Path

from openpyxl import Workbook

from league.sheets.reader import Choices, read_games

SAMPLES = Path(__file__).parent / "samples"


def rows(text):
    """A small file written on one line, with " // " between its rows."""
    return text.replace(" // ", "\n").encode() + b"\n"


def brief(game):
    """A game as "Ana+Bo 10 > Cy+Di 7": the best team first, and "=" between teams that drew."""
    teams = sorted(game.teams, key=lambda team: (team.rank, sorted(team.players)))
    text = ""
    for before, team in zip([None, *teams], teams, strict=False):
        text += "" if before is None else " = " if before.rank == team.rank else " > "
        text += "+".join(sorted(team.players)) + ("" if team.score is None else f" {team.score:g}")
    return text


def told(data, **choices):
    sheet = read_games(rows(data) if isinstance(data, str) else data, Choices(**choices))
    return "; ".join(map(brief, sheet.games))


def workbook(**worksheets):
    book = Workbook()
    book.remove(book.active)
    for title, content in worksheets.items():
        sheet = book.create_sheet(title)
        for row in content:
            sheet.append(row)
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()
