"""A sheet's stats that cannot be true. Its games are kept, so that an earlier export still imports."""

from dataclasses import replace

from league.errors import some_of
from league.sheets.reader import Inspection
from league.stats import without_impossible

MOST_NAMED = 5


def without_impossible_stats(inspection: Inspection) -> Inspection:
    sheet, games, found = inspection.sheet, [], []
    for game, line in zip(sheet.games, sheet.lines, strict=True):
        possible, reasons = without_impossible(game)
        games.append(possible)
        found += [f"{player} in the game on line {line} ({reason})" for player, reason in reasons.items()]
    if not found:
        return inspection
    notice = f"Left out as impossible, the stats of {some_of(found, MOST_NAMED)}. The games still count."
    return replace(inspection, sheet=replace(sheet, games=games, notices=(*sheet.notices, notice)))
