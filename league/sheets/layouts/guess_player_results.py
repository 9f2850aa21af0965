"""In a sheet with a row per player, or per team: which columns give the result."""

import re
from collections.abc import Iterator
from itertools import product

from league.sheets.layouts.cells import borne_out, outcomes, parse_place
from league.sheets.layouts.columns import Column
from league.sheets.layouts.groups import groups_by, share, varies
from league.sheets.layouts.headings import names_side
from league.sheets.layouts.plan import NEARLY_ALL, TELLING_GAMES, Plan
from league.sheets.layouts.roles import IGNORE, RESULT_ROLES, ROW_ROLES, Role
from league.sheets.stats import is_known_stat

_FEWEST_GAMES = 3


def guess_player_results(plan: Plan) -> None:
    keys = plan.having("game", "date")
    pointed = [column for column in plan.lettered(plan.choices.result_in) if column in plan.free()]
    free = pointed or [c for c in plan.free() if c.kind != "empty" and not is_known_stat(c.title)]
    for score in (
        [] if plan.having("team") else [c for c in plan.free("number") if c.heading.says("score")][:1]
    ):
        free = [column for column in free if not (column.is_code and _is_sign_of(score, column))]
    _verdict(plan, keys, free)
    _side_scores(plan, keys, free)
    if not plan.having("side_score"):
        _score(plan, keys, free)
    if not plan.having("rank", "winner"):
        _places_beside_scores(plan, keys)
    if not plan.having("rank", "winner"):
        _own_words(plan, keys, [column for column in free if column in plan.free()])
    if not plan.having(*RESULT_ROLES) and not plan.is_asking("unused_results"):
        _unnamed_result(plan, keys, pointed)


def _is_sign_of(score: Column, column: Column) -> bool:
    """At cards, everyone who ends the night in profit has "won", and they are no team."""
    meanings = outcomes(column.filled)
    is_money = min(score.values) < 0 and len(score.values) > len(score.first) / 2
    rows = zip(column.first, score.numbers, strict=True)
    return is_money and all((meanings.get(cell) == "win") == (n > 0) for cell, n in rows if n)


def _verdict(plan: Plan, keys: list[Column], free: list[Column]) -> None:
    def is_outcome(column: Column) -> bool:
        named = column.heading.says("result", "winner", "loser") and not column.heading.says(
            "score", "rating"
        )
        meanings = outcomes(column.filled)
        is_readable = column.kind == "outcome" or (named and column.share(meanings.get) > NEARLY_ALL)
        return is_readable and varies(column, keys)

    plan.give_first(filter(is_outcome, free), "outcome")
    plain = [column for column in free if not column.heading.marks and column in plan.free()]
    words = ("rank", "result", "team", "player", "game")
    places = [c for c in plain if c.heading.says("rank", "result") and c.heading.says_only(*words)]
    places = [c for c in places if c.share(parse_place) > 0.6 and (not c.values or 1 in c.values)]
    known = set().union(*(column.names for column in plan.having("team", *ROW_ROLES)))
    winners = [
        c
        for c in plain
        if c.heading.says("winner", "result") and c.heading.says_only("winner", "result", "team", "name")
        if c.heading.side == "winner" or c.names & known
    ]
    winners = [column for column in winners if not varies(column, keys)]
    if not plan.having("outcome"):
        plan.give_first([c for c in places if all(_is_first(plan, winner, c) for winner in winners)], "rank")
    if not plan.having("outcome", "rank"):
        plan.give_first(winners, "winner")


def _is_first(plan: Plan, winner: Column, place: Column) -> bool:
    """Whether the winner named has place 1. If not, the "places" are seats or turns."""
    named = plan.having("team", *ROW_ROLES)
    rows = [row for row, cell in enumerate(winner.first) if cell and place.number(row) == 1]
    is_named = [any(winner.names_by_row[row] & c.names_by_row[row] for c in named) for row in rows]
    return not any(is_named) or share(is_named) >= NEARLY_ALL


def _side_scores(plan: Plan, keys: list[Column], free: list[Column]) -> None:
    """As "Red goals" and "Blue goals", beside a column that says who is red and who is blue."""
    teams = {cell for column in plan.having("team") for cell in column.filled}
    scores = [c for c in free if c.kind == "number" and c.heading.says("score") and not varies(c, keys)]
    found = [[column for column in scores if names_side(column.title, team)][:1] for team in teams]
    if len(teams) > 1 and all(found) and len({columns[0] for columns in found}) == len(teams):
        for columns in found:
            plan.give(columns[0], Role("side_score"))


def _score(plan: Plan, keys: list[Column], free: list[Column]) -> None:
    scores = [
        c
        for c in free
        if c.heading.says("score") and c.heading.says_only("score", "team", "player", "game")
        if not c.heading.marks
    ]
    scores.sort(key=lambda column: not re.search("tota|gesamt", column.title.lower()))
    teams = plan.having("team") or [c for c in plan.having("outcome") if _has_teams(plan, c, keys)]
    shared = [column for column in scores if not teams or not varies(column, keys + teams)]
    for outcome in [] if teams else plan.having("outcome"):
        shared = [column for column in shared if _decides(plan, column, outcome, keys)]
    decided = plan.having("outcome", "rank", "winner")
    # A score that differs between team-mates is a player's own, and so a stat, if the result is known.
    plan.give_first(shared if decided else shared or scores, "score")


def _decides(plan: Plan, score: Column, outcome: Column, keys: list[Column]) -> bool:
    """Whether the winners have the highest scores, or the lowest."""
    meanings = plan.outcomes_in(outcome)
    ends = []
    for rows in groups_by(keys):
        numbers = {row: number for row in rows if (number := score.number(row)) is not None}
        won = {number for row, number in numbers.items() if meanings.get(outcome.first[row]) == "win"}
        ends += [(won == {max(numbers.values())}, won == {min(numbers.values())})] if won else []
    return not ends or any(share(is_at_end) >= NEARLY_ALL for is_at_end in zip(*ends, strict=True))


def _has_teams(plan: Plan, outcome: Column, keys: list[Column]) -> bool:
    meanings = plan.outcomes_in(outcome)
    winners = (sum(meanings.get(outcome.first[row]) == "win" for row in rows) for rows in groups_by(keys))
    return not keys or share(count > 1 for count in winners) > 1 / 4


def _places_beside_scores(plan: Plan, keys: list[Column]) -> None:
    """A column with a 1 beside each game's best score has the places. With a 1 beside the worst, it may."""
    groups = [rows for rows in groups_by(keys) if len(rows) > 1]
    if plan.having("outcome") or len(groups) < _FEWEST_GAMES:
        return
    possible = set(range(1, max(map(len, groups)) + 1))
    columns = [
        c for c in plan.free("number") if c.values <= possible and not c.heading.says("other", "score")
    ]
    for score, column in product(plan.having("score"), columns):
        games = [sorted((column.number(row) or 0, score.number(row) or 0) for row in rows) for rows in groups]
        by_place = [[number for _, number in game] for game in games if game[0][0] == 1 < game[-1][0]]
        best_first, worst_first = (
            sum(numbers == sorted(numbers, reverse=is_high) for numbers in by_place) / len(games)
            for is_high in (plan.choices.high_score_wins, not plan.choices.high_score_wins)
        )
        if best_first >= NEARLY_ALL and len(games) >= TELLING_GAMES:
            plan.give_first([column], "rank")
        elif worst_first >= NEARLY_ALL and not plan.having("rank"):
            plan.settle_unused({column: Role("rank")})


def _own_words(plan: Plan, keys: list[Column], free: list[Column]) -> None:
    """A column's words for winning and losing mean what the scores bear out. Without scores it is asked."""
    teams = plan.having("team")
    shared = [c for c in free if varies(c, keys) and not (teams and varies(c, keys + teams))]
    shared = [column for column in shared if not column.heading.says("other", "score")]
    codes = plan.having("outcome") or [column for column in shared if column.is_code]
    named = [
        c for c in codes if c.heading.says("result", "winner") or c.kind == "outcome" or plan.is_chosen([c])
    ]
    is_telling = len(groups_by(keys)) >= TELLING_GAMES
    words = [column for column in codes if column in named or (is_telling and column.kind != "number")]
    for score, column in product(plan.having("score"), words):
        seen = [(column.first[row], outcome) for row, outcome in _outcomes_by_score(plan, score, keys)]
        if meanings := borne_out(plan.table.columns[column.index], seen):
            plan.give(column, Role("outcome"))
            plan.meanings[column.index] = meanings
            return
    summed = [score for score in plan.having("score") if teams and varies(score, keys + teams)]
    if not plan.having("side_score", "outcome") and (summed or not plan.having("score")):
        twofold = [c for c in codes if len(c.words) in (2, 3) and (c.kind != "number" or c.values == {0, 1})]
        plan.give_first([column for column in twofold if column in named], "outcome")
        numbers = [c for c in shared if summed and c.kind == "number" and c.heading.has_unknown_words]
        _doubt_shared(plan, twofold, numbers, summed)
    for column in plan.having("outcome"):
        plan.ask_which_word_wins(column)


def _doubt_shared(plan: Plan, codes: list[Column], numbers: list[Column], summed: list[Column]) -> None:
    """What team-mates share and opponents do not may be the result, rather than the sum of their goals."""
    if not plan.having("outcome") and (codes or numbers):
        plan.settle_unused({codes[0]: Role("outcome")} if codes else {numbers[0]: Role("score")})
    if plan.having("outcome") or plan.having("score") != summed:
        for column in summed:
            if not plan.is_chosen([column]):
                del plan.roles[column.index]


def _outcomes_by_score(plan: Plan, score: Column, keys: list[Column]) -> Iterator[tuple[int, str]]:
    for rows in groups_by(keys):
        scores = {row: number for row in rows if (number := score.number(row)) is not None}
        best = (max if plan.choices.high_score_wins else min)(scores.values(), default=0)
        is_level = len(set(scores.values())) == 1
        for row, number in scores.items():
            outcome = "win" if number == best else "loss"
            yield row, "draw" if is_level else outcome


def _unnamed_result(plan: Plan, keys: list[Column], pointed: list[Column]) -> None:
    numbers = [c for c in plan.free("number") if not c.heading.concepts and not is_known_stat(c.title)]
    numbers = [column for column in pointed or numbers if column.kind == "number" and not column.is_counter]
    if len(numbers) == 1 and keys:
        if plan.choices.numbers:
            plan.give(numbers[0], Role("rank" if plan.choices.numbers == "places" else "score"))
        else:
            plan.give(numbers[0], IGNORE)
            plan.ask_numbers(plan.named(numbers))
