"""In a sheet with a row per player: which rows make a game, and which of those a team."""

from array import array
from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from datetime import datetime
from itertools import groupby

from league.sheets.dates import try_date
from league.sheets.layouts.columns import Column
from league.sheets.layouts.reading import Reading
from league.sheets.layouts.roles import ROW_ROLES

Rows = Sequence[int]


def is_merged(reading: Reading, column: Column) -> bool:
    """Merged cells are saved in their first row only, which leaves many blanks. A few are mistakes."""
    cells = reading.table.columns[column.index]
    return not reading.plan.is_games_file and cells.count("") > len(cells) / 3


def rows_by_game(reading: Reading) -> list[Rows]:
    """Rows belong together if they agree on the game and the day, wherever they stand in the sheet."""
    plan, table = reading.plan, reading.table
    keys = [_filled_down(table.columns[column.index]) for column in plan.having("game")]
    if not keys:
        keys = [_blocks(reading), *(_filled_down(table.columns[c.index]) for c in plan.having("time", "map"))]
    if reading.day and not plan.is_games_file:
        # Games may be numbered from 1 each night, and each row may have its own time of entry.
        texts = reading.day.texts
        keys.append(_filled_down(_days(texts, reading.date_order) if plan.having("game") else texts))
    used = [table.columns[c.index] for c in plan.having(*ROW_ROLES, "outcome", "rank", "score")]
    games: defaultdict[Hashable, array] = defaultdict(lambda: array("I"))
    is_used = map(any, zip(*used, strict=True))
    for row, key in enumerate(zip(*keys, strict=True)):
        if next(is_used):
            games[key].append(row)
        else:
            reading.skipped["no player in it"].append(table.lines[row])
    ordered: list[Rows] = list(games.values())
    numbers = [table.columns[column.index] for column in plan.having("game")[:1]]
    is_scattered = sum(rows[-1] - rows[0] >= len(rows) for rows in ordered) > len(ordered) / 2
    if numbers and is_scattered and all(numbers[0][rows[0]].isdecimal() for rows in ordered):
        # The sheet was sorted by something else, such as the player.
        ordered.sort(key=lambda rows: (len(numbers[0][rows[0]]), numbers[0][rows[0]]))
    elif not is_scattered and not plan.is_games_file:
        ordered = sorted(
            (game for rows in ordered for game in _apart(reading, rows)), key=lambda rows: rows[0]
        )
    return ordered


def _apart(reading: Reading, rows: Rows) -> list[Rows]:
    """Games that share a name and a day: runs that each have winners and losers, or one line-up again."""
    columns, plan = reading.table.columns, reading.plan
    if rows[-1] - rows[0] >= len(rows):
        runs = [
            [row for _, row in run] for _, run in groupby(enumerate(rows), lambda pair: pair[1] - pair[0])
        ]
        results = [columns[column.index] for column in plan.having("outcome", "rank", "score")[:1]]
        if all(len({cells[row] for cells in results for row in run}) > 1 for run in runs):
            return [game for run in runs for game in _apart(reading, run)]
    names = [columns[column.index][row] for column in plan.having("player")[:1] for row in rows]
    size = len(set(names))
    starts = range(0, len(names), max(size, 1))
    if 1 < size < len(names) and all(len(set(names[start : start + size])) == size for start in starts):
        return [rows[start : start + size] for start in starts]
    return [rows]


def team_keys(reading: Reading, games: list[Rows]) -> Sequence[Hashable]:
    """For each row, what its team-mates share: their team, or else their result. Empty for one alone."""
    plan, columns = reading.plan, reading.table.columns
    alone = [""] * len(reading.table.lines)
    if plan.choices.sides == "alone":
        return alone
    for column in plan.having("team"):
        keys = {text: reading.names.key(text) for text in set(columns[column.index])}
        teams = [keys[text] for text in columns[column.index]]
        starts_games = all(teams[rows[0]] for rows in games)
        return _filled_down(teams) if is_merged(reading, column) and starts_games else teams
    results = plan.having("outcome") or plan.having("rank") or plan.having("score")
    if not results or plan.having("members") or len(plan.having("player")) > 1:
        return alone
    texts = columns[results[0].index]
    meanings = plan.outcomes_in(results[0]) if plan.having("outcome") else {}
    shared = [meanings.get(text, text) for text in texts]
    sizes = [Counter(shared[row] for row in rows) for rows in games if len(rows) > 2]
    if meanings:
        # Now and then two share a win. If that is usual, they won together.
        is_usual = sum(size["win"] > 1 for size in sizes) > len(sizes) / 4
    else:
        is_usual = sum(min(size.values()) > 1 for size in sizes) > len(sizes) / 2
    in_teams = plan.choices.sides == "teams" or is_usual
    if sizes and not plan.choices.sides:
        how = "with the same result were taken for a team" if in_teams else "were taken to play each alone"
        plan.notices.append(f"There is no team column, so players {how}.")
    return shared if in_teams else alone


def _filled_down(cells: Sequence[Hashable]) -> Sequence[Hashable]:
    if all(cells):
        return cells
    last: Hashable = ""
    return [last := cell or last for cell in cells]


def _days(texts: Sequence[str], order: str) -> list[Hashable]:
    """Each row's day. An unknown date is a day of its own, unlike a blank, which continues the one above."""
    dates = {text: try_date(text, order) for text in set(texts)}
    days = {text: when.date() if isinstance(when, datetime) else when or text for text, when in dates.items()}
    return [days[text] for text in texts]


def _blocks(reading: Reading) -> list[Hashable]:
    """A number for each run of rows between blank or ruler lines."""
    gaps = {line for skipped in reading.table.skipped for line in skipped.lines}
    block = 0
    return [block := block + (line - 1 in gaps) for line in reading.table.lines]
