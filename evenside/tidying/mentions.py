"""Finding a person's names in text, and telling what is surely them from what only may be."""

import re
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any

from league.names import name_key
from league.sheets.words import MONTHS, fold
from league.tokens import hash_token

_PART = re.compile(r"\w{3,}")
# Any shorter, and an id could as well be a score or a year.
_SHORTEST_ID = 8
_CONTEXT = 60
_STARTS_SENTENCE = re.compile(r"(?:^|[.!?:\n])\W*\Z")
_POSSESSIVE = re.compile(r"['’]s\b")
# What follows a person, and not a word such as "Will" or "Mark" that happens to start a sentence.
_AS_SUBJECT = re.compile(r"['’]s\b| (?:is|was|has|had|won|lost|left|said|did|got|\w{3,}ed)\b")
_NEXT_WORD = re.compile(r" (\w\w)")


class Setting(Enum):
    """What a text has to do with the person."""

    # Of a game, lobby or night that they were in.
    THEIRS = auto()
    # What a key, a file or a map is called, which is often after a person.
    LABEL = auto()
    # The name of an account.
    ACCOUNT = auto()
    OTHERS = auto()


@dataclass(frozen=True)
class Text:
    words: str
    setting: Setting
    where: str


@dataclass(frozen=True)
class Mention:
    # The same wherever the same text is stored, as in a game and in the activity log.
    id: str
    where: str
    before: str
    name: str
    after: str
    is_sure: bool


class Identity:
    """All that a person has gone by. A name that is somebody else's by now is not theirs."""

    def __init__(
        self, names: Collection[str], accounts: Collection[str], ids: Collection[str], others: Collection[str]
    ) -> None:
        taken = set(map(name_key, others))
        self.accounts, self.ids = set(accounts), set(ids)
        self.names = {name for name in names if name_key(name) not in taken}
        self._spellings = {_straight(name) for name in {*self.names, *accounts}}
        whole = {*self.names, *accounts, *(number for number in ids if len(number) >= _SHORTEST_ID)}
        whole = {text for text in whole if name_key(text) not in taken}
        # Will Smith may be "Will" or "Smith" in a note. With its capital, or The Rock would be every "the".
        parts = {part for name in self.names for part in _PART.findall(name) if part[0].isupper()}
        parts = {part for part in parts - whole if name_key(part) not in taken}
        self._keys = set(map(name_key, whole | parts))
        # Forgetting Bo leaves Bo Smith, whose name is matched first and then passed over.
        longer = [name for name in others if any(key in name_key(name) for key in self._keys)]
        patterns = {text: _pattern_of(text) for text in parts}
        patterns |= {text: f"(?i:{_pattern_of(text)})" for text in (*whole, *longer)}
        self._pattern = re.compile(
            "|".join(patterns[text] for text in sorted(patterns, key=len, reverse=True))
        )

    def is_in(self, data: Any) -> bool:
        """Whether any text in this JSON data may name them."""
        if isinstance(data, dict):
            return any(map(self.is_in, data.values()))
        if isinstance(data, list):
            return any(map(self.is_in, data))
        return isinstance(data, str) and any(self._matches(data))

    def is_surely_not_in(self, data: Any) -> bool:
        """Not even in a key, as an id, or inside another's name."""
        if isinstance(data, dict):
            data = [*data, *data.values()]
        if isinstance(data, list):
            return all(map(self.is_surely_not_in, data))
        return not (isinstance(data, str) and (data in self.ids or self._pattern.search(data)))

    def has_all_of(self, other: "Identity") -> bool:
        return self._spellings >= other._spellings and self._keys >= other._keys and self.ids >= other.ids

    def replaced(self, text: Text, stand_in: str, is_chosen: Callable[[Mention], bool]) -> str:
        words, end = "", 0
        for found in self._matches(text.words):
            if is_chosen(self._mention(text, found)):
                words, end = words + text.words[end : found.start()] + stand_in, found.end()
        return words + text.words[end:]

    def replaced_in_ours(self, words: str, stand_in: str) -> str:
        """For a sentence of our own, which spells a name as it is stored."""
        known = self.names | self.accounts | self.ids
        return self._pattern.sub(lambda found: stand_in if found[0] in known else found[0], words)

    def mentions(self, text: Text) -> Iterator[Mention]:
        return (self._mention(text, found) for found in self._matches(text.words))

    def _matches(self, words: str) -> Iterator[re.Match[str]]:
        return (found for found in self._pattern.finditer(words) if name_key(found[0]) in self._keys)

    def _mention(self, text: Text, found: re.Match[str]) -> Mention:
        before, name, after = text.words[: found.start()], found[0], text.words[found.end() :]
        return Mention(
            hash_token(f"{text.setting.name} {found.span()} {text.words}")[:16],
            text.where,
            before if len(before) <= _CONTEXT else f"…{before[-_CONTEXT:]}",
            name,
            after if len(after) <= _CONTEXT else f"{after[:_CONTEXT]}…",
            self._is_sure(text.setting, before, name, after),
        )

    def _is_sure(self, setting: Setting, before: str, name: str, after: str) -> bool:
        if setting is Setting.ACCOUNT:
            return before + name + after in self.accounts
        if name in self.ids:
            return True
        if _straight(name) not in self._spellings:
            return False
        if _is_no_ordinary_word(name):
            # A player may have named themselves after a map that others play on.
            return setting is not Setting.OTHERS or bool(before or after)
        if setting is Setting.OTHERS or not name[0].isupper():
            return False
        if _POSSESSIVE.match(after):
            return True
        if fold(name) in MONTHS or len(name) == 1:
            return False
        if setting is Setting.LABEL:
            return True
        if (following := _NEXT_WORD.match(after)) and following[1][0].isupper():
            # It may be a surname, and so somebody else.
            return False
        return not _STARTS_SENTENCE.search(before) or bool(_AS_SUBJECT.match(after))


def _is_no_ordinary_word(name: str) -> bool:
    """A full name, or a handle such as "x_will_x" or "will99". "Dust2" is too short to tell."""
    words = name.split()
    if len(words) > 1:
        return all(word[0].isupper() and len(word) > 1 for word in words)
    return len(name) > len("Dust2") and bool(re.search(r"[^\W\d_][\d_]", name))


def _straight(name: str) -> str:
    """Phones type a curly apostrophe where keyboards type a straight one."""
    return name.replace("’", "'")


def _pattern_of(name: str) -> str:
    """As a whole word, except in scripts without capitals, which often join a name to the next word."""
    pattern = re.escape(_straight(name)).replace("'", "['’]")
    if name.isalpha() and name.lower() == name.upper():
        return pattern
    return rf"(?<![^\W_]){pattern}(?![^\W_])"
