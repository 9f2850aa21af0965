"""Scores in one cell: "10-7", sets, "2-2 (4-3 pens)", or a number for each player."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress

from league.errors import Refusal
from league.numbers import is_unknown
from league.sheets.problems import quoted

Pair = tuple[float, float]

_LONGEST = 100
_SCORE = r"(?:1/2|\d{0,6}½|\d{1,9}(?:\.\d+|,5(?!\d*\s*[-:]\s*\d+\s*$))?)"
_PAIR = re.compile(rf"({_SCORE})\s*(?:[-–—−:x/]|to|vs?\.?)\s*({_SCORE})")
_PAIRS = re.compile(rf"(?:{_PAIR.pattern}(?:[\s,;/|]+|$))+")
_SEASON = re.compile(r"((?:19|20)\d\d)\s*[-–/]\s*(?:19|20)?(\d\d)")
_SHOOT_OUT = (
    r"(?<![a-z])(?:pen\w*|pks?|pso|so|p|shoot-?out|[in]\.? ?e|t\.?a\.?b|d\.?c\.?r|tb|tie-?break)\.?(?![a-z])"
)
_EXTRA_TIME = r"(?<![a-z])(?:ot|et|aet|a\.e\.t\.|n\.v\.)(?![a-z])"
_RETIRED = r"(?<![a-z])(?:ret|ret'?d|rtd|retired|aufgabe|aufg|abandon|abd|rit)(?![a-z])\.?"
_HALF_TIME = re.compile(r"\b(?:ht|hz|mt|half\w*|pause|rust)\b")
# What follows or interrupts a score without being part of it.
_ASIDE = re.compile(
    rf"(?<=\S)\s*\([^()]*\)|\s*{_EXTRA_TIME}|(?<=[\d)])[\s,]*{_RETIRED}$"
    rf"|(?<=[\d.)])[\s,;]+(?:{_SHOOT_OUT}:?\s*\d+\s?[-–:]\s?\d+|\d+\s?[-–:]\s?\d+\s*(?:on )?{_SHOOT_OUT})$"
)
_EACH_WITH_KICKS = re.compile(r"(\d+)\s*\((\d+)\)\s*[-–:]\s*(?:(\d+)\s*\((\d+)\)|\((\d+)\)\s*(\d+))")
_LIST_JOINER = re.compile(r"\s*(?:[+;|/&\n]|,|\sand\s)\s*")
_NAME_AND_NUMBER = re.compile(r"(.*?[^\W\d_].*?)([\s:=(]*)(-?\d+(?:\.\d+)?)\)?")
_NUMBER = re.compile(r"-?\d+(?:\.\d+)?")
# A set of tennis or padel is won with six or seven games.
_GAMES_IN_SET = (6, 7)


def score_pairs(text: str) -> list[Pair]:
    """One pair for "10-7", and one for each set of "11-7, 9-11, 11-5"."""
    if is_unknown(text):
        return []
    bare = re.sub(r"[\[\]]", " ", _ASIDE.sub("", text[:_LONGEST].lower())).strip()
    season = _SEASON.fullmatch(bare)
    is_season = season and (int(season[1]) + 1) % 100 == int(season[2])
    if len(text) > _LONGEST or is_season or not _PAIRS.fullmatch(bare):
        raise bad_score(text, "a score such as 10-7")
    return _pairs(bare)


def bad_score(text: str, expected: str) -> Refusal:
    is_dated = re.match(r"\d{4}-\d\d-|\d+-[^\W\d]{3}$", text)
    hint = " A spreadsheet may have turned it into a date." if is_dated else ""
    return Refusal(f"{quoted(text)} is not {expected}.{hint}", code="bad_score")


def says_retired(text: str) -> bool:
    return bool(re.search(_RETIRED, text[:_LONGEST].lower()))


def tally(pairs: Sequence[Pair], *, is_retired: bool = False) -> Pair:
    """The score itself, or the sets won."""
    if len(pairs) == 1:
        return pairs[0]
    pairs = finished_sets(pairs, is_retired=is_retired)
    return float(sum(a > b for a, b in pairs)), float(sum(b > a for a, b in pairs))


def finished_sets(pairs: Sequence[Pair], *, is_retired: bool = False) -> list[Pair]:
    """A last set that was broken off is nobody's. Unless a side retired, that shows only in tennis."""
    *earlier, last = pairs
    if all(max(pair) in _GAMES_IN_SET for pair in earlier):
        # 1-0 is how a deciding tie-break is written.
        is_short = max(last) < min(_GAMES_IN_SET) and (is_retired or sum(last) != 1)
    else:
        is_short = is_retired and max(last) < min(map(max, earlier))
    is_open = is_retired and abs(last[0] - last[1]) < 2 and max(last) != max(_GAMES_IN_SET)
    return earlier if is_short or is_open else list(pairs)


def shoot_outs(texts: Iterable[str]) -> dict[str, Pair | None]:
    """The level scores of a column that were decided after all, and how; None if a cell does not say.

    A bare "2-2 (1-0)" is the score at half-time, unless only level scores have such a bracket.
    """
    scores: dict[str, list[Pair]] = {}
    for text in texts:
        with suppress(Refusal):
            scores[text] = score_pairs(text)
    asides = {text: " ".join(_ASIDE.findall(text.lower())) for text in scores}
    level = {text for text, pairs in scores.items() if pairs and len(set(tally(pairs))) == 1}
    bracketed = {text for text, aside in asides.items() if _PAIR.search(aside)}
    only_where_level = bracketed <= level and len(level) < len(scores)
    found: dict[str, Pair | None] = {}
    for text in level:
        pairs, aside, last = _pairs(asides[text]), asides[text], scores[text][-1]
        # After 7-6 a bracket holds that set's own tie-break.
        is_of_set = len(scores[text]) > 1 and abs(last[0] - last[1]) == 1
        if kicks := _EACH_WITH_KICKS.fullmatch(text):
            found[text] = float(kicks[2]), float(kicks[4] or kicks[5])
        elif re.search(_SHOOT_OUT, aside) and not is_of_set:
            found[text] = pairs[-1] if pairs else None
        elif len(pairs) == 1 and not is_of_set and not _HALF_TIME.search(aside):
            is_past_half_time = only_where_level or max(pairs[0]) > max(last)
            found |= {text: pairs[0]} if is_past_half_time else {}
    return found


def without_star(text: str) -> str:
    """Some sheets mark the winning score, as in "2*"."""
    return text.strip("*") if "*" in text and text.strip("*").isdecimal() else text


def listed_scores(text: str, *, glued: bool = True) -> list[tuple[str, float]]:
    """From "Ana 41, Bo 37" or "41+37": each name, or "", and its number. `glued` allows "Ana41"."""
    scores = []
    for piece in [] if is_unknown(text) else _LIST_JOINER.split(text):
        named = _NAME_AND_NUMBER.fullmatch(piece) if len(piece) <= _LONGEST else None
        if _NUMBER.fullmatch(piece):
            scores.append(("", float(piece)))
        elif named and (glued or named[2]):
            scores.append((named[1].strip(), float(named[3])))
        else:
            raise Refusal(f"{quoted(text)} is not a list of scores such as Ana 41, Bo 37.", code="bad_score")
    return scores


def _pairs(text: str) -> list[Pair]:
    return [(_half(first), _half(second)) for first, second in _PAIR.findall(text)]


def _half(text: str) -> float:
    return float(text.replace("1/2", "½").replace("½", ".5").replace(",", "."))
