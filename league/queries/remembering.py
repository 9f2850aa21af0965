"""What a process has worked out from a league, kept until the league changes."""

from collections.abc import Callable, Hashable
from functools import lru_cache
from typing import Any, TypeVar

from league.models import League

T = TypeVar("T")

MOST_ANSWERS = 48


def remembered(league: League, version: object, work: Callable[..., T], *args: Hashable) -> T:
    """`work(*args)`, until `version` changes. The answer is shared between requests: never change it."""
    # A league made again under an old id has a new birth time.
    place = _place_of(league.pk, league.created_at, work, args)
    held = place.get("latest")
    if held is None or held[0] != version:
        held = place["latest"] = version, work(*args)
    return held[1]


@lru_cache(maxsize=MOST_ANSWERS)
def _place_of(*question: Hashable) -> dict[str, Any]:
    """A new answer takes the place of the old, which would otherwise fill the memory of a busy league."""
    return {}
