"""The ways that one cell gives a result."""

import re
from collections.abc import Iterable

from league.errors import Refusal
from league.numbers import is_unknown, parse_number
from league.sheets.problems import quoted
from league.sheets.words import FLAGS, ORDINALS, OUTCOME_LETTERS, OUTCOMES, fold

Pair = tuple[float, float]

_SCORE = r"(?:1/2|\d{0,6}½|\d{1,9}(?:\.\d+|,5(?!\d*\s*[-:]\s*\d+\s*$))?)"
_PAIR = re.compile(rf"({_SCORE})\s*(?:[-–—−:x/]|to|vs?\.?)\s*({_SCORE})(?:\(\d+\))?")
_PAIRS = re.compile(rf"(?:{_PAIR.pattern}(?:[\s,;/|]+|$))+")
# Extra time, and half-time or set scores in brackets, do not change the result before them.
_REMARK = re.compile(r"(?<=\S)(?:\s+\([^()]*\)|\s*\(?(?:ot|aet|a\.e\.t\.|n\.v\.)\)?)$")
_PLACE = re.compile(r"[t=#p]?(\d{1,6})(?:[.,]0+|st|nd|rd|th|er|eme|e|o|°|\.|=)?")
_LONGEST_RESULT = 100
_VERSUS = re.compile(
    r"\s(?:(?P<score>\d+\s?[-–:]\s?\d+)|(?P<won>beats?|defeat(?:s|ed)|def\.?)|vs?\.?|versus|gegen|contre)\s",
    re.IGNORECASE,
)
_CLOSING_SCORE = re.compile(r"[\s:,]\(?(\d+\s?[-–:]\s?\d+)\)?$")


def score_pairs(text: str) -> list[Pair]:
    """One pair for "10-7", and one for each set of "11-7, 9-11, 11-5"."""
    if is_unknown(text):
        return []
    bare = _REMARK.sub("", text[:_LONGEST_RESULT].lower()).strip("[]")
    if len(text) > _LONGEST_RESULT or not _PAIRS.fullmatch(bare):
        hint = (
            " A spreadsheet may have turned it into a date."
            if re.match(r"\d{4}-\d\d-|\d+-\w{3}$", text)
            else ""
        )
        raise Refusal(f"{quoted(text)} is not a score such as 10-7.{hint}", code="bad_score")
    return [(_half(first), _half(second)) for first, second in _PAIR.findall(bare)]


def _half(text: str) -> float:
    return float(text.replace("1/2", "½").replace("½", ".5").replace(",", "."))


def parse_place(text: str) -> int | None:
    if is_unknown(text):
        return None
    word = fold(text)
    if place := _PLACE.fullmatch(ORDINALS.get(word, word)):
        return int(place[1])
    raise Refusal(f"{quoted(text)} is not a place such as 1 or 2nd.", code="bad_rank")


def parse_flag(text: str) -> bool | None:
    word = fold(text)
    if word in FLAGS:
        return FLAGS[word] == "yes"
    if is_unknown(text):
        return None
    if (number := parse_number(text)) in (0, 1):
        return bool(number)
    raise Refusal(f"{quoted(text)} is neither yes nor no.", code="bad_flag")


def parse_draw(text: str) -> bool | None:
    return is_draw(text) if fold(text) in OUTCOMES else parse_flag(text)


def is_draw(text: str) -> bool:
    return OUTCOMES.get(fold(text)) == "draw"


def outcome_words(texts: Iterable[str]) -> dict[str, str]:
    """The cells of a column that say "win", "loss" or "draw" in words or letters, and which."""
    words = {text: fold(text) for text in texts}
    used = set(words.values())
    letters = max(OUTCOME_LETTERS, key=lambda letters: len(used & set(letters)))
    meanings = OUTCOMES | dict(zip(letters, ("win", "loss", "draw"), strict=True))
    return {
        text: meanings[text if text in meanings else word]
        for text, word in words.items()
        if {text, word} & meanings.keys()
    }


def outcomes(texts: Iterable[str]) -> dict[str, str]:
    """As `outcome_words`, but also yes and no, a margin with a sign, and a mark beside the winners only."""
    texts = set(texts)
    numbers = {text: n for text in texts if (n := parse_number(text.replace(",", "."))) is not None}
    if any(number < 0 for number in numbers.values()):
        return {text: "win" if n > 0 else "loss" if n < 0 else "draw" for text, n in numbers.items()}
    flags = {text: "win" if FLAGS[fold(text)] == "yes" else "loss" for text in texts if fold(text) in FLAGS}
    words = outcome_words(texts)
    meanings = flags | words if len(words) > len(flags) else words | flags
    return meanings | {"": "loss"} if set(meanings.values()) == {"win"} and flags else meanings


def split_lineup(text: str) -> tuple[list[str], list[Pair], bool]:
    """From "Ana vs Bo 10-7", "Ana 10-7 Bo" or "Ana beat Bo": the sides, the score, whether the first won."""
    closing = _CLOSING_SCORE.search(text)
    text = text[: closing.start()] if closing else text
    marks = list(_VERSUS.finditer(text))
    score = closing[1] if closing else next((mark["score"] for mark in marks if mark["score"]), "")
    sides = [side.strip(" :,") for side in _VERSUS.split(text)[:: _VERSUS.groups + 1]]
    return sides, score_pairs(score), any(mark["won"] for mark in marks)
