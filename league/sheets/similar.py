"""Names that may be one person spelt two ways. These are suggestions: only the organizer merges."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import combinations

from league.names import name_key
from league.results import GameResult
from league.right_of_way import giving_way
from league.sheets.words import fold

# Among shorter names one letter makes another person: Ana and Ina, Tom and Tim.
_SHORTEST_WITH_TYPO = 5
# When this many names are all alike they are a series, as in "Guest A" to "Guest Z".
_SERIES = 5
# A key under which more names are filed tells nothing, and comparing them all would take long.
_CROWD = 12
# Dave and David are this alike.
_ALIKE = 0.65
_LETTERS_VARIED = 24
_MOST_SUGGESTED = 5
_PLAIN_LETTERS = str.maketrans({"ø": "o", "æ": "ae", "œ": "oe", "ł": "l", "đ": "d", "ı": "i"})


@dataclass(frozen=True, slots=True)
class Lookalike:
    # Merging would turn `name` into `other`, which the league knows already or which has more games.
    name: str
    other: str
    reason: str


def lookalikes(games: Sequence[GameResult], known: Iterable[str] = ()) -> list[Lookalike]:
    """Pairs among the games' new names, and between those and `known`. Two who met are two people.

    Each name is filed under a few keys, and only names under one key are compared, so time is linear.
    """
    played = Counter(name for game in games for name in game.players)
    spellings = {name_key(name): name for name in played}
    old = {spellings.get(name_key(name), name) for name in known}
    pairs = list(_pairs(list(dict.fromkeys([*played, *sorted(old)]))))
    games_of = {name: set[int]() for *names, _ in pairs for name in names}
    for number, game in enumerate(games if pairs else ()):
        for name in games_of.keys() & game.players:
            games_of[name].add(number)
    found: dict[tuple[str, str], Lookalike] = {}
    for first, second, reason in pairs:
        other, name = sorted((first, second), key=lambda name: (name not in old, -played[name]))
        if name not in old and games_of[name].isdisjoint(games_of[other]):
            found.setdefault((name, other), Lookalike(name, other, reason))
    return list(found.values())


def resembling(names: Iterable[str], known: Iterable[str]) -> dict[str, list[str]]:
    """For each new name, the known ones whom someone who typed it may have meant, the closest first.

    As above, only names that are filed under one key are compared.
    """
    typed = {name: _words(name) for name in names}
    filed: dict[str, list[str]] = {key: [] for words in typed.values() for key in _keys(words)}
    for other in giving_way(known if typed else ()):
        for key in filed.keys() & _keys(_words(other)):
            filed[key].append(other)
    found = {}
    for name, words in giving_way(typed.items()):
        others = {other for key in _keys(words) if len(filed[key]) <= _CROWD for other in filed[key]}
        ranked = sorted((-_likeness(words, _words(other)), other) for other in others)
        found[name] = [other for likeness, other in ranked if -likeness >= _ALIKE][:_MOST_SUGGESTED]
    return found


def _words(name: str) -> list[str]:
    return re.findall(r"[^\W_]+", fold(name).translate(_PLAIN_LETTERS))


def _keys(words: list[str]) -> set[str]:
    bare = "".join(words)
    shorter = (
        bare[:i] + bare[i + 1 :] for i, letter in enumerate(bare[:_LETTERS_VARIED]) if letter.isalpha()
    )
    return {bare, "".join(sorted(words)), *words[:3], f"{bare[:2]}…", f"{bare[:4]}…", *shorter} - {"", "…"}


def _likeness(first: list[str], second: list[str]) -> float:
    one, other = "".join(first), "".join(second)
    if one == other or sorted(first) == sorted(second):
        return 1
    numbers = [re.findall(r"\d+", text) for text in (one, other)]
    if (all(numbers) and numbers[0] != numbers[1]) or _differ_by_initial(first, second):
        return 0
    if other.startswith(one) or set(first) < set(second) or set(second) < set(first):
        return _ALIKE
    if len(first) > 1 and len(second) > 1:
        # Ana Silva is not Bo Silva, however long the surname.
        return min(_ratio(first[0], second[0]), _ratio(first[-1], second[-1]))
    return _ratio(one, other)


def _ratio(one: str, other: str) -> float:
    if one.startswith(other) or other.startswith(one):
        return max(_ALIKE, 2 * min(len(one), len(other)) / len(one + other))
    return SequenceMatcher(None, one[:_LETTERS_VARIED], other[:_LETTERS_VARIED]).ratio()


def _pairs(names: list[str]) -> Iterator[tuple[str, str, str]]:
    words = {name: _words(name) for name in names}
    bare = {name: "".join(words[name]) for name in names if words[name]}
    for group in _groups((bare[name], name) for name in bare):
        yield from ((*pair, "only accents, spaces or punctuation differ") for pair in combinations(group, 2))
    for group in _groups((" ".join(sorted(words[name])), name) for name in bare):
        yield from ((*pair, "the same words in another order") for pair in combinations(group, 2))
    for group in _groups((key, name) for name in bare for key in _without_a_letter(bare[name])):
        for first, second in combinations(group, 2):
            if _is_typo(bare[first], bare[second]) and not _differ_by_initial(words[first], words[second]):
                yield first, second, "one letter differs"
    longer = Counter(parts[0] for parts in words.values() if len(parts) > 1)
    short = {parts[0]: name for name, parts in words.items() if len(parts) == 1}
    for name, parts in words.items():
        if len(parts) > 1 and longer[parts[0]] == 1 and parts[0] in short and parts[1].isalpha():
            yield name, short[parts[0]], "one is the other’s first name"


def _groups(filed: Iterable[tuple[str, str]]) -> Iterator[list[str]]:
    groups = defaultdict(list)
    for key, name in filed:
        groups[key].append(name)
    return (group for group in groups.values() if 1 < len(group) < _SERIES)


def _without_a_letter(text: str) -> list[str]:
    """The text, and the text less each letter in turn. Digits stay, so p001 never meets p002."""
    shorter = [text[:i] + text[i + 1 :] for i, letter in enumerate(text) if letter.isalpha()]
    return list(dict.fromkeys([text, *shorter])) if len(text) >= _SHORTEST_WITH_TYPO - 1 else []


def _is_typo(first: str, second: str) -> bool:
    """One letter added, changed, or swapped with its neighbour."""
    if max(sum(map(str.isalpha, text)) for text in (first, second)) < _SHORTEST_WITH_TYPO:
        return False
    if len(first) != len(second):
        return True
    places = [i for i, (a, b) in enumerate(zip(first, second, strict=True)) if a != b]
    if len(places) == 2 and places[1] == places[0] + 1:
        return first[places[0]] == second[places[1]] and first[places[1]] == second[places[0]]
    return len(places) == 1


def _differ_by_initial(first: list[str], second: list[str]) -> bool:
    """Daniel B and Daniel K are written so to tell them apart."""
    return first[:-1] == second[:-1] and len(first) > 1 and max(len(first[-1]), len(second[-1])) <= 2
