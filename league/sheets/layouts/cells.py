"""The ways that one cell gives a result, other than by its score."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable

from league.errors import Refusal
from league.numbers import is_unknown, parse_number
from league.sheets.layouts.scores import Pair, score_pairs
from league.sheets.problems import quoted
from league.sheets.words import FLAGS, ORDINALS, OUTCOME_LETTERS, OUTCOMES, fold

_NEARLY_ALL = 0.9
_PLACE = re.compile(r"[t=#p]?(\d{1,6})(?:[.,]0+|st|nd|rd|th|er|eme|e|o|°|\.|=)?")
_VERSUS = re.compile(
    r"\s(?:(?P<score>\d+\s?[-–:]\s?\d+)|(?P<won>beats?|defeat(?:s|ed)|def\.?)"
    r"|(?P<lost>los(?:t|es) to)|vs?\.?|versus|gegen|contre)\s",
    re.IGNORECASE,
)
_CLOSING_SCORE = re.compile(r"[\s:,]\(?(\d+\s?[-–:]\s?\d+)\)?$")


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
    letters = max(OUTCOME_LETTERS, key=lambda set_: (len(used & set(set_)), len(used & set(set_[:2]))))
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


def borne_out(texts: Iterable[str], seen: Iterable[tuple[str, str]]) -> dict[str, str] | None:
    """What a column's cells mean, going by the outcomes `seen` beside them; None if those do not agree.

    Whole words, W and L keep their meaning. Level scores do not speak against a winner.
    """
    texts, counts = set(texts), defaultdict[str, Counter[str]](Counter)
    for text, outcome in seen:
        if not is_unknown(text):
            counts[fold(text)][outcome] += 1
    known = outcome_words(texts)
    sure = {fold(text): known[text] for text in known if fold(text) in (*OUTCOMES, "w", "l")}
    learnt = {}
    for word, count in counts.items():
        outcome = "draw" if count["draw"] == count.total() else max(("win", "loss"), key=count.__getitem__)
        learnt[word] = sure.get(word, outcome)
    agreeing = sum(
        count[learnt[word]] + count["draw"] * (learnt[word] != "draw") for word, count in counts.items()
    )
    meanings = Counter(meaning for word, meaning in learnt.items() if word not in sure)
    is_clear = {"win", "loss"} <= set(learnt.values()) and meanings["draw"] < 2
    if not is_clear or agreeing < _NEARLY_ALL * sum(count.total() for count in counts.values()):
        return None
    return outcomes(texts) | {text: learnt[fold(text)] for text in texts if fold(text) in learnt}


def split_lineup(text: str, *, at_dash: bool = True) -> tuple[list[str], list[Pair], bool]:
    """From "Ana vs Bo 10-7", "Ana 10-7 Bo" or "Ana beat Bo": the sides, the score, whether the first won."""
    closing = _CLOSING_SCORE.search(text)
    text = text[: closing.start()] if closing else text
    marks = list(_VERSUS.finditer(text))
    score = closing[1] if closing else next((mark["score"] for mark in marks if mark["score"]), "")
    sides = [side.strip(" :,") for side in _VERSUS.split(text)[:: _VERSUS.groups + 1]]
    if at_dash and not marks:
        sides = re.split(r"\s[-–]\s", sides[0])
    if any(mark["lost"] for mark in marks):
        return sides[::-1], [(max(pair), min(pair)) for pair in score_pairs(score)], True
    return sides, score_pairs(score), any(mark["won"] for mark in marks)
