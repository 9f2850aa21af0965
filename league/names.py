"""How players' names are tidied and compared."""

import difflib
import re
import unicodedata
from collections.abc import Iterable
from functools import cache, lru_cache

from league.errors import Refusal

MAX_NAME_LENGTH = 80

# Invisible marks that pasted text carries. The zero-width joiners stay: emoji and some scripts need them.
_INVISIBLE = dict.fromkeys(
    [0xAD, 0x200B, 0x200E, 0x200F, *range(0x202A, 0x202F), 0x2060, *range(0x2066, 0x206A), 0xFEFF]
)
# Phones type a curly apostrophe where keyboards type a straight one.
_APOSTROPHES = {0x2018: "'", 0x2019: "'"}


def tidy(text: str) -> str:
    """Without invisible marks, and with single spaces."""
    return " ".join(unicodedata.normalize("NFC", text.translate(_INVISIBLE)).split())


def clean_name(text: str) -> str:
    """The name as it is stored and shown."""
    name = tidy(text)
    if not name:
        raise Refusal("A name cannot be empty.", code="empty_name", field="name")
    if len(name) > MAX_NAME_LENGTH:
        message = f"“{name[:20]}…” is too long: a name has at most {MAX_NAME_LENGTH} characters."
        raise Refusal(message, code="name_too_long", field="name")
    if any(unicodedata.category(character) in ("Cc", "Cs") for character in name):
        raise Refusal(f"The name {name!a} holds a control character.", code="bad_name", field="name")
    return name


@lru_cache(maxsize=32_768)
def name_key(text: str) -> str:
    """Equal for two spellings of one name, whatever their case, spacing or Unicode form."""
    folded = unicodedata.normalize("NFKC", tidy(text)).casefold()
    return unicodedata.normalize("NFKC", folded).translate(_APOSTROPHES)


def search_pattern(typed: str) -> str:
    """For the keys that hold what was typed, where a plain letter also finds its accented forms.

    Python and both databases read it alike.
    """
    letters = name_key(typed.replace("\0", ""))[: 2 * MAX_NAME_LENGTH]
    return "".join(_accented().get(letter) or re.escape(letter) for letter in letters)


def is_found(name: str, pattern: str) -> bool:
    return bool(re.search(pattern, name_key(name)))


@cache
def _accented() -> dict[str, str]:
    # The first few have a stroke, which Unicode does not take for an accent.
    forms = {"d": "dđ", "i": "iı", "l": "lł", "o": "oø"}
    for letter in map(chr, [*range(0xC0, 0x500), *range(0x1E00, 0x2000)]):
        plain = unicodedata.normalize("NFD", letter)[0]
        if plain != letter and plain.islower():
            forms[plain] = forms.get(plain, plain) + letter
    return {plain: f"[{letters}]" for plain, letters in forms.items()}


def nearest_name(text: str, names: Iterable[str]) -> str | None:
    """The name that `text` is most likely a misspelling of."""
    by_key = {name_key(name): name for name in names}
    close = difflib.get_close_matches(name_key(text), by_key, n=1, cutoff=0.6)
    return by_key[close[0]] if close else None
