"""Clean stat lines, oldest first, from any of the files that hold them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from league.errors import Refusal
from league.names import clean_name
from league.results import MAX_NUMBER
from league.sheets.choices import Choices
from league.sheets.dates import is_unknown_date, possible_orders, try_date
from league.sheets.order import played_order
from league.sheets.problems import Problem, SheetRefusal
from league.sheets.reader import read_games
from league.sheets.stats import stat_name
from league.sheets.table import Table, read_table
from ratings.sbipr.lines import WINDOW, Array, impossible, match_lines
from ratings.sbipr.recipe import Recipe
from ratings.systems.matches import to_matches
from ratings.systems.pairs import everyone_in

# A line on its own does not say how many it was played against. Counter-Strike has five a side.
USUAL_OPPONENTS = 5

PLAYER_HEADINGS = ("player", "idPlayer", "name")
DATE_HEADINGS = ("played_at", "dtCreatedAt", "date")
GAMERS_CLUB = {
    "wins": ("flWinner",),
    "rounds": ("qtRoundsPlayed",),
    "kills": ("qtKill",),
    "assists": ("qtAssist",),
    "deaths": ("qtDeath",),
    "damage": ("vlDamage",),
    "shots": ("qtShots",),
    "hits": ("qtHits",),
    "headshots": ("qtHs",),
    "hits_head": ("qtHitHeadshot",),
    "hits_chest": ("qtHitChest",),
    "hits_stomach": ("qtHitStomach",),
    "hits_left_arm": ("qtHitLeftAtm", "qtHitLeftArm"),  # The misspelling is theirs.
    "hits_right_arm": ("qtHitRightArm",),
    "hits_left_leg": ("qtHitLeftLeg",),
    "hits_right_leg": ("qtHitRightLeg",),
    "three_kills": ("qt3Kill",),
    "four_kills": ("qt4Kill",),
    "five_kills": ("qt5Kill",),
    "first_kills": ("qtFirstKill",),
    "clutches_won": ("qtClutchWon",),
    "flash_assists": ("qtFlashAssist",),
}


@dataclass(frozen=True, slots=True)
class LeftOut:
    # In a games file, the line on which the game begins.
    line: int
    player: str
    reason: str


@dataclass(frozen=True, eq=False)
class StatLines:
    """`players` names the owner of each row of `lines`."""

    players: Sequence[str]
    lines: Array
    lines_read: int
    left_out: tuple[LeftOut, ...] = ()
    notices: tuple[str, ...] = ()


def read_stat_lines(data: bytes, recipe: Recipe, choices: Choices | None = None) -> StatLines:
    """A table with a `games` column holds totals; without one, each row is one player's game."""
    choices = choices or Choices()
    table = replace(read_table(data, worksheet=choices.worksheet), decimal_mark=choices.decimal_mark)
    has_results = table.find("rank") is not None or (
        table.find("score") is not None and table.find("wins") is None
    )
    if has_results and table.find("game") is not None and table.find("team") is not None:
        return _from_games(data, recipe, choices)
    return _from_table(table, recipe)


def _from_games(data: bytes, recipe: Recipe, choices: Choices) -> StatLines:
    sheet = read_games(data, choices)
    rated = [(game, line) for game, line in zip(sheet.games, sheet.lines, strict=True) if game.rated]
    names, matches = to_matches(game for game, _ in rated)
    players, blocks, left_out = [], [np.empty((0, len(recipe.columns)))], []
    for match, (_, line) in zip(matches, rated, strict=True):
        lines, reasons = match_lines(recipe, match)
        lineup = [names[player] for player in everyone_in(match)]
        players += lineup
        blocks.append(lines)
        left_out += [LeftOut(line, lineup[row], reason) for row, reason in reasons.items()]
    return StatLines(players, np.concatenate(blocks), len(players), tuple(left_out), tuple(sheet.notices))


def _from_table(table: Table, recipe: Recipe) -> StatLines:
    names = _player_column(table)
    lines = np.full((len(names), len(recipe.columns)), np.nan)
    lines[:, recipe.columns["games"]] = 1
    lines[:, recipe.columns["opponents"]] = USUAL_OPPONENTS
    problems = [
        Problem("The row has more cells than the header.", "overlong_row", line)
        for line in table.overlong_lines
    ]
    for stat, index in recipe.columns.items():
        other_names = [heading for heading in table.header if stat_name(heading) == stat]
        if (column := table.find(stat, *GAMERS_CLUB.get(stat, ()), *other_names)) is not None:
            lines[:, index] = _numbers(table, column)
            problems += [
                table.problem(row, column, f"A stat is no larger than {MAX_NUMBER:,.0f}.", "bad_number")
                for row in np.flatnonzero(np.abs(lines[:, index]) > MAX_NUMBER).tolist()
            ]
    if problems:
        raise SheetRefusal(problems)
    reasons = impossible(recipe, lines)
    order, notices = _row_order(table)
    kept = [row for row in order if row not in reasons]
    left_out = tuple(LeftOut(table.lines[row], names[row], reason) for row, reason in reasons.items())
    notices += tuple(map(str, table.skipped))
    return StatLines([names[row] for row in kept], lines[kept], len(names), left_out, notices)


def _numbers(table: Table, column: int) -> Array:
    """Most stats are plain counts, which need no search for a decimal mark."""
    cells = table.columns[column]
    if all(cells) and (digits := "".join(cells)).isascii() and digits.isdigit():
        return np.fromiter(map(float, cells), float, len(cells))
    return np.array(table.numbers(column), dtype=float)


def _player_column(table: Table) -> Sequence[str]:
    column = table.find(*PLAYER_HEADINGS)
    if column is None:
        raise Refusal("The file needs a column headed “player”.", code="missing_column", field="file")
    cells, names, faults = table.columns[column], {}, {}
    for cell in set(cells):
        try:
            names[cell] = clean_name(cell)
        except Refusal as refusal:
            faults[cell] = (refusal.message, refusal.code)
    if faults:
        raise SheetRefusal(
            table.problem(row, column, *faults[cell]) for row, cell in enumerate(cells) if cell in faults
        )
    return [names[cell] for cell in cells]


def _row_order(table: Table) -> tuple[Sequence[int], tuple[str, ...]]:
    """The rows from oldest to latest, and a notice if their dates had to be ignored."""
    in_file = range(len(table.lines))
    column = table.find(*DATE_HEADINGS)
    if column is None:
        return in_file, ()
    texts = dict.fromkeys(table.columns[column])
    orders, in_doubt = possible_orders(texts)
    dates = {text: try_date(text, orders[0]) for text in texts}
    if in_doubt or any(when is None and not is_unknown_date(text) for text, when in dates.items()):
        return in_file, (f"The dates are unclear, so each player's last {WINDOW} rows in the file count.",)
    return played_order([dates[text] for text in table.columns[column]]), ()
