"""Reading the boxes that every form for a result has, and refusing in that form's words."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import zip_longest

from django.http import QueryDict

from league.errors import Refusal
from league.numbers import parse_number, reads_two_ways
from league.results import MAX_SETS, BadResult, Words

MISMATCH = "What you typed does not match the result that you tapped. Mend one of them."


def typed_number(text: str, what: str) -> float | None:
    """With either decimal mark, as phones offer one or the other."""
    if not (text := text.strip()):
        return None
    if "," in text and reads_two_ways(text):
        message = f"{what} “{text}” could be read two ways. Leave out the comma, or use a point."
        raise Refusal(message, code="bad_number")
    for decimal_mark in ".,":
        if (value := parse_number(text, decimal_mark)) is not None:
            return value
    raise Refusal(f"{what} “{text[:20]}” is not a number.", code="bad_number")


def typed_rank(text: str) -> int | None:
    rank = typed_number(text, "The place")
    if rank is not None and not float(rank).is_integer():
        raise Refusal("A place is a whole number: 1 for the winner.", code="bad_rank")
    return None if rank is None else int(rank)


def posted_sets(posted: QueryDict) -> list[tuple[str, str]]:
    """As typed, up to the last set that has a score, or the first that is one too many."""
    pairs = list(zip_longest(posted.getlist("set-1"), posted.getlist("set-2"), fillvalue=""))
    last = max((number for number, pair in enumerate(pairs, 1) if "".join(pair).strip()), default=0)
    if last > MAX_SETS + 1:
        return [pair for pair in pairs if "".join(pair).strip()][: MAX_SETS + 1]
    return pairs[:last]


def typed_sets(pairs: Sequence[tuple[str, str]]) -> list[list[int]]:
    """Each team's, or nothing."""
    sets = []
    for number, pair in enumerate(pairs, 1):
        scores = [typed_number(text, f"In set {number}, the score") for text in pair]
        whole = [int(score) for score in scores if score is not None and score.is_integer()]
        if len(whole) < len(pair) and scores != [None, None]:
            raise Refusal(f"Give both scores of set {number}, as whole numbers.", code="bad_sets")
        # A set of 0 to 0 was not played.
        if any(whole):
            sets.append(whole)
    return [list(own) for own in zip(*sets, strict=True)]


def typed_line(name: str, texts: Mapping[str, str]) -> dict[str, float]:
    values = {stat: typed_number(text, f"{name}'s {stat}") for stat, text in texts.items()}
    return {stat: value for stat, value in values.items() if value is not None}


def with_zeros(lines: Sequence[dict[str, float]], stats: Collection[str]) -> list[dict[str, float]]:
    """Of these stats, one that anybody has is 0 for those who were left untouched."""
    zeros = {stat: 0.0 for stat in stats if any(stat in line for line in lines)}
    return [zeros | line for line in lines]


@contextmanager
def in_form_words(names: Sequence[str], *, are_players: bool = False) -> Iterator[None]:
    """`names` are what the form calls the teams."""
    try:
        yield
    except BadResult as refusal:
        words = Words("place", "player", "in two rows", names) if are_players else Words("place", names=names)
        raise Refusal(refusal.worded(words), code=refusal.code, field=refusal.field) from None
