"""Which of a workbook's tables hold the games."""

from collections import Counter
from collections.abc import Hashable
from dataclasses import replace

from league.errors import listed
from league.results import GameResult
from league.sheets.choices import ALL_WORKSHEETS, Choices
from league.sheets.layouts.plan import TELLING_GAMES
from league.sheets.layouts.reading import Reading
from league.sheets.layouts.reshaping import joined
from league.sheets.layouts.roles import OWN_ROLES, RESULT_ROLES, ROW_ROLES, SEAT_ROLES, TELLING_SEATS
from league.sheets.layouts.shapes import best_reading, checked_reading, is_sound
from league.sheets.problems import Answer, Question, quoted
from league.sheets.repeats import spelling_of
from league.sheets.table import Table, no_such_worksheet


def read_worksheets(tables: list[Table], choices: Choices) -> list[Reading]:
    """The worksheet chosen, or else the one that has games. If another may have, it is a question."""
    titles = [table.worksheet for table in tables]
    wanted = tables
    if choices.worksheet not in (None, ALL_WORKSHEETS) and any(titles):
        if choices.worksheet not in titles:
            raise no_such_worksheet(choices.worksheet or "", titles)
        wanted = [tables[titles.index(choices.worksheet or "")]]
    readings = [_completed(best_reading(table, choices), tables, choices) for table in wanted]
    used = {reading.joined for reading in readings if reading.joined}
    readings = [reading for reading in readings if reading.table.worksheet not in used] or readings
    chosen = sorted(filter(_looks_like_results, readings), key=lambda reading: not is_sound(reading))
    chosen = [
        r for number, r in enumerate(chosen) if not any(_repeats(r, other) for other in chosen[:number])
    ]
    chosen = chosen or [max(readings, key=_promise)]
    if choices.worksheet == ALL_WORKSHEETS:
        chosen = [reading for reading in chosen if not reading.is_misread] or chosen[:1]
    elif len(chosen) > 1:
        chosen[0].plan.questions.insert(0, _which_of(chosen))
        return chosen[:1]
    read = {title for reading in chosen for title in (reading.table.worksheet, reading.joined)}
    if unread := [quoted(title) for title in titles if title not in read]:
        chosen[0].plan.notices.append(f"Worksheets not read: {listed(unread)}.")
    return chosen


def _which_of(readings: list[Reading]) -> Question:
    answers = [
        Answer(r.table.worksheet, "not understood yet" if r.is_misread else f"games found: {len(r.games):,}")
        for r in readings
    ]
    if (understood := sum(not reading.is_misread for reading in readings)) > 1:
        answers.append(
            Answer(ALL_WORKSHEETS, "all of them" if understood == len(readings) else "all those with games")
        )
    return Question("worksheet", "Several worksheets look like results. Which has the games?", tuple(answers))


def _completed(reading: Reading, tables: list[Table], choices: Choices) -> Reading:
    """Line-ups may be on one worksheet, and each game's result or date on another."""
    plan = reading.plan
    is_whole = plan.having("outcome", "rank", "winner", "side_score") and plan.having("date")
    if not plan.is_by_player or plan.is_games_file or is_whole:
        return reading
    keys = [column.index for column in plan.having("game", "date")]
    for other in tables:
        if other.worksheet == plan.table.worksheet or not (table := joined(plan.table, keys, other)):
            continue
        whole = checked_reading(table, choices)
        added = [c for c in whole.plan.having("date", *RESULT_ROLES) if c.index >= len(plan.columns)]
        if added and not whole.is_misread:
            whole.joined = other.worksheet
            whole.plan.notices.append(f"Worksheet {quoted(other.worksheet)} gave {whole.plan.named(added)}.")
            return whole
    return reading


def _looks_like_results(reading: Reading) -> bool:
    """Even if we cannot read it. Standings and lists of players have neither dates nor opponents."""
    plan = reading.plan
    is_dated = any(column.kind == "date" for column in plan.having("date"))
    if plan.having(*OWN_ROLES):
        return is_sound(reading) and (is_dated or not plan.is_asking("numbers"))
    has_players = plan.having(*SEAT_ROLES, *ROW_ROLES)
    has_result = plan.having("scores", "winner", "outcome", *TELLING_SEATS) or len(plan.having("score")) > 1
    has_scores = plan.free("pair") or sum(c.heading.says("score") for c in plan.free("number")) > 1
    is_partly_read = has_players and has_result and (reading.games or is_dated)
    return bool(is_sound(reading) or is_partly_read or (is_dated and (has_scores or reading.games)))


def _repeats(reading: Reading, other: Reading) -> bool:
    """Whether it is worked out from the other: its games or line-ups again, or a row for each side."""
    if not reading.is_misread:
        has_results = bool(reading.plan.having(*RESULT_ROLES, *TELLING_SEATS))
        ours, theirs = (Counter(_gist(game, has_results) for game in r.games) for r in (reading, other))
        return len(ours) >= TELLING_GAMES and (ours - theirs).total() <= len(reading.games) / 100
    sides = Counter("+".join(sorted(team.players)) for game in other.games for team in game.teams)
    return len(other.games) >= TELLING_GAMES and any(
        Counter(cells) == sides for cells in reading.table.columns
    )


def _gist(game: GameResult, with_result: bool) -> Hashable:
    if with_result:
        return spelling_of(replace(game, played_at=None))
    return frozenset(game.players)


def _promise(reading: Reading) -> tuple[bool, int, int]:
    return bool(reading.plan.having("date")), len(reading.games), len(reading.table.lines)
