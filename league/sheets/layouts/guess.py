"""Gives each column a role, by its heading and its content."""

from collections import defaultdict

from league.results import MAX_NUMBER
from league.sheets.choices import Choices
from league.sheets.dates import is_date, parse_time
from league.sheets.layouts import games_file
from league.sheets.layouts.cells import outcomes, parse_place
from league.sheets.layouts.columns import Column, describe_columns
from league.sheets.layouts.guess_results import guess_results
from league.sheets.layouts.guess_sides import guess_sides
from league.sheets.layouts.plan import Plan
from league.sheets.layouts.roles import Role
from league.sheets.stats import is_known_stat
from league.sheets.table import Table

# Excel's day numbers from 2000 to 2050, and Unix times, in seconds or milliseconds, from 2001 to 2033.
_COUNTED_DATES = ((36_526, 54_789), (1e9, 2e9), (1e12, 2e12))


def guess_roles(table: Table, choices: Choices) -> Plan:
    """
    1. The organizer's own choices stand, and the games file is known by its header.
    2. Dates, maps and notes are the same in every layout.
    3. One column of players, in rows that come in groups, is a row per player.
    4. Otherwise a row is a game: find its sides, and then its result.
    """
    plan = Plan(table, choices, describe_columns(table))
    for index, role in choices.roles.items():
        if 0 <= index < len(plan.columns):
            plan.give(plan.columns[index], Role.parse(role))
    if games_file.is_games_file(table):
        games_file.give_roles(plan)
        _about(plan)
        return plan
    _when(plan)
    _about(plan)
    if not _row_per_player(plan):
        guess_sides(plan)
        guess_results(plan)
    return plan


def _when(plan: Plan) -> None:
    def is_day(column: Column) -> bool:
        heading = column.heading
        if heading.says("date", "time") and not heading.says("round", "score"):
            plainly = (
                heading.says("date")
                and heading.says_only("date", "time", "game")
                and column.title.lower() != "day"
            )
            if column.kind == "number" and not heading.says("date"):
                # A time in figures is how long the game took, unless it is a Unix time.
                return min(column.values, default=0) > _COUNTED_DATES[1][0] and column.share(is_date) > 0.3
            return column.share(is_date) > 0.3 or (plainly and column.kind in ("text", "empty", "pair"))
        counted = any(all(low < value < high for value in column.values) for low, high in _COUNTED_DATES)
        return column.kind == "date" or (column.kind == "number" and not column.title and counted)

    days = [c for c in plan.free() if is_day(c) and not c.heading.says("score", "result", "player", "name")]
    days.sort(key=lambda column: (column.kind in ("text", "empty"), not column.heading.says("date")))
    plan.give_first(days, "date")
    clocks = [
        c
        for c in plan.free("time")
        if c.heading.says_only("time", "date", "game", "id") and c.share(parse_time) > 0.9
    ]
    if plan.having("date"):
        plan.give_first([c for c in clocks if c.heading.says("time") or not c.title], "time")


def _about(plan: Plan) -> None:
    for kind, kinds in (("map", ("text", "empty")), ("notes", ()), ("rated", ("flag", "number"))):
        named = [
            c for c in plan.free(*kinds) if c.heading.says(kind) and c.heading.says_only(kind, "name", "game")
        ]
        plan.give_first([c for c in named if kind != "rated" or c.values <= {0, 1}], kind)


def _row_per_player(plan: Plan) -> bool:
    if plan.having("players", "winners", "losers", "place", "lineup", "everyone"):
        return False
    games = _game_columns(plan)
    players = plan.having("player", "members") or _player_columns(plan, games)
    if not players:
        return False
    for column in games:
        plan.give(column, Role("game"))
    for column in players:
        plan.give(column, Role("members" if column.heading.says("players", "team") else "player"))
    keys = plan.having("game", "date")
    unmarked = [c for c in plan.free() if not c.heading.marks and c.kind != "empty"]
    teams = [
        c for c in unmarked if c.heading.says("team") and c.heading.says_only("team", "name", "id", "player")
    ]
    plan.give_first(
        teams or [c for c in unmarked if c.title.lower() in ("color", "colour", "faction")], "team"
    )
    _results_per_player(plan, keys)
    for column in plan.free("number"):
        # Steam and Discord ids are numbers too, but far larger than any stat.
        is_id = column.heading.says("id", "date") or max(column.values, default=0) > MAX_NUMBER
        if column.title and not is_id and not (column.index == 0 and column.is_counter):
            plan.give(column, Role("stat"))
    return True


def _game_columns(plan: Plan) -> list[Column]:
    """The columns that name a game which takes up several rows."""

    def repeats(column: Column) -> bool:
        return bool(column.filled) and len(set(column.first) - {""}) <= 0.6 * len(column.first)

    named = [
        column
        for column in plan.free()
        if column.heading.says("game", "id", "round")
        and column.heading.says_only("game", "id", "round", "name", "map")
        and not column.heading.marks
        and not is_known_stat(column.title)
        and repeats(column)
    ]
    if named or plan.having("game"):
        return plan.having("game") or named
    # With no heading to go by, it is the first column, if each of its values has one run of rows.
    first = [column for column in plan.free("number", "text") if not column.is_counter][:1]
    unnamed = [c for c in first if not (c.heading.concepts or c.heading.marks or is_known_stat(c.title))]
    return [c for c in unnamed if repeats(c) and _runs(c.first) == len(set(c.first)) > 1]


def _player_columns(plan: Plan, games: list[Column]) -> list[Column]:
    free = [column for column in plan.free("text", "number") if column not in games]
    named = [
        column
        for column in free
        if column.heading.says("player", "players", "name")
        and column.heading.says_only("player", "players", "name", "id")
    ]
    texts = [column for column in free if column.kind == "text"]
    single = sorted(
        (column for column in named if not column.heading.marks),
        key=lambda c: (c.kind != "text", c.heading.says("id"), not c.heading.says("player", "players")),
    )
    rivals = [
        c for c in texts if c.heading.side and c.heading.says_only("player", "players", "name", "loser", "id")
    ]
    if single and not (single[1:] and single[0].title == single[1].title):
        several = sum(len(names) > 1 for names in single[0].names_by_row) > len(single[0].first) / 2
        has_result = any(
            c.heading.says("rank", "score", "result") or c.kind == "outcome" for c in plan.free()
        )
        lists_everyone = several and single[0].heading.says("players") and not (games and has_result)
        is_opposed = any(c.names & single[0].names or c.heading.side == "opponent" for c in rivals)
        return [] if lists_everyone or is_opposed else single[:1]
    if not games or _runs(games[0].first) > 0.6 * len(games[0].first):
        return []
    # With no heading to go by, the players are in the one column that never repeats within a game.
    keys = list(zip(*(column.first for column in games), strict=True))
    unique = [c for c in texts if len(set(zip(keys, c.first, strict=True))) == len(keys)]
    best = max(unique, key=lambda column: len(column.names), default=None)
    is_number_of_game = games[0].kind == "number" and not games[0].heading.says("round")
    results = [c for c in plan.free("number", "outcome") if c not in games]
    if (
        best
        and len(unique) == 1
        and is_number_of_game
        and not any(c is not best and c.names & best.names for c in texts)
    ):
        return [best]
    is_row_per_team = (
        is_number_of_game
        and games[0].heading.says("game")
        and len(results) == 1
        and not results[0].heading.side
    )
    return named if is_row_per_team and not any(c.heading.says("winner") for c in texts) else []


def _results_per_player(plan: Plan, keys: list[Column]) -> None:
    free = [column for column in plan.free() if column.kind != "empty" and not is_known_stat(column.title)]

    def is_outcome(column: Column) -> bool:
        named = column.heading.says("result", "winner") and not column.heading.says("score", "rating")
        meanings = outcomes(column.filled)
        return (column.kind == "outcome" or (named and column.share(meanings.get) > 0.9)) and _varies(
            column, keys
        )

    plan.give_first(filter(is_outcome, free), "outcome")
    plain = [column for column in free if not column.heading.marks and column.index not in plan.roles]
    places = [
        c
        for c in plain
        if c.heading.says("rank", "result")
        and c.heading.says_only("rank", "result", "team", "player", "game")
    ]
    starts_at_one = [c for c in places if c.share(parse_place) > 0.6 and min(c.values, default=1) == 1]
    if not plan.having("outcome"):
        plan.give_first(starts_at_one, "rank")
    winners = [
        c for c in plain if c.heading.side == "winner" and c.heading.says_only("winner", "team", "name")
    ]
    if not plan.having("outcome", "rank"):
        plan.give_first([column for column in winners if not _varies(column, keys)], "winner")
    scores = [
        c for c in plain if c.heading.says("score") and c.heading.says_only("score", "team", "player", "game")
    ]
    teams = plan.having("team") or plan.having("outcome")
    shared = [column for column in scores if not teams or not _varies(column, keys + teams)]
    decided = plan.having("outcome", "rank", "winner")
    # A score that differs between team-mates is a player's own, and so a stat, if the result is known.
    plan.give_first(shared if decided else shared or scores, "score")
    if not plan.having("outcome", "rank", "winner", "score"):
        _unnamed_result(plan, keys)


def _unnamed_result(plan: Plan, keys: list[Column]) -> None:
    numbers = [c for c in plan.free("number") if not c.heading.concepts and not is_known_stat(c.title)]
    if len(numbers) == 1 and keys:
        if plan.choices.numbers:
            plan.give(numbers[0], Role("rank" if plan.choices.numbers == "places" else "score"))
        else:
            plan.ask_numbers(f"column {plan.table.label(numbers[0].index)}")


def _runs(cells: list[str]) -> int:
    return sum(cell != before for before, cell in zip([None, *cells], cells, strict=False) if cell)


def _varies(column: Column, keys: list[Column]) -> bool:
    """Whether the column usually differs among rows that agree in the key columns."""
    groups = defaultdict(set)
    key: list[str] = [""] * len(keys)
    for row, cell in enumerate(column.first):
        key = [other.first[row] or before for other, before in zip(keys, key, strict=True)]
        groups[tuple(key)].add(cell if column.kind != "number" or column.values == {1} else cell or None)
    return sum(len(cells - {None}) > 1 for cells in groups.values()) > len(groups) / 4
