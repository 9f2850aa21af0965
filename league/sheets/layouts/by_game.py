"""Reads a sheet with a row per game."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Hashable, Iterator, Sequence

from league.results import GameResult, TeamResult
from league.sheets.layouts.lineups import goes_on
from league.sheets.layouts.plan import TELLING_GAMES
from league.sheets.layouts.reading import NOBODY, Reading
from league.sheets.layouts.results import Results
from league.sheets.layouts.roles import RESULT_ROLES, SEAT_ROLES, TELLING_SEATS
from league.sheets.layouts.seats import Seats
from league.sheets.words import BYES, fold


def read_by_game(reading: Reading) -> None:
    seats, results = Seats(reading), Results(reading)
    plan = reading.plan
    blamed = (plan.having(*RESULT_ROLES) or plan.having(*SEAT_ROLES))[0].index
    for rows in _rows_of_games(reading):
        sides, pairs = seats.read(rows)
        if len(sides) < 2 and plan.having("own_score", "own_rank") and not reading.is_spoilt:
            reading.skipped["fewer than two players"].append(reading.table.lines[rows[0]])
            continue
        results.read(rows[0], sides, pairs)
        teams = [TeamResult(tuple(side.players), side.rank, side.score, sets=side.sets) for side in sides]
        reading.add_game(rows, teams, blamed)
    if len(plan.side_marks) == 2 and not plan.having(*TELLING_SEATS):
        _drop_mirror_rows(reading)
    for column in plan.free("number", "text"):
        if column.heading.says("game") and column.heading.says_only("game", "id"):
            _drop_copies(reading, reading.table.columns[column.index])


def _rows_of_games(reading: Reading) -> Iterator[list[int]]:
    """A game goes on in the next row after "Ana &", or where nearly every result has bare names below."""
    table, plan = reading.table, reading.plan
    named, results, dates = (
        [table.columns[column.index] for column in plan.having(*roles)]
        for roles in (SEAT_ROLES, RESULT_ROLES, ("date",))
    )
    has_names = [not NOBODY.issuperset(cells) for cells in zip(*named, strict=True)]
    has_result = list(map(any, zip(*results, strict=True))) or [False] * len(has_names)
    is_bare = [not any(cells) for cells in zip(has_result, *dates, strict=True)]
    tails = sum(has_result[row - 1] and is_bare[row] and has_names[row] for row in range(1, len(has_names)))
    is_stacked = tails > max(1, 0.8 * sum(has_result))
    fixtures = _fixtures(reading, has_names, has_result)
    byes = {cell for cells in named + results for cell in set(cells) if fold(cell.strip("()-* ")) in BYES}
    scores = [table.columns[column.index] for column in plan.having("score", "scores")]
    game: list[int] = []
    for row, line in enumerate(table.lines):
        follows = bool(game) and is_bare[row] and table.lines[game[-1]] == line - 1
        # Formulas leave zeros in the rows that wait for games.
        if not has_names[row] and not (has_result[row] and any(_is_played(cells[row]) for cells in scores)):
            reading.skipped["no players in it"].append(line)
        elif follows and (is_stacked or any(goes_on(cells[game[-1]]) for cells in named)):
            game.append(row)
        elif len(named + results + dates) > 2 and not any(cells[row] for cells in table.columns[1:]):
            reading.skipped["a lone heading or remark"].append(line)
        elif row in fixtures:
            reading.skipped["not played yet"].append(line)
        elif byes and any(cells[row] in byes for cells in named + results):
            reading.skipped["a bye"].append(line)
        else:
            yield from [game] if game else ()
            game = [row]
    yield from [game] if game else ()


def _is_played(score: str) -> bool:
    return any(digit in score for digit in "123456789")


def _fixtures(reading: Reading, has_names: list[bool], has_result: list[bool]) -> range:
    """Several games at the end of the sheet that have no result, in its columns or in any like them."""
    plan = reading.plan
    if not any(has_result) or plan.having(*TELLING_SEATS):
        return range(0)
    rows = range(len(has_result) - has_result[::-1].index(True), len(has_result))
    others = [reading.table.columns[column.index] for column in plan.free("pair", "outcome")]
    is_open = not any(cells[row] for cells in others for row in rows)
    return rows if is_open and sum(has_names[row] for row in rows) > 1 else range(0)


def _drop_mirror_rows(reading: Reading) -> None:
    """Some sheets have every game twice, once from each side."""
    unmatched: Counter[Hashable] = Counter()
    mirrors = set()
    for index, game in enumerate(reading.games):
        teams = tuple((frozenset(team.players), team.rank, team.score) for team in game.teams)
        if unmatched[game.played_at, teams[::-1]]:
            unmatched[game.played_at, teams[::-1]] -= 1
            mirrors.add(index)
        else:
            unmatched[game.played_at, teams] += 1
    # A few such pairs are rematches; all of them are not. A row that failed has left its twin alone.
    is_expected = "opponent" in reading.plan.side_marks.values()
    if len(mirrors) >= (2 if is_expected else TELLING_GAMES) and unmatched.total() <= len(mirrors) // 50:
        reading.leave_out(mirrors, "the same game from the other side")


def _drop_copies(reading: Reading, ids: Sequence[str]) -> None:
    """Rows with one game's id are that game if they always have one score. A series' games would differ."""
    first: dict[str, GameResult] = {}
    copies = set()
    for index, (line, game) in enumerate(zip(reading.lines, reading.games, strict=True)):
        name = ids[bisect_left(reading.table.lines, line)]
        earlier = first.setdefault(name, game)
        if earlier is not game:
            if not name or earlier != game or game.teams[0].score is None:
                return
            copies.add(index)
    if len(copies) >= TELLING_GAMES:
        reading.leave_out(copies, "the same game again")
