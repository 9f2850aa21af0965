"""What a list is read into, and the people that it comes to."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import count, islice
from typing import TypeVar

from league.errors import Refusal
from league.names import MAX_NAME_LENGTH, name_key
from league.right_of_way import giving_way
from league.sheets.chat.entries import Known, Person, Reading

T = TypeVar("T")

# Room for the largest roster, with long names and two ids each.
MAX_LIST_CHARACTERS = 300_000
MAX_LIST_ENTRIES = 5_000
MAX_LIST_SEPARATORS = 10_000

# Why something was left out.
HEADING = "a heading"
TITLE = "a title or a remark"
WHEN_OR_WHERE = "a date, place or price"
LINK = "a link"
EMPTY = "an empty slot"
REPEAT = "listed again"
NOT_COMING = "not coming"
UNDECIDED = "only a maybe"


@dataclass(frozen=True, slots=True)
class Item:
    line: int
    text: str
    # The likeliest first, which is empty for what is left out.
    readings: tuple[Reading, ...]
    is_reserve: bool = False
    # Why it is left out, if it is.
    reason: str = ""

    @property
    def is_doubtful(self) -> bool:
        """A name that comes twice may be two people."""
        return len(self.readings) > 1 and self.reason in ("", REPEAT)


@dataclass(frozen=True, slots=True)
class Listed:
    name: str
    line: int
    is_reserve: bool = False
    details: tuple[str, ...] = ()
    # Whose "+1" they are.
    host: str = ""


def line_up(chosen: Iterable[tuple[Item, Reading]], known: Known) -> list[Listed]:
    """Everyone in these readings, with each "+1" named after its host. Only details bring a name twice."""
    listed: list[Listed] = []
    seen: set[str] = set()
    brought: Counter[str] = Counter()
    host = ""
    for item, reading in chosen:
        for person in reading:
            host = known.get(name_key(person.name), person.name) or host
            key, guests = name_key(host), person.guests
            if person.name and person.comes and (key not in seen or person.details):
                listed.append(Listed(person.name, item.line, item.is_reserve, person.details))
                seen.add(key)
            elif guests:
                # After "Tom" and "Tom +1", the line "Tom +2" is one more.
                guests = max(guests - brought[key], 1)
            while guests and host:
                brought[key] += 1
                name = guest_name(host, brought[key])
                if name_key(name) not in seen:
                    listed.append(Listed(name, item.line, item.is_reserve, host=host))
                    seen.add(name_key(name))
                    guests -= 1
    return within_limit(listed)


def guest_name(host: str, number: int) -> str:
    ending = "'s guest" if number == 1 else f"'s guest {number}"
    return host[: MAX_NAME_LENGTH - len(ending)] + ending


def with_repeats_left_out(items: list[Item], known: Known) -> list[Item]:
    def key_of(name: str) -> str:
        return name_key(known.get(name_key(name), name))

    def is_repeat(reading: Reading) -> bool:
        return len(reading) == 1 and not reading[0].guests and key_of(reading[0].name) in seen

    seen: set[str] = set()
    numbers: dict[str, Iterator[int]] = {}
    checked = []
    for item in items:
        if not item.reason and is_repeat(item.readings[0]):
            person = item.readings[0][0]
            if others := tuple(each for each in item.readings[1:] if each and not is_repeat(each)):
                checked.append(replace(item, readings=others))
            elif person.details:
                checked.append(item)
            else:
                namesake = Person(f"{person.name} {next(numbers.setdefault(key_of(person.name), count(2)))}")
                checked.append(replace(item, readings=((), (namesake,)), reason=REPEAT))
        else:
            checked.append(item)
        seen.update(key_of(person.name) for person in checked[-1].readings[0] if person.comes)
    return checked


def too_long(limit: str) -> Refusal:
    return Refusal(f"The list is too long: the limit is {limit}.", code="too_many_players", field="names")


def within_limit(things: Iterable[T]) -> list[T]:
    kept = list(giving_way(islice(things, MAX_LIST_ENTRIES + 1)))
    if len(kept) > MAX_LIST_ENTRIES:
        raise too_long(f"{MAX_LIST_ENTRIES:,} names or lines")
    return kept
