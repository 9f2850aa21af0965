"""What a heading says: "Goals Team 1" is a score, of the side marked 1."""

import re
from dataclasses import dataclass
from functools import lru_cache

from league.sheets.stats import is_known_stat
from league.sheets.words import CONCEPTS, FILLERS, NUMBERS, ORDINALS, SIDES, fold

_LONGEST = 60
_KNOWN = CONCEPTS.keys() | SIDES.keys() | NUMBERS.keys()
# These letters are words only before a number or letter, as in T1P2.
_INITIALS = {"p": "player", "j": "player", "t": "team", "s": "score", "g": "game"}
# After colours, the mark that follows "team" names the side, and the one that follows "set" does not.
_PRECEDENCE = {"team": 1, "round": 3, "game": 3}
_PHRASES = (
    (re.compile(r"\bw(?:in|on)?\s*/\s*(?:l(?:oss|ose|ost)?(?:\s*/\s*[dt]\w*)?|d\s*/\s*l)\b"), "result"),
    (re.compile(r"runner\W*up"), "runnerup"),
    (re.compile(r"(?:super|match)?\W*tie\W*break(?:er)?|shoot\W*out"), " tiebreak "),
    (re.compile(r"half\W*time"), "halftime"),
    (re.compile(r"own\W*goal"), "owngoal"),
    (re.compile(r"^(?:lost|loses) to$|^(?:beaten|defeated) by$"), "winner"),
    (re.compile(r"^ga$"), "goals against"),
    (re.compile(r"^gf$"), "goals"),
    (re.compile(r"^q(?=\d$)"), "quarter "),
    (re.compile(r"victory points"), "points"),
    (re.compile(r"['’]s\b|\(s\)"), ""),
    (re.compile(r"(\d)(?:st|nd|rd|th|er|eme|e|o|°)(?![^\W_])"), r"\1 ordinal "),
)


@dataclass(frozen=True)
class Heading:
    concepts: frozenset[str] = frozenset()
    # The words, letters and numbers that tell sides and seats apart; the side's comes first.
    marks: tuple[str, ...] = ()
    # 1 for "1st" or "Place 1".
    place: int = 0
    has_unknown_words: bool = False

    def says(self, *concepts: str) -> bool:
        return not self.concepts.isdisjoint(concepts)

    def says_only(self, *concepts: str) -> bool:
        return not self.has_unknown_words and self.concepts <= set(concepts)

    @property
    def side(self) -> str:
        if self.says("winner") != self.says("loser"):
            return "winner" if self.says("winner") else "loser"
        return f"place {self.place}" if self.place else self.marks[0] if self.marks else ""


@lru_cache(maxsize=4096)
def parse_heading(text: str) -> Heading:
    words = _words(text[:_LONGEST])
    concepts: set[str] = set()
    marks: list[tuple[int, str]] = []
    unknown = False
    previous = ""
    for word, following in zip(words, [*words[1:], ""], strict=False):
        if (
            word in _INITIALS
            and following
            and previous != "team"
            and (_is_mark(following) or following in _KNOWN)
        ):
            word = _INITIALS[word]
        if word in SIDES:
            marks.append((0, SIDES[word]))
        elif word == "ordinal" or word in ORDINALS:
            concepts.add("ordinal")
            marks += [(2, ORDINALS[word])] if word in ORDINALS else []
        elif word in CONCEPTS:
            concepts.add(CONCEPTS[word])
        elif _is_mark(word):
            marks.append((_PRECEDENCE.get(previous, 2), NUMBERS.get(word, word.lstrip("0") or "0")))
        else:
            unknown = unknown or word not in FILLERS
        previous = CONCEPTS.get(word, "")
    ordered = tuple(mark for _, mark in sorted(marks, key=lambda mark: mark[0]))
    is_place = "rank" in concepts or (concepts == {"ordinal"} and not unknown)
    place = int(ordered[0]) if is_place and ordered and ordered[0].isdecimal() else 0
    # Neither is ever a player or a whole result.
    concepts |= {"other"} if concepts & {"table", "period"} else set()
    return Heading(frozenset(concepts - {"ordinal"}), ordered, place, unknown)


def is_heading(text: str) -> bool:
    """Whether the text is made of words that headings use. A lone letter or number is not enough."""
    heading = parse_heading(text)
    telling = heading.concepts or heading.place or any(mark in SIDES for mark in heading.marks)
    initials = re.fullmatch(r"[WL][A-Z]|[A-Z]\d", text)
    return bool(telling and not heading.has_unknown_words) or bool(initials) or is_known_stat(text)


@lru_cache(maxsize=4096)
def names_side(heading: str, team: str) -> bool:
    """Whether "Team A goals" is about the team "A", or "Owls score" about "Owls"."""
    marks, ours = parse_heading(heading).marks, parse_heading(team)
    if ours.marks and not ours.has_unknown_words:
        return marks[:1] == ours.marks[:1]
    return bool(team) and set(_words(team)) <= set(_words(heading))


def owner_and_word(heading: str) -> tuple[str, str]:
    """From "Ana's score", "AnaScore" or "Points Ana": "Ana", and the word for what is hers. Else no owner."""
    words = re.split(r"(?:['’]s)?[\s_:.()-]+|(?<=[a-z])(?=[A-Z][a-z]+$)", heading[:_LONGEST].strip(" ()"))
    for word, rest in ((words[-1], words[:-1]), (words[0], words[1:])):
        if CONCEPTS.get(fold(word)) in ("score", "rank"):
            return " ".join(rest), word
    return "", ""


def _is_mark(word: str) -> bool:
    return (len(word) == 1 and word.isascii()) or (word.isdecimal() and len(word) < 4) or word in NUMBERS


def _words(text: str) -> list[str]:
    text = fold(re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})", " ", text))
    for phrase, replacement in _PHRASES:
        text = phrase.sub(replacement, text)
    return [part for word in re.findall(r"[^\W\d_]+|\d+|#", text) for part in _unglued(word)]


def _unglued(word: str) -> list[str]:
    """Makes two words of "hometeam" or "teama"."""
    if word in _KNOWN or word in ORDINALS:
        return [word]
    for cut in range(len(word) - 1, 0, -1):
        head, tail = word[:cut], word[cut:]
        if len(head) > 2 and head in _KNOWN:
            if tail in ("a", "b") and CONCEPTS.get(head) in ("team", "player", "players", "score"):
                return [head, tail]
            if len(tail) > 1 and (rest := _unglued(tail))[0] in _KNOWN:
                return [head, *rest]
        elif head in ("w", "l") and CONCEPTS.get(tail) in ("team", "player", "score"):
            return [head, tail]
    return [word]
