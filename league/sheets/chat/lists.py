"""A list of names as people write it in a chat. Every part of it becomes an `Item`, so nothing vanishes."""

import re
from collections.abc import Iterator
from dataclasses import replace

from league.names import name_key, tidy
from league.right_of_way import giving_way
from league.sheets.chat import splitting, words
from league.sheets.chat.entries import LONGEST_ENTRY, Entry, Known, Person, Reading, known_as, read_entry
from league.sheets.chat.items import (
    EMPTY,
    HEADING,
    LINK,
    MAX_LIST_CHARACTERS,
    MAX_LIST_SEPARATORS,
    NOT_COMING,
    TITLE,
    UNDECIDED,
    WHEN_OR_WHERE,
    Item,
    too_long,
    with_repeats_left_out,
    within_limit,
)
from league.sheets.chat.parts import Part, is_one_known, parts_of
from league.sheets.chat.words import Standing
from league.sheets.details import GUESSES, detail_field, number_in

_PLUS_GUESTS = re.compile(r"\+ ?[1-9]")
# What parts two names, but may also be in one.
_BETWEEN = {",": ", ", "|": " | ", "and": " & "}
_LONGEST_PREAMBLE = 12


def read_list(text: str, known: Known) -> list[Item]:
    """In the order written. A known name is matched as it stands, however much it looks like decoration."""
    if len(text) > MAX_LIST_CHARACTERS:
        raise too_long(f"{MAX_LIST_CHARACTERS:,} characters")
    if splitting.count_separators(text) > MAX_LIST_SEPARATORS:
        raise too_long(f"{MAX_LIST_SEPARATORS:,} commas and other separators")
    return with_repeats_left_out(within_limit(_Reader(parts_of(text, known), known).items()), known)


def is_one_name(text: str, known: Known) -> bool:
    """With nothing to take off it, and nothing to ask about how it reads."""
    if name_key(text[: LONGEST_ENTRY + 1]) in known:
        return True
    return [item.readings for item in read_list(text, known)] == [((Person(tidy(text)),),)]


class _Reader:
    def __init__(self, parts: list[Part], known: Known) -> None:
        self.parts, self.known = parts, known
        self.standing = Standing.IN
        self.has_names = False
        self.cells = [splitting.cells_of(part.text, known) for part in giving_way(parts)]
        # Under a heading that we do not know, people may be in or out.
        self.is_unclear = False
        marked = sum(part.is_marked for part in parts)
        self.is_marked = marked > 1 and marked > len(parts) / 5
        self.start = self._start()
        # Among ratings, "Ana, +1" is one too.
        self.has_ratings = any(
            number_in(cell) is not None and not _PLUS_GUESTS.fullmatch(cell)
            for cells, _ in self.cells
            for cell in cells[1:]
        )
        named = [
            sum(not splitting.is_detail(cell, known) for cell in cells)
            for index, (cells, _) in enumerate(giving_way(self.cells))
            if index >= self.start and not parts[index].reason and not self._not_names(index)
        ]
        # Then two names on a line are more likely one, such as "Smith, John".
        self.is_one_a_line = len(named) > 1 and max(named) < 3

    def _start(self) -> int:
        """Where a numbered or headed list begins. What comes before it is its title."""
        for index, part in enumerate(self.parts[:_LONGEST_PREAMBLE]):
            if part.heads:
                is_plain = part.heads == Standing.IN and (index == 1 or re.search(r"[:)][*_]*$", part.text))
                return index if is_plain else 0
            if part.is_marked and self.is_marked:
                return index
        return 0

    def _is_unclear(self, index: int) -> bool:
        """Whether this line, which is left out, heads people in words that we do not know."""
        part, following = self.parts[index], self.parts[index + 1 : index + 2]
        if not self.has_names or part.reason or part.is_marked or words.is_group(part.text[:LONGEST_ENTRY]):
            return False
        return part.text.endswith(":") or any(re.match(r"0?1 ?[-.)]|[-•] ", each.text) for each in following)

    def items(self) -> Iterator[Item]:
        for index, part in enumerate(self.parts):
            reason = part.reason or self._not_names(index) or self._title(index)
            if part.heads:
                self.standing, self.is_unclear = part.heads, False
            elif reason in (HEADING, TITLE) and self._is_unclear(index):
                self.is_unclear = True
            if reason:
                item = self._left_out(part.line, part.text, reason)
                yield replace(item, readings=((),)) if part.heads else item
                continue
            # Among numbered names, one without a number may be a remark.
            is_stray = (
                self.is_marked
                and not part.is_marked
                and not part.follows_heading
                and self.standing == Standing.IN
            )
            for text, entry in self._entries(index):
                if text != part.text and (reason := _no_name(text, entry, is_marked=part.is_marked)):
                    yield self._left_out(part.line, text, reason)
                else:
                    item = self._item(part.line, text, entry, is_stray=is_stray)
                    self.has_names |= not item.reason
                    yield item

    def _left_out(self, line: int, text: str, reason: str) -> Item:
        could_be_name = reason != LINK and len(text.split()) <= 3 and ":" not in text
        name = read_entry(text, self.known).readings[0] if could_be_name else ()
        return Item(line, text, ((), name) if name else ((),), reason=reason)

    def _not_names(self, index: int) -> str:
        """Why a line holds no names, judged by most of its cells."""
        part, (cells, _) = self.parts[index], self.cells[index]
        if _has_details(cells):
            return ""
        cells = [cell for cell in cells[:10] if not splitting.is_detail(cell, self.known)]
        entries = [read_entry(cell, self.known) for cell in cells]
        reasons = [
            _no_name(cell, entry, is_marked=part.is_marked)
            for cell, entry in zip(cells, entries, strict=True)
        ]
        if reasons and reasons[0] and part.text.startswith(words.SIGNPOSTS):
            return reasons[0]
        if 2 * sum(map(bool, reasons)) < len(cells) or (len(cells) == 2 and entries[0].is_certain):
            return ""
        return "" if part.is_marked and reasons and not reasons[0] else next(filter(None, reasons), "")

    def _title(self, index: int) -> str:
        part, (cells, _) = self.parts[index], self.cells[index]
        if _has_details(cells) or any(read_entry(cell, self.known).is_certain for cell in cells[:3]):
            return ""
        if index < self.start:
            return TITLE
        if part.is_marked or part.follows_heading or len(self.parts) == 1 or len(part.text) > LONGEST_ENTRY:
            return ""
        following = self.parts[index + 1].text[:LONGEST_ENTRY] if index + 1 < len(self.parts) else ""
        if index == 0 and self._not_names(1) == WHEN_OR_WHERE:
            return TITLE
        if words.is_group(part.text) and following and not words.is_group(following):
            return HEADING
        if self.is_marked and re.match(r"0?1 ?[-.)]", following):
            return HEADING
        if self.is_marked and " ".join(words.words_in(part.text)) in words.DIVIDERS:
            return TITLE
        return TITLE if (self.is_marked or not self.has_names) and words.is_small_talk(part.text) else ""

    def _entries(self, index: int) -> Iterator[tuple[str, Entry]]:
        part, (cells, separator) = self.parts[index], self.cells[index]
        whole = read_entry(part.text, self.known)
        if len(cells) < 2 or is_one_known(part.text, self.known):
            entry = read_entry(cells[0], self.known) if len(cells) == 1 else whole
            yield part.text, self._by_spaces(entry) if len(self.parts) == 1 else entry
            return
        if cells[0].isdecimal() and len(cells[0]) < 5 and not splitting.is_detail(cells[1], self.known):
            cells = cells[1:]
        found = self._with_details(cells)
        may_be_one = len(found) == 2 and separator in _BETWEEN and not part.follows_heading
        if may_be_one and (pair := self._pair(found, separator)):
            yield part.text, pair
        else:
            yield from found

    def _with_details(self, cells: list[str]) -> list[tuple[str, Entry]]:
        found: list[tuple[str, Entry]] = []
        for cell in cells:
            entry = read_entry(cell, self.known)
            is_guests = bool(_PLUS_GUESTS.fullmatch(cell)) and not self.has_ratings
            if found and not is_guests and splitting.is_detail(cell, self.known):
                text, last = found.pop()
                readings = tuple(_with_detail(reading, cell.strip('"')) for reading in last.readings)
                found.append((text, replace(last, readings=readings)))
            elif (
                found
                and not entry.is_certain
                and len(found[-1][0]) < LONGEST_ENTRY
                and (is_guests or _is_note(cell))
            ):
                text, _ = found.pop()
                text = f"{text} ({cell.strip('()')})"
                found.append((text, read_entry(text, self.known)))
            elif entry.readings[0] or not found:
                found.append((cell, entry))
        return found[1:] if len(found) > 1 and not found[0][1].readings[0] else found

    def _pair(self, found: list[tuple[str, Entry]], separator: str) -> Entry | None:
        """One person or two? Not if both are known, or the first has details of their own."""
        (_, first), (_, second) = found
        if (
            not first.readings[0]
            or (first.is_certain and second.is_certain)
            or first.standing != second.standing
        ):
            return None
        one, other = first.readings[0][0], second.readings[0][0]
        if (
            one.details
            or one.guests
            or "," in one.name
            or not other.name
            or len(first.readings) + len(second.readings) > 2
        ):
            return None
        single, two = (replace(other, name=one.name + _BETWEEN[separator] + other.name),), (one, other)
        is_single = self.is_one_a_line and separator != "and" and not first.is_certain
        return Entry((single, two) if is_single else (two, single), second.standing)

    def _by_spaces(self, entry: Entry) -> Entry:
        if entry.is_certain or len(entry.readings) > 1 or len(entry.readings[0]) != 1:
            return entry
        names = splitting.at_spaces(entry.readings[0][0].name, self.known)
        matched = sum(bool(known_as(name, self.known)) for name in names)
        apart = tuple(map(Person, names))
        if matched > 2 or len(names) > 5:
            return Entry((apart,) if matched == len(names) else (apart, *entry.readings))
        return Entry((*entry.readings, apart)) if matched > 1 or len(names) > 3 else entry

    def _item(self, line: int, text: str, entry: Entry, *, is_stray: bool) -> Item:
        standing, readings = entry.standing or self.standing, entry.readings
        is_reserve = Standing.RESERVE in (standing, self.standing)
        person = readings[0][0] if readings[0] else None
        if not person or (not person.name and not self.has_names) or _is_placeholder(person, entry, text):
            return Item(line, text, ((),), reason=EMPTY)
        if Standing.OUT in (standing, self.standing):
            return Item(line, text, ((), readings[0]), is_reserve, NOT_COMING)
        if self.standing == Standing.MAYBE:
            return Item(line, text, ((), readings[0]), is_reserve, UNDECIDED)
        may_be_out = standing == Standing.MAYBE or self.is_unclear or (is_stray and not entry.is_certain)
        if may_be_out and () not in readings:
            readings = (*readings, ())
        return Item(line, text, readings, is_reserve)


def _no_name(text: str, entry: Entry, *, is_marked: bool) -> str:
    """Why this is no name, if it is none. The notes after a name may say anything."""
    if entry.is_certain:
        return ""
    if words.LINK.search(text):
        return LINK
    name = min((reading[0].name for reading in entry.readings if reading), key=len, default="")
    if text.startswith(words.SIGNPOSTS) or words.is_when_or_where(name if is_marked or "(" in text else text):
        return WHEN_OR_WHERE
    if is_marked or not name:
        return ""
    if text.rstrip("*_").endswith((":", "：")):
        return HEADING
    return TITLE if words.is_sentence(name, ends_as_one=text[-1] in "?!.") else ""


def _has_details(cells: list[str]) -> bool:
    """A first guess or an id shows that a name comes before it, however it reads."""
    return any(cell in GUESSES or detail_field(cell) in ("discord_id", "steam_id") for cell in cells[1:4])


def _with_detail(reading: Reading, detail: str) -> Reading:
    return (*reading[:-1], *(replace(last, details=(*last.details, detail)) for last in reading[-1:]))


def _is_note(cell: str) -> bool:
    """After a comma: "Tom, GK". With a capital, a word is more likely the next name."""
    if len(cell) > LONGEST_ENTRY or cell.istitle():
        return False
    return words.is_note(cell) or bool(words.standing_of(cell)) or bool(re.fullmatch(r"\(.*\)", cell))


def _is_placeholder(person: Person, entry: Entry, text: str) -> bool:
    said = " ".join(words.words_in(person.name[:LONGEST_ENTRY]))
    said = re.sub(r" (?:slot|spot|space|place)$", "", said)
    return (
        not entry.is_certain
        and said in words.EMPTY_SLOTS
        and (splitting.is_marked(text) or said.startswith("tb"))
    )
