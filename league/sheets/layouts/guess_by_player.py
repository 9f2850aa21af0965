"""Whether a sheet has a row per player, or per team, and if so which columns name the games and players."""

from itertools import permutations

from league.results import MAX_NUMBER
from league.sheets.layouts.columns import Column
from league.sheets.layouts.groups import groups_by, runs_in, share, varies
from league.sheets.layouts.guess_player_results import guess_player_results
from league.sheets.layouts.plan import NEARLY_ALL, Plan
from league.sheets.layouts.roles import ROW_ROLES, SEAT_ROLES, Role
from league.sheets.stats import is_known_stat
from league.sheets.table import column_letter

# Of the rows. A game has at least two, and a little slack is for stray ones.
_MOST_GAMES = 0.6
# Without a heading for the players, the first games must each have their rows together.
_GAMES_IN_RUNS = 3
_COLUMNS_TO_COMPARE = 30


def guess_by_player(plan: Plan) -> bool:
    if plan.having(*SEAT_ROLES) or plan.choices.layout == "row_per_game":
        return False
    games = _game_columns(plan)
    players = plan.having(*ROW_ROLES) or _player_columns(plan, games)
    if not players:
        return False
    for column in games:
        plan.give(column, Role("game"))
    for column in players:
        plan.give(column, Role("members" if column.heading.says("players", "team") else "player"))
    for column in [
        c for c in plan.free() if c.heading.says("table") and c.heading.says_only("table", "other", "id")
    ]:
        # Several games of a round are played at once.
        if varies(column, plan.having("game", "date")) and all(
            rows[1:] for rows in groups_by([*plan.having("game", "date"), column])[:-1]
        ):
            plan.give(column, Role("game"))
    unmarked = [c for c in plan.free() if not c.heading.marks and c.kind != "empty"]
    teams = [
        c for c in unmarked if c.heading.says("team") and c.heading.says_only("team", "name", "id", "player")
    ]
    plan.give_first(
        teams or [c for c in unmarked if c.title.lower() in ("color", "colour", "faction")], "team"
    )
    guess_player_results(plan)
    for column in plan.free("number"):
        # Steam and Discord ids are numbers too, but far larger than any stat.
        is_id = column.heading.says("id", "date") or max(column.values, default=0) > MAX_NUMBER
        if column.title and not is_id and not (column.index == 0 and column.is_counter):
            plan.give(column, Role("stat"))
    return True


def _game_columns(plan: Plan) -> list[Column]:
    """The columns that name a game which takes up several rows."""
    most = _MOST_GAMES * len(plan.columns[0].first)
    free = [
        column
        for column in plan.free()
        if not (column.heading.marks or is_known_stat(column.title) or plan.is_chosen([column]))
        if column.filled and len(set(column.first) - {""}) <= most
    ]
    named = [
        c
        for c in free
        if c.heading.says("game", "id", "round") and c.heading.says_only("game", "id", "round", "name", "map")
    ]
    # An id or round that changes from row to row is no part of the game's name.
    named = [column for column in named if runs_in(column) <= most] or named
    if named or plan.having("game"):
        return plan.having("game") or named
    # With no heading to go by, it is the first column in which each value has one run of rows.
    unnamed = [c for c in free if c.kind in ("number", "text") and c.heading.concepts <= {"game", "id"}]
    is_first = unnamed[:1] == [c for c in plan.free("number", "text") if not c.is_counter][:1]
    in_runs = [column for column in unnamed if runs_in(column) == len(set(column.first) - {""}) > 1]
    if plan.choices.layout:
        return in_runs[:1]
    return [column for column in unnamed[:1] if is_first and column in in_runs]


def _player_columns(plan: Plan, games: list[Column]) -> list[Column]:
    pointed, is_told = plan.lettered(plan.choices.players_in), plan.choices.layout == "row_per_player"
    if pointed:
        stands_alone = len(pointed) == 1 and not pointed[0].has_lists and pointed[0].kind != "lineup"
        return pointed if is_told or stands_alone else []
    free = [column for column in plan.free("text", "number") if column not in games]
    named = [
        column
        for column in free
        if column.heading.says("player", "players", "name")
        and column.heading.says_only("player", "players", "name", "id")
        # Figures may be players' ids, but not under "Number of players" or "Nick".
        and (column.kind == "text" or not (column.heading.says("players") or column.title.lower() == "nick"))
    ]
    texts = [column for column in free if column.kind == "text"][:_COLUMNS_TO_COMPARE]
    single = sorted(
        (column for column in named if not column.heading.marks),
        key=lambda c: (c.kind != "text", c.heading.says("id"), not c.heading.says("player", "players")),
    )
    keys = games + plan.having("date")
    if single and not (single[1:] and single[0].title == single[1].title):
        return single[:1] if is_told or not _holds_whole_games(plan, single[0], games, texts) else []
    if not keys or len(groups_by(keys)) > _MOST_GAMES * len(keys[0].first):
        return named if is_told else []
    results = [c for c in plan.free("number", "outcome", "flag") if c not in games]
    is_numbered = bool(games) and games[0].kind == "number" and not games[0].heading.says("round")
    is_row_per_team = is_numbered and games[0].heading.says("game") and len(results) == 1
    if named and (is_told or (is_row_per_team and not results[0].heading.side)):
        return [] if any(column.heading.says("winner") for column in texts) else named
    is_in_runs = all(rows[-1] - rows[0] < len(rows) for rows in groups_by(keys)[:_GAMES_IN_RUNS])
    has_result = is_in_runs and any(varies(column, keys) for column in results)
    return _players_by_content(plan, texts, keys) if is_told or has_result else []


def _holds_whole_games(plan: Plan, players: Column, games: list[Column], texts: list[Column]) -> bool:
    """Whether each row has all of a game's players after all, in this cell or with an opponent's."""
    rivals = [
        c for c in texts if c.heading.side and c.heading.says_only("player", "players", "name", "loser", "id")
    ]
    others = [] if games else [column for column in texts if not column.heading.says("partner", "other")]
    is_opposed = any(_are_opponents(players, column) for column in others)
    if is_opposed or any(c.names & players.names or c.heading.side == "opponent" for c in rivals):
        return True
    results = [c for c in plan.free("number", "outcome", "flag") if c.heading.says("rank", "score", "result")]
    return players.has_lists and players.heading.says("players") and not (games and results)


def _players_by_content(plan: Plan, texts: list[Column], keys: list[Column]) -> list[Column]:
    """They never repeat within a game. Nor may their roles, but a role goes with one side."""
    groups = groups_by(keys)
    unique = [
        column
        for column in texts
        if share(len({column.first[row] for row in rows}) == len(rows) for rows in groups) >= NEARLY_ALL
    ]
    if any(_are_opponents(*pair) for pair in permutations([c for c in texts if varies(c, keys)], 2)):
        return []
    sides = [c for c in texts if c not in unique and all(c.first) and varies(c, keys)]
    people = [column for column in unique if column.heading.says("player", "name")] or unique
    people = [column for column in people if not column.heading.says("id", "other", "game")]
    people = [column for column in people if not any(_determines(column, side) for side in sides)] or people
    # Each evening has the same few people, and many champions, decks or courses.
    people.sort(key=lambda column: len(column.names))
    if len(people) > 1:
        answers = {column_letter(c.index): f"{plan.named([c])}, with {c.filled[0][:40]}" for c in people}
        plan.ask("players_in", "Which column has the players?", **answers)
    return people[:1]


def _are_opponents(column: Column, other: Column) -> bool:
    """Unlike a host, a winner or a stand-in, an opponent is in every row and is never the row's player."""
    apart = share(bool(b) and a != b for a, b in zip(column.first, other.first, strict=True))
    return apart >= NEARLY_ALL and len(column.names & other.names) > len(column.names) / 4


def _determines(column: Column, other: Column) -> bool:
    pairs = set(zip(column.first, other.first, strict=True))
    return len(dict(pairs)) >= NEARLY_ALL * len(pairs)
