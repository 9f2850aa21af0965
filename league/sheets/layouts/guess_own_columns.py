"""Whether players' names are the headings, over their scores, places, teams, or wins and losses."""

from collections import Counter
from itertools import permutations
from math import isclose
from statistics import median

from league.numbers import is_number
from league.sheets.layouts.columns import Column
from league.sheets.layouts.groups import share
from league.sheets.layouts.headings import is_heading, owner_and_word, parse_heading
from league.sheets.layouts.plan import Plan
from league.sheets.layouts.roles import Role
from league.sheets.stats import is_known_stat
from league.sheets.words import ABSENT, SIDES, fold

# No race has more places than this, so larger numbers are scores.
_MOST_PLACES = 30
# Among this many games, scores would have a tie or a zero.
_GAMES_WITHOUT_TIES = 30
# A column this many times larger than all the others is a setting or a sum, and nobody's score.
_OTHER_SCALE = 10
_SLIP_LENGTH = 3


def guess_own_columns(plan: Plan, pointed: list[Column] | None = None) -> bool:
    named = [
        c
        for c in pointed or plan.free()
        if c.title and c.kind != "empty" and (c.heading.has_unknown_words or not c.heading.concepts)
    ]
    named = [column for column in named if not is_known_stat(column.title) or len(column.title) == 1]
    named = pointed if pointed and len(named) >= len(pointed) / 2 else named
    numbers = list(filter(_has_numbers, named))
    marks = [
        c
        for c in named
        if all(len(cell) == 1 or fold(cell) in SIDES for cell in c.filled) or c.kind == "outcome"
    ]
    has_winner = any(column.heading.says("winner", "result", "score") for column in plan.free())
    if len(marks) > 2 and (has_winner or not numbers) and len({w for c in marks for w in c.words}) <= 3:
        _give(plan, marks, "own_team")
    elif len(numbers) > 1 and (pointed or not _has_names_below(plan)):
        columns = numbers if pointed else _comparable(numbers)
        kind = _kind_of_numbers(plan, columns)
        _give(plan, columns, kind)
        if not pointed:
            plan.settle_unused(dict.fromkeys(_namesakes(plan, columns), Role(kind)))
    else:
        return False
    return True


def guess_owned_columns(plan: Plan) -> bool:
    """As "Ana score, Ana deck, Bo score, Bo deck", where no column has players below its heading."""
    for concept, kind in (("rank", "own_rank"), ("score", "own_score")):
        owners = {
            column: owner
            for column in filter(_has_numbers, plan.free())
            for owner, word in [owner_and_word(column.title)]
            if owner and parse_heading(word).says(concept)
        }
        people = [owner for owner in owners.values() if not (is_heading(owner) or parse_heading(owner).marks)]
        titles = {fold(column.title) for column in plan.columns}
        has_seats = any(c.heading.says("player", "players", "name", "team") for c in plan.free("text"))
        is_family = len(set(owners.values())) == len(owners) > 1 and len(people) >= len(owners) / 2
        if is_family and not has_seats and titles.isdisjoint(map(fold, owners.values())):
            _give(plan, list(owners), kind)
            return True
    return False


def _give(plan: Plan, columns: list[Column], kind: str) -> None:
    for column in columns:
        plan.give(column, Role(kind))
    plan.notices.append(f"The headings of {plan.named(columns)} were taken for players’ names.")


def _namesakes(plan: Plan, players: list[Column]) -> list[Column]:
    """Nick, Victor and Brett are headings in some language, and may be players all the same."""
    values = set().union(*(column.values for column in players))
    low, high = min(values, default=0), max(values, default=0)
    words = [
        c for c in plan.free("number") if c.title.isalpha() and not c.heading.says("game", "round", "id")
    ]
    return [c for c in _comparable(players + words) if c in words and low <= median(c.values) <= high]


def _has_numbers(column: Column) -> bool:
    """But for the marks of those who stayed away, and for slips."""
    present = [cell for cell in column.filled if fold(cell) not in ABSENT]
    is_figures = bool(present) and all(cell[0].isdecimal() and len(cell) <= _SLIP_LENGTH for cell in present)
    return bool(column.values) and (is_figures or sum(map(is_number, present)) > 0.6 * len(present))


def _has_names_below(plan: Plan) -> bool:
    """As standings have, or a sheet whose headings are in a language that we do not know."""
    texts = [column for column in plan.free("text") if not _has_numbers(column)]
    is_shared = any(len(c.names & other.names) > len(c.names) / 4 for c, other in permutations(texts[:3], 2))
    unknown = [column for column in texts if column.heading.has_unknown_words]
    is_list = any(len(column.names) == len(column.first) > 3 for column in unknown)
    has_heading = any(
        c.heading.says("player", "name", "team") for c in plan.free() if c.title.lower() != "nick"
    )
    return is_shared or is_list or has_heading or len(texts) > 2


def _comparable(columns: list[Column]) -> list[Column]:
    """Without those that number the rows, add up the others, or are on another scale."""
    if len(columns) < 3:
        return columns
    totals = [sum(filter(None, row)) for row in zip(*(column.numbers for column in columns), strict=True)]
    *_, second, largest = sorted(max(map(abs, column.values)) for column in columns)

    def is_comparable(column: Column) -> bool:
        halves = [isclose(2 * n, total) for n, total in zip(column.numbers, totals, strict=True) if n]
        is_sum = len(halves) > 2 and all(halves)
        counts_rows = column.is_counter and len(column.first) > 3 and all(column.first)
        others = second if max(map(abs, column.values)) == largest else largest
        return not (is_sum or counts_rows or 0 < _OTHER_SCALE * others <= median(column.values))

    return list(filter(is_comparable, columns))


def _kind_of_numbers(plan: Plan, columns: list[Column]) -> str:
    rows = zip(*(column.numbers for column in columns), strict=True)
    games = [[number for number in row if number is not None] for row in rows]
    values = set().union(*games)
    if values == {0, 1} and not plan.choices.numbers:
        plan.ask("numbers", f"What does a 1 mark in {plan.named(columns)}?", scores="a win", places="a loss")
    if plan.choices.numbers == "places":
        return "own_rank"
    if plan.choices.numbers or values == {0, 1}:
        return "own_team" if values == {0, 1} and median(map(sum, games)) > 1 else "own_score"
    # Zero may stand for someone who stayed away, and 2.5 for a shared place.
    may_be_places = all(0 <= value <= _MOST_PLACES for value in values)
    if may_be_places and _are_places([game for game in games if len(game) > 1]):
        plan.notices.append(f"The numbers in {plan.named(columns)} were taken for places: 1 is the winner.")
        return "own_rank"
    # Only players' winnings add up to nothing. Any other column of numbers may be minutes or a stake.
    is_zero_sum = share(abs(sum(game)) <= max(map(abs, game)) / 10 for game in games if any(game)) > 1 / 2
    is_told = bool(plan.choices.layout) and not may_be_places
    if not (is_zero_sum or is_told):
        plan.ask_numbers(plan.named(columns), "those players’ ")
    return "own_score"


def _are_places(games: list[list[float]]) -> bool:
    """Most games have a 1, and none a tie. Points such as 3, 2, 1 do too, but leave no gaps for outsiders."""
    counts = Counter(number for game in games for number in game)
    is_strict = 0 not in counts and all(len(set(game)) == len(game) for game in games)
    gaps = sum(max(game) > len(game) for game in games)
    is_usual = len(games) >= _GAMES_WITHOUT_TIES and counts[1] == max(counts.values()) > len(games) / 2
    return is_usual and is_strict and 0 < gaps < len(games)
