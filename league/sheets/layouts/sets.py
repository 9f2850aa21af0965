"""A row's sets, as each side's own scores."""

import re
from collections.abc import Sequence

from league.errors import Refusal
from league.numbers import is_unknown
from league.results import MAX_SET_SCORE, MAX_SETS, sets_won
from league.sheets.layouts.scores import Pair, bad_score

# The first side's score in each set, and the second's.
Sets = tuple[tuple[int, ...], tuple[int, ...]]
NO_SETS: Sets = ((), ())

_SET = r"(\d{1,9})\s*[-–:]\s*(\d{1,9})"
_SETS = re.compile(rf"{_SET}(?:[\s,;]+{_SET})*")


def turned(pairs: Sequence[Pair]) -> list[Pair]:
    return [(second, first) for first, second in pairs]


def sets_behind(pairs: Sequence[Pair], scores: Sequence[float | None]) -> Sets:
    """None unless they come to these scores, and are such as a game can keep."""
    played = [pair for pair in pairs if any(pair)]
    are_points = all(score.is_integer() and 0 <= score <= MAX_SET_SCORE for pair in played for score in pair)
    sets = tuple(int(first) for first, _ in played), tuple(int(second) for _, second in played)
    return sets if are_points and len(played) <= MAX_SETS and sets_won(*sets) == tuple(scores) else NO_SETS


def is_sets(text: str) -> bool:
    return bool(_SETS.fullmatch(text.strip("[] ")))


def parse_sets(text: str) -> Sets | None:
    """From a games file's "[6-4 3-6]"."""
    if is_unknown(text):
        return None
    if not is_sets(text):
        raise bad_score(text, "a list of sets such as [6-4 3-6 10-7]")
    first, second = zip(*re.findall(_SET, text), strict=True)
    return tuple(map(int, first)), tuple(map(int, second))


def of_both_teams(given: Sequence[Sets | None]) -> Sequence[tuple[int, ...]]:
    """Each team's rows have its own scores first. It is enough for one team to give them."""
    if not any(given):
        return [()] * len(given)
    if len(given) != 2:
        raise Refusal("Sets are for two teams.", code="bad_sets")
    first, second = given
    views = {sets for sets in (first, second and (second[1], second[0])) if sets}
    if len(views) > 1:
        message = "The two teams’ sets differ. Write a team’s own scores first, as in [6-4] and [4-6]."
        raise Refusal(message, code="rows_disagree")
    return views.pop()
